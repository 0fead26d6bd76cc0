package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.ValueOrder;

/**
 * The partitions of a database, and the tables in them.
 *
 * @param all in ascending order; a value repeats if it is in several segments
 */
public record Partitions(PartitionKind kind, List<Partition> all, SortedMap<String, Spread> tables) {
    public static final Partitions NONE = new Partitions(PartitionKind.DATE, List.of(), Collections.emptySortedMap());

    /**
     * How many partitions were seen to have a table, and the position of the last of them.
     *
     * @param folderName unlike a string, it keeps the bytes of a name that the locale cannot spell
     */
    public record Spread(Path folderName, int count, int last) {}

    /** Orders the folders that are named like partitions. Only those with tables have a say in the kind. */
    static Partitions of(Path root, List<Partition> folders, Function<Partition, Set<Path>> tablesOf) {
        List<Partition> used = folders.stream()
                .filter(folder -> !tablesOf.apply(folder).isEmpty())
                .toList();
        if (used.isEmpty()) {
            return NONE;
        }
        Partition first = used.get(0);
        for (Partition other : used) {
            if (!areAlike(first, other)) {
                throw FormatException.unsupported(
                        root, "it mixes kinds of partition, as in " + first.folder() + " and " + other.folder());
            }
        }
        PartitionKind kind =
                used.stream().allMatch(other -> other.kind() == first.kind()) ? first.kind() : PartitionKind.INT;
        List<Partition> all = folders.stream()
                .filter(folder -> kind == PartitionKind.INT ? folder.kind().isNumber() : folder.kind() == kind)
                .sorted(Comparator.comparing(Partition::value, ValueOrder::compare))
                .toList();
        SortedMap<String, Spread> tables = new TreeMap<>();
        for (int position = 0; position < all.size(); position++) {
            for (Path table : tablesOf.apply(all.get(position))) {
                tables.merge(
                        table.toString(),
                        new Spread(table, 1, position),
                        (old, next) -> new Spread(table, old.count + 1, next.last));
            }
        }
        return new Partitions(kind, all, tables);
    }

    /** The positions of the partitions that a filter wants, found without looking at those outside its span. */
    public IntStream select(ColumnFilter filter) {
        int start = filter.lowest().map(lowest -> firstAbove(lowest, true)).orElse(0);
        int end = filter.highest().map(highest -> firstAbove(highest, false)).orElse(all.size());
        return IntStream.range(start, end)
                .filter(position -> filter.accepts(all.get(position).value()));
    }

    private int firstAbove(Object bound, boolean orEqual) {
        return (int) SortedSearch.firstAbove(position -> all.get((int) position).value(), all.size(), bound, orEqual);
    }

    private static boolean areAlike(Partition one, Partition other) {
        return one.kind() == other.kind()
                || (one.kind().isNumber() && other.kind().isNumber());
    }
}
