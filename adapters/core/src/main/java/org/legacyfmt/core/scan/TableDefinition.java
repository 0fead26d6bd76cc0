package org.legacyfmt.core.scan;

import java.util.List;

/**
 * What a table holds. Keys and indexes are as declared: no format enforces them, so they are for metadata only.
 *
 * @param columns with distinct names, which may differ only in case
 * @param primaryKey column names; empty if there is none
 */
public record TableDefinition(
        List<Column> columns,
        List<String> primaryKey,
        List<Index> indexes,
        List<ForeignKey> foreignKeys,
        String remarks) {

    /** An index, a unique key, or a q attribute. */
    public record Index(String name, List<String> columns, boolean unique) {}

    /** A reference to columns of a table in the same database. */
    public record ForeignKey(
            List<String> columns, String referencedSchema, String referencedTable, List<String> referencedColumns) {}

    /** The columns that {@code *} stands for. They have the same positions here as in {@link #columns}. */
    public List<Column> visibleColumns() {
        return columns.stream().filter(column -> !column.hidden()).toList();
    }

    public static TableDefinition of(List<Column> columns) {
        return new TableDefinition(columns, List.of(), List.of(), List.of(), "");
    }
}
