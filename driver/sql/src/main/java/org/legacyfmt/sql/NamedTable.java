package org.legacyfmt.sql;

import java.util.List;
import org.legacyfmt.core.calcite.FormatTable;

/** A table, with the catalog that it is in. */
public record NamedTable(String catalog, FormatTable table) {
    public List<String> qualifiedName() {
        return List.of(catalog, table.schemaName(), table.name());
    }
}
