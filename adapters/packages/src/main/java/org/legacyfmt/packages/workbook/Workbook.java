package org.legacyfmt.packages.workbook;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.Place;

/** What a workbook, data source or flow says about its data. Immutable. */
public final class Workbook {
    public static final Workbook EMPTY = new Workbook(List.of());

    private static final String PARAMETERS = "Parameters";

    private final List<WorkbookSource> sources = new ArrayList<>();
    private final Map<String, WorkbookSource> sourcesById = new HashMap<>();

    private Workbook(List<XmlElement> elements) {
        for (XmlElement element : elements) {
            WorkbookSource source = new WorkbookSource(element);
            sources.add(source);
            sourcesById.putIfAbsent(element.attribute("name"), source);
        }
    }

    /** Reads a {@code .twb} or a {@code .tds}. */
    public static Workbook parseXml(InputStream input, Place place) {
        XmlElement root = WorkbookParser.parse(input, place);
        return switch (root.name()) {
            case "workbook" -> new Workbook(root.all("datasources", "datasource"));
            case "datasource" -> new Workbook(withItsParameters(root));
            default -> throw place.damaged("its XML is neither a workbook nor a data source");
        };
    }

    public static Workbook parseFlow(InputStream input, Place place) {
        return new Workbook(FlowParser.parse(input, place));
    }

    /** The data sources, without the one that holds the parameters. */
    public List<WorkbookSource> sources() {
        return sources.stream()
                .filter(source -> source != sourcesById.get(PARAMETERS))
                .toList();
    }

    public Optional<WorkbookSource> parameters() {
        return source(PARAMETERS);
    }

    /** By the name with which formulas refer to it. */
    Optional<WorkbookSource> source(String id) {
        return Optional.ofNullable(sourcesById.get(id));
    }

    /** A data source that is saved alone carries the parameters that it uses. */
    private static List<XmlElement> withItsParameters(XmlElement source) {
        List<XmlElement> elements = new ArrayList<>(List.of(source));
        for (XmlElement used : source.all("datasource-dependencies")) {
            if (used.has("datasource", PARAMETERS)) {
                elements.add(new XmlElement("datasource", Map.of("name", PARAMETERS), used.children(), ""));
            }
        }
        return elements;
    }
}
