package org.legacyfmt.packages.workbook;

import com.google.common.collect.Iterables;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A data source of a workbook: its connections, and the fields that the author named and commented. Immutable. */
public final class WorkbookSource {
    private static final DateTimeFormatter UPDATE_TIME = DateTimeFormatter.ofPattern("M/d/uuuu h:mm:ss a", Locale.US);

    private final XmlElement element;
    private final Map<String, XmlElement> fields = new HashMap<>();
    private final Map<String, String> tableCaptions = new HashMap<>();

    WorkbookSource(XmlElement element) {
        this.element = element;
        for (XmlElement field : Iterables.concat(element.all("column"), element.all("group"))) {
            List<String> name = Brackets.parts(field.attribute("name"));
            // A name of two parts is of a pseudo-field that stands for a table, so that a formula can count its rows.
            if (name.size() == 1) {
                fields.putIfAbsent(name.get(0), field);
            } else {
                tableCaptions.putIfAbsent(name.get(1), field.attribute("caption"));
            }
        }
    }

    /** As the author saw it. Empty if it has none. */
    public String name() {
        return element.attribute("caption", "formatted-name", "name");
    }

    /** The connection to its extract first, if it has one. */
    public List<SourceConnection> connections() {
        List<SourceConnection> connections = new ArrayList<>();
        element.all("extract", "connection").forEach(each -> connections.add(SourceConnection.of(each, "", true)));
        for (XmlElement outer : element.all("connection")) {
            List<XmlElement> named = outer.all("named-connections", "named-connection");
            for (XmlElement each : named) {
                String id = named.size() == 1 ? "" : each.attribute("name");
                connections.add(SourceConnection.of(each.first("connection"), id, false));
            }
            if (named.isEmpty()) {
                connections.add(SourceConnection.of(outer, "", false));
            }
        }
        return connections;
    }

    /** The author's names for what one of its connections stores. */
    public Captions captions(SourceConnection connection) {
        return new Captions(this, connection);
    }

    /** When its extract was last made or added to, by the clock that Tableau used. */
    public Optional<LocalDateTime> lastRefresh() {
        XmlElement extract = element.first("extract", "connection");
        return parse(extract.attribute("update-time"), UPDATE_TIME)
                .or(() -> extract.all("refresh", "refresh-event").stream()
                        .map(event -> event.attribute("timestamp-start").replace(' ', 'T'))
                        .flatMap(time -> parse(time, DateTimeFormatter.ISO_LOCAL_DATE_TIME).stream())
                        .max(Comparator.naturalOrder()));
    }

    /** The custom SQL by which its rows were first selected. */
    public List<String> customSql() {
        return element.first("connection").nested("relation").stream()
                .filter(relation -> relation.has("type", "text"))
                .map(relation -> relation.text().strip())
                .distinct()
                .toList();
    }

    XmlElement element() {
        return element;
    }

    List<XmlElement> objects() {
        return element.all("object-graph", "objects", "object");
    }

    boolean declares(String field) {
        return fields.containsKey(field);
    }

    /** Most fields have no caption, and are shown by their own name. */
    String caption(String field) {
        String caption = fields.getOrDefault(field, XmlElement.ABSENT).attribute("caption");
        return caption.isBlank() ? field : caption;
    }

    String tableCaption(String objectId) {
        String caption = tableCaptions.getOrDefault(objectId, "");
        return caption.isBlank() ? objectId : caption;
    }

    String comment(String field) {
        return fields.getOrDefault(field, XmlElement.ABSENT).all("desc", "formatted-text", "run").stream()
                .map(XmlElement::text)
                .collect(Collectors.joining())
                // Tableau marks a line break that ends a run with this letter.
                .replace("Æ\n", "\n")
                .strip();
    }

    private static Optional<LocalDateTime> parse(String text, DateTimeFormatter format) {
        try {
            return Optional.of(LocalDateTime.parse(text, format))
                    .filter(time -> time.getYear() >= 1 && time.getYear() <= 9999);
        } catch (DateTimeParseException notATime) {
            return Optional.empty();
        }
    }
}
