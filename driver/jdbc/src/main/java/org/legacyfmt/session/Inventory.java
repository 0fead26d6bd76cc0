package org.legacyfmt.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatTable;

/**
 * The stored tables of all a session's databases.
 *
 * @param unreadable the databases whose tables cannot even be listed
 */
public record Inventory(List<Entry> tables, List<Catalog> unreadable) {
    /** The name has the catalog only if there are several, and the schema only if several hold tables. */
    public record Entry(Catalog catalog, FormatTable table, String name) {}

    public static Inventory of(Snapshots snapshots, Predicate<FormatTable> wanted) {
        List<Entry> entries = new ArrayList<>();
        List<Catalog> unreadable = new ArrayList<>();
        for (Catalog catalog : snapshots.catalogs()) {
            try {
                List<? extends FormatTable> tables = snapshots.of(catalog).formatTables();
                String prefix = snapshots.catalogs().size() > 1 ? catalog.name() + "." : "";
                boolean namesSchema =
                        tables.stream().map(FormatTable::schemaName).distinct().count() > 1;
                for (FormatTable table : tables) {
                    if (wanted.test(table)) {
                        String schema = namesSchema ? table.schemaName() + "." : "";
                        entries.add(new Entry(catalog, table, prefix + schema + table.name()));
                    }
                }
            } catch (FormatException e) {
                unreadable.add(catalog);
            }
        }
        return new Inventory(entries, unreadable);
    }

    /** For the line of progress: {@code trade (2 of 5)}. */
    public String position(int index) {
        return tables.get(index).name() + " (" + (index + 1) + " of " + tables.size() + ")";
    }
}
