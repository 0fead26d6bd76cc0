package org.legacyfmt.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Collectors;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.TableDefinition;

/** The file of an export that says which table each other file holds, and the types of its columns. */
final class Manifest {
    /** No table's file has this extension. */
    static final String FILE_NAME = "columns.json";

    private final ArrayNode tables = new ObjectMapper().createArrayNode();

    void add(Inventory.Entry entry, String fileName, long rows) {
        TableDefinition definition = entry.table().definition();
        ObjectNode table = tables.addObject()
                .put("file", fileName)
                .put("catalog", entry.catalog().name())
                .put("schema", entry.table().schemaName())
                .put("table", entry.table().name())
                .put("rows", rows);
        definition.primaryKey().forEach(table.putArray("primaryKey")::add);
        ArrayNode columns = table.putArray("columns");
        for (Column column : definition.visibleColumns()) {
            columns.addObject()
                    .put("name", column.name())
                    .put("type", column.type().toString())
                    .put("nativeType", column.nativeType())
                    .put("nullable", column.nullable())
                    .put("collation", column.type().collation());
        }
    }

    String text() {
        return tables.toPrettyString().lines().map(DisplayText::escape).collect(Collectors.joining("\n", "", "\n"));
    }
}
