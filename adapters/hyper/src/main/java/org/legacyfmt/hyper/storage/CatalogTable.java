package org.legacyfmt.hyper.storage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.core.scan.TableDefinition.ForeignKey;
import org.legacyfmt.core.scan.TableDefinition.Index;

/**
 * A table's entry in the catalog. Its columns are read only on demand, so that an unknown type spoils no other table.
 *
 * @param number its position among the catalog's relations, by which the directory knows it
 */
record CatalogTable(int number, String schema, String name, JsonNode json) {
    List<HyperAttribute> attributes(int format, ReadOptions options, Place place) {
        String storage = json.path("type").asText();
        if (!storage.equals("block")) {
            throw place.unsupported("table storage of type '" + storage + "'");
        }
        if (!json.path("attributes").isArray()) {
            throw place.damaged("the catalog does not list its columns");
        }
        List<HyperAttribute> attributes = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (JsonNode entry : json.path("attributes")) {
            HyperAttribute attribute = HyperAttribute.parse(entry, format, options, place);
            if (!names.add(attribute.column().name())) {
                throw place.damaged(
                        "it has two columns named " + attribute.column().name());
            }
            attributes.add(attribute);
        }
        return List.copyOf(attributes);
    }

    TableDefinition definition(List<HyperAttribute> attributes, HyperCatalog catalog) {
        List<Index> uniqueKeys = new ArrayList<>();
        for (JsonNode constraint : json.path("constraints")) {
            List<String> columns = columnNames(constraint.path("attributes"));
            if (constraint.path("type").asText().equals("unique") && !columns.isEmpty()) {
                uniqueKeys.add(new Index(constraint.path("name").asText(), columns, true));
            }
        }
        List<ForeignKey> foreignKeys = new ArrayList<>();
        for (JsonNode key : json.path("foreignKeys")) {
            catalog.table(key.path("references").asInt(-1)).ifPresent(target -> {
                List<String> columns = columnNames(key.path("attributes"));
                List<String> referenced = target.primaryKey();
                if (!columns.isEmpty() && columns.size() == referenced.size()) {
                    foreignKeys.add(new ForeignKey(columns, target.schema, target.name, referenced));
                }
            });
        }
        return new TableDefinition(
                attributes.stream().map(HyperAttribute::column).toList(),
                primaryKey(),
                List.copyOf(uniqueKeys),
                List.copyOf(foreignKeys),
                json.path("description").asText());
    }

    private List<String> primaryKey() {
        for (JsonNode constraint : json.path("constraints")) {
            if (constraint.path("type").asText().equals("primarykey")) {
                return columnNames(constraint.path("attributes"));
            }
        }
        return List.of();
    }

    /** Empty if any position names no column: keys are only declarations, and a bad one should cost no rows. */
    private List<String> columnNames(JsonNode positions) {
        List<String> names = new ArrayList<>();
        for (JsonNode position : positions) {
            JsonNode column = json.path("attributes").path(position.asInt(-1)).path("name");
            if (!column.isTextual()) {
                return List.of();
            }
            names.add(column.asText());
        }
        return List.copyOf(names);
    }
}
