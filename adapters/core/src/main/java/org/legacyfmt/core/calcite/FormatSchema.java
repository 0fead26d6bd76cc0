package org.legacyfmt.core.calcite;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.legacyfmt.core.Unread;

/**
 * A database as one statement sees it. Reading through it gives the files as they were when it was made, or fails.
 * Closing it releases whatever its tables opened. Thread-safe.
 */
public abstract class FormatSchema extends AbstractSchema implements AutoCloseable {
    /** The only schema of a format that has none. */
    public static final String MAIN = "main";

    /** The format and its version, for people: {@code Tableau Hyper, format 2}. */
    public abstract String description();

    /** Every table, unreadable ones included, in a stable order. Listing them reads no table's data. */
    public abstract List<? extends FormatTable> formatTables();

    /** The SQL schemas, empty ones included. The first is the current one. */
    public List<String> schemaNames() {
        return List.of(MAIN);
    }

    /** What the user should know about every answer from this snapshot. */
    public List<String> warnings() {
        return List.of();
    }

    /** The data in this database that none of its tables shows. Finding it may take a look into every folder. */
    public List<Unread> unread() {
        return List.of();
    }

    @Override
    public abstract void close();

    @Override
    protected final Map<String, Table> getTableMap() {
        ImmutableMap.Builder<String, Table> tables = ImmutableMap.builder();
        for (FormatTable table : formatTables()) {
            if (table.schemaName().equals(schemaNames().get(0))) {
                tables.put(table.name(), table);
            }
        }
        return tables.buildOrThrow();
    }
}
