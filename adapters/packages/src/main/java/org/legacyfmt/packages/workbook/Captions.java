package org.legacyfmt.packages.workbook;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The author's names for the tables and columns of one extract. Each lookup falls back to the stored name. Immutable.
 *
 * <p>A column has three names: the stored one, that of its field, which is unique in the source and which formulas use,
 * and the field's caption.
 */
public final class Captions {
    public static final Captions NONE =
            new Captions(new WorkbookSource(XmlElement.ABSENT), SourceConnection.of(XmlElement.ABSENT, "", true));

    /** What Tableau calls the table of an extract that has only one, with any joins already applied. */
    private static final String LONE_TABLE = "Extract";

    private final WorkbookSource source;
    private final SourceConnection connection;

    /** By the parts of a table's stored name, which may lack the schema. */
    private final ListMultimap<List<String>, String> objectCaptions = ArrayListMultimap.create();

    private final Map<String, String> objectCaptionsById = new HashMap<>();
    private final Table<List<String>, String, String> fields = HashBasedTable.create();
    private final Set<String> mappedFields = new HashSet<>();

    Captions(WorkbookSource source, SourceConnection connection) {
        this.source = source;
        this.connection = connection;
        readObjects();
        // The outer connection of an extract describes the original database, under other names.
        readFields(
                connection.isExtract()
                        ? source.element().first("extract", "connection")
                        : source.element().first("connection"));
    }

    /** {@code isAlone} says whether it is the only table of its extract. */
    public String table(String schema, String table, boolean isAlone) {
        List<String> captions = objectCaptions.get(key(objectCaptions.keySet(), schema, table));
        String caption;
        if (isAlone && table.equals(LONE_TABLE) && captions.size() != 1) {
            boolean hasOneObject = connection.id().isEmpty() && source.objects().size() == 1;
            String ofObject = hasOneObject ? source.objects().get(0).attribute("caption") : "";
            caption = ofObject.isBlank() ? source.name() : ofObject;
        } else {
            caption = captions.isEmpty() ? objectCaptionsById.getOrDefault(table, "") : captions.get(0);
        }
        return caption.isBlank() ? table : caption;
    }

    public String column(String schema, String table, String column) {
        return field(schema, table, column).map(source::caption).orElse(column);
    }

    /** Empty if the author wrote none. */
    public String comment(String schema, String table, String column) {
        return field(schema, table, column).map(source::comment).orElse("");
    }

    /** A column that no record describes is the field of its own name, unless that is another column's. */
    private Optional<String> field(String schema, String table, String column) {
        return Optional.ofNullable(fields.get(key(fields.rowKeySet(), schema, table), column))
                .or(() -> mappedFields.contains(column) ? Optional.empty() : Optional.of(column));
    }

    private static List<String> key(Set<List<String>> known, String schema, String table) {
        return known.contains(List.of(schema, table)) ? List.of(schema, table) : List.of(table);
    }

    private void readObjects() {
        String context = connection.isExtract() ? "extract" : "";
        for (XmlElement object : source.objects()) {
            String caption = object.attribute("caption");
            objectCaptionsById.putIfAbsent(object.attribute("id"), caption);
            for (XmlElement properties : object.all("properties")) {
                XmlElement relation = properties.first("relation");
                if (properties.has("context", context) && isOurTable(relation) && !caption.isBlank()) {
                    objectCaptions.put(Brackets.parts(relation.attribute("table")), caption);
                }
            }
        }
    }

    private void readFields(XmlElement described) {
        Map<String, List<String>> tablesByRelation = new HashMap<>();
        List<XmlElement> relations = described.nested("relation");
        for (XmlElement relation : relations) {
            if (isOurTable(relation)) {
                tablesByRelation.putIfAbsent(relation.attribute("name"), Brackets.parts(relation.attribute("table")));
            }
        }
        Function<String, List<String>> tableOf = relation ->
                tablesByRelation.getOrDefault(relation, relations.isEmpty() ? List.of(relation) : List.of());
        for (XmlElement record : described.all("metadata-records", "metadata-record")) {
            if (record.has("class", "column")) {
                addField(
                        tableOf.apply(
                                Brackets.unquote(record.first("parent-name").text())),
                        record.first("remote-name").text(),
                        record.first("local-name").text());
            }
        }
        for (XmlElement map : described.all("cols", "map")) {
            List<String> stored = Brackets.parts(map.attribute("value"));
            if (stored.size() == 2) {
                addField(tableOf.apply(stored.get(0)), stored.get(1), map.attribute("key"));
            }
        }
    }

    private void addField(List<String> table, String column, String quotedField) {
        String field = Brackets.unquote(quotedField);
        if (!field.isBlank() && !table.isEmpty() && !fields.contains(table, column)) {
            fields.put(table, column, field);
            mappedFields.add(field);
        }
    }

    private boolean isOurTable(XmlElement relation) {
        return !relation.attribute("table").isEmpty()
                && (connection.id().isEmpty() || relation.has("connection", connection.id()));
    }
}
