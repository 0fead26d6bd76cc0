package org.legacyfmt.q;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.q.storage.Layout;
import org.legacyfmt.q.storage.Partitions;

/** The tables of a q database, as one statement sees them. */
final class QSchema extends FormatSchema {
    private final Partitions partitions;
    private final List<QTable> tables;
    private final List<String> warnings;

    QSchema(Layout layout, Snapshot snapshot) {
        this.partitions = layout.partitions();
        SortedMap<String, QTable> byName = new TreeMap<>();
        layout.rootTables().forEach((name, path) -> byName.put(name, new RootTable(name, path, snapshot)));
        partitions
                .tables()
                .forEach((name, spread) -> byName.put(name, new PartitionedTable(name, partitions, spread, snapshot)));
        this.tables = List.copyOf(byName.values());
        this.warnings = layout.warnings();
    }

    @Override
    public String description() {
        return partitions.all().isEmpty()
                ? "q/kdb+"
                : "q/kdb+, partitioned by " + partitions.kind().columnName();
    }

    @Override
    public List<QTable> formatTables() {
        return tables;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** Only enumerators hold files open. */
    @Override
    public void close() {}
}
