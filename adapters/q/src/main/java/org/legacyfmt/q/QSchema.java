package org.legacyfmt.q;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.layout.DatabaseLayout;
import org.legacyfmt.q.layout.PartitionIndex;

/** The tables and variables of a q database, as one statement sees them. */
final class QSchema extends FormatSchema {
    private final DatabaseLayout layout;
    private final List<QTable> tables;

    /** Of two tables with one name, the partitioned one keeps it, and is the one that q links to. */
    private final Map<String, QTable> byName = new HashMap<>();

    QSchema(DatabaseLayout layout, Snapshot snapshot) {
        this.layout = layout;
        Map<String, PartitionIndex.Spread> partitioned =
                layout.partitions().index().tables();
        List<String> stored = ImmutableList.copyOf(Iterables.concat(
                partitioned.keySet(),
                layout.rootTables().keySet(),
                layout.variables().keySet()));
        List<String> names = UniqueNames.forSql(stored);
        Function<String, Optional<QTable>> finder = name -> Optional.ofNullable(byName.get(name));
        List<QTable> all = new ArrayList<>();
        partitioned.forEach((name, spread) ->
                all.add(new PartitionedTable(name, spread, !layout.segments().isEmpty(), snapshot, finder)));
        for (Path path : Iterables.concat(
                layout.rootTables().values(), layout.variables().values())) {
            boolean variable = layout.variables().containsKey(FilePaths.name(path));
            all.add(new RootTable(names.get(all.size()), path, variable, snapshot, finder));
        }
        all.forEach(table -> byName.put(table.name(), table));
        this.tables = all.stream().sorted(Comparator.comparing(QTable::name)).toList();
    }

    @Override
    public String description() {
        PartitionIndex partitions = layout.partitions().index();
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
        return layout.warnings();
    }

    @Override
    public List<Unread> unread() {
        return layout.unread().get();
    }

    /** Only enumerators hold files open. */
    @Override
    public void close() {}
}
