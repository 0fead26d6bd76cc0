package org.legacyfmt.q.layout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.q.storage.SortedSearch;

/** The partitions of a database and the tables in them, as they were listed at one time. Immutable. */
public final class PartitionIndex {
    static final PartitionIndex NONE = new PartitionIndex(PartitionKind.DATE, List.of(), Map.of());

    private final PartitionKind kind;
    private final List<Partition> all;
    private final List<PartitionContents> contents;
    private final SortedMap<String, Spread> tables = new TreeMap<>();

    /**
     * Where a table lies.
     *
     * @param folderName unlike a string, it keeps the bytes of a name that the locale cannot spell
     * @param shares the finished ones, oldest first
     * @param last the position of the last partition that has a finished share
     * @param byNumber whether any share lies in {@code date/int/table}
     * @param bySymbol whether any share lies in {@code date/table/symbol}
     */
    public record Spread(Path folderName, List<TableShare> shares, int last, boolean byNumber, boolean bySymbol) {
        /** Whether a share without a {@code .d} lies where q may still be writing. Anywhere else it is damaged. */
        boolean isBeingWritten(TableShare share, int position) {
            return !share.finished() && (position > last || (position == last && share.isIntraday()));
        }
    }

    private PartitionIndex(PartitionKind kind, List<Partition> all, Map<Partition, PartitionContents> listed) {
        this.kind = kind;
        this.all = all;
        this.contents = all.stream()
                .map(partition -> listed.getOrDefault(partition, PartitionContents.NONE))
                .toList();
        ListMultimap<String, TableShare> finished = ArrayListMultimap.create();
        Map<String, Integer> last = new HashMap<>();
        for (int position = 0; position < all.size(); position++) {
            for (Map.Entry<String, TableShare> share :
                    contents.get(position).shares().entries()) {
                if (share.getValue().finished()) {
                    finished.put(share.getKey(), share.getValue());
                    last.put(share.getKey(), position);
                }
            }
        }
        last.forEach((table, position) -> tables.put(table, spread(finished.get(table), position)));
    }

    /**
     * Orders the folders that are named like partitions. The kind is that of most folders with tables, and the others
     * are left out. Fails if that would take rows from a table.
     *
     * @param listed the contents of those that could be listed
     */
    static PartitionIndex of(Path root, List<Partition> folders, Map<Partition, PartitionContents> listed) {
        Map<String, Partition> firstWithTable = new HashMap<>();
        List<Partition> used = new ArrayList<>();
        for (Partition folder : folders) {
            List<String> tables =
                    listed.getOrDefault(folder, PartitionContents.NONE).tableNames();
            for (String table : tables) {
                Partition first = firstWithTable.computeIfAbsent(table, name -> folder);
                if (first.kind().family() != folder.kind().family()) {
                    throw FormatException.unsupported(
                            root, "it mixes kinds of partition, as in " + first.folder() + " and " + folder.folder());
                }
            }
            if (!tables.isEmpty()) {
                used.add(folder);
            }
        }
        if (used.isEmpty()) {
            return NONE;
        }
        PartitionKind kind = PartitionKind.ofMost(Lists.transform(used, Partition::kind));
        List<Partition> all = folders.stream()
                .filter(folder -> folder.kind() == kind || folder.kind().family() == kind)
                .sorted(Comparator.comparing(Partition::value, ValueOrder::compare))
                .toList();
        return new PartitionIndex(kind, all, listed);
    }

    public PartitionKind kind() {
        return kind;
    }

    /** In ascending order. A value repeats if it is in several segments. */
    public List<Partition> all() {
        return all;
    }

    public SortedMap<String, Spread> tables() {
        return Collections.unmodifiableSortedMap(tables);
    }

    /** The positions of the partitions that a filter wants, found without looking at those outside its span. */
    public IntStream select(ColumnFilter filter) {
        int start = filter.lowest().map(lowest -> firstAbove(lowest, true)).orElse(0);
        int end = filter.highest().map(highest -> firstAbove(highest, false)).orElse(all.size());
        return IntStream.range(start, end)
                .filter(position -> filter.accepts(all.get(position).value()));
    }

    PartitionContents contents(int position) {
        return contents.get(position);
    }

    /** The shares of a table that queries leave out because q may still be writing them. */
    public List<TableShare> beingWritten(String table, Spread spread) {
        return IntStream.range(spread.last(), all.size())
                .boxed()
                .flatMap(position -> contents(position).sharesOf(table).stream()
                        .filter(share -> spread.isBeingWritten(share, position)))
                .toList();
    }

    private static Spread spread(List<TableShare> shares, int last) {
        return new Spread(
                requireNonNull(shares.get(0).tablePath().getFileName()),
                List.copyOf(shares),
                last,
                shares.stream().anyMatch(share -> share.number() != null),
                shares.stream().anyMatch(share -> share.symbol() != null));
    }

    private int firstAbove(Object bound, boolean orEqual) {
        return (int) SortedSearch.firstAbove(position -> all.get((int) position).value(), all.size(), bound, orEqual);
    }
}
