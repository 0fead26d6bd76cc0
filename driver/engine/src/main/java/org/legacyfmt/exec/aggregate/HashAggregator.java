package org.legacyfmt.exec.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.store.HashPartitions;

/**
 * Hash aggregation in two phases. First each lane groups its rows in a table of its own. Small tables are then merged
 * into one. Large ones, and those that no longer fit, move their states into {@link HashPartitions}, and each partition
 * is merged by an aggregator of its own, side by side with the others, which may partition it further.
 */
final class HashAggregator {
    /** With no more groups than this, it is their size and not their number that fills the memory. */
    private static final int TOO_FEW_TO_SPLIT = 16;

    /** A table of so many groups still fits in the processor's cache, and one thread merges it quickly. */
    private static final int SMALL_TABLE = 1 << 16;

    /** With fewer rows than this in a group, the first phase saves too little, and a lane skips it for a while. */
    private static final double ROWS_PER_GROUP_WORTH_KEEPING = 1.3;

    /** Rows that are scattered over so many groups miss the processor's cache, so the first phase has to save more. */
    private static final int UNCACHED_TABLE = 1 << 18;

    private static final double ROWS_PER_UNCACHED_GROUP_WORTH_KEEPING = 3;

    private static final int ROWS_TO_SKIP = 16 * SMALL_TABLE;

    /** A table takes about this many times the bytes of its states. */
    private static final int TABLE_OVERHEAD = 3;

    private final Scope scope;
    private final GroupLayout layout;
    private final int level;
    private final Account account;
    private final PerLane<Lane> lanes;
    private @Nullable HashPartitions partitions;

    HashAggregator(Scope scope, GroupLayout layout) {
        this(scope, layout, 0);
    }

    private HashAggregator(Scope scope, GroupLayout layout, int level) {
        this.scope = scope;
        this.layout = layout;
        this.level = level;
        this.account = scope.newAccount();
        this.lanes = new PerLane<>(scope, Lane::new);
    }

    /** Takes the rows of one of the layout's inputs. */
    Sink sink(int lane, int input) {
        Lane own = lanes.get(lane);
        return batch -> own.add(input, batch);
    }

    /** Takes the states of groups that have the same calls: this layout's keys, and then what follows those in {@link #states}. */
    Sink stateSink(int lane) {
        Lane own = lanes.get(lane);
        return states -> {
            own.table.merge(states);
            own.added(states.size());
        };
    }

    /** In place of the results: the states of the groups, perhaps several for each, to be read any number of times. */
    List<Morsel> states() {
        Lane merged = mergeLanes();
        return partitions == null
                ? List.of(lane -> merged.table.states())
                : filledPartitions().stream()
                        .<Morsel>map(partition -> lane -> partition.read())
                        .toList();
    }

    /** The layout's results, once all rows are in: by position if they must be ordered. */
    Source results(boolean ordered) {
        List<DataType> types = layout.resultTypes();
        Lane merged = mergeLanes();
        GroupTable table = merged.table;
        if (partitions == null && (!ordered || table.size() < 2)) {
            return GroupResults.of(table, types.size(), IntUnaryOperator.identity());
        }
        long sortBytes = (long) table.size() * RowSorter.BYTES_PER_ROW;
        if (partitions == null && merged.hold(table.bytes() + sortBytes)) {
            int[] order = new RowSorter(RowOrder.ascending(List.of(0)), scope)
                    .sortAll(new FlatVector[] {table.positions()}, table.size(), table.size());
            return GroupResults.of(table, types.size(), index -> order[index]);
        }
        merged.finish();
        return ordered
                ? SampleSort.reorder(scope, types, List.of(types.size() - 1), this::partitionResults)
                : partitionResults(scope);
    }

    /** Leaves all groups in the lane that it gives, or else all in the partitions. */
    private Lane mergeLanes() {
        List<Lane> all = lanes.takeAll();
        all.sort(Comparator.comparingInt(lane -> -lane.table.size()));
        Lane largest = all.isEmpty() ? new Lane() : all.get(0);
        List<Lane> others = all.stream().skip(1).toList();
        boolean areFew = others.stream().mapToLong(lane -> lane.table.size()).sum() <= 2 * SMALL_TABLE;
        if (areFew && partitions == null) {
            for (Lane other : others) {
                largest.merge(other.table.states());
                other.empty();
            }
        }
        if (!areFew || partitions != null) {
            Pipeline.forEach(scope, all.size(), lane -> all.get(lane).finish());
        }
        return largest;
    }

    private List<HashPartitions.Partition> filledPartitions() {
        return IntStream.range(0, HashPartitions.COUNT)
                .mapToObj(requireNonNull(partitions)::partition)
                .filter(partition -> partition.rows() > 0)
                .toList();
    }

    private Source partitionResults(Scope parent) {
        List<HashPartitions.Partition> filled = filledPartitions();
        long bytes = filled.stream().mapToLong(HashPartitions.Partition::bytes).sum();
        parent.limitLanes(scope.memoryLimit() / 2 / (1 + TABLE_OVERHEAD * bytes / HashPartitions.COUNT));
        return Source.of(filled.stream()
                .<Morsel>map(partition -> lane -> Chain.within(parent, own -> merge(partition, own), lane))
                .toList());
    }

    private Source merge(HashPartitions.Partition states, Scope own) {
        HashAggregator merger = new HashAggregator(own, layout, level + 1);
        merger.lanes.get(0).merge(states.read());
        states.release();
        return merger.results(false);
    }

    private synchronized HashPartitions partitions(GroupTable table) {
        if (partitions == null) {
            partitions = new HashPartitions(
                    scope, table.stateTypes(), Columns.range(0, layout.keys().size()), level);
        }
        return partitions;
    }

    private final class Lane {
        private final Reservation memory = account.newReservation();
        private GroupTable table = new GroupTable(layout, scope);
        private HashPartitions.@Nullable Writer writer;
        private long rows;
        private long rowsToSkip;

        void add(int input, Batch batch) {
            if (input == 0 && rowsToSkip > 0) {
                rowsToSkip -= batch.size();
                InliningBarrier.run(() -> requireNonNull(writer).add(GroupTable.statesOfRows(layout, batch)));
            } else {
                InliningBarrier.run(() -> table.add(input, batch));
                added(batch.size());
            }
        }

        void merge(Batches states) {
            for (Batch batch = states.next(); batch != null; batch = states.next()) {
                scope.check();
                Batch merged = batch;
                InliningBarrier.run(() -> table.merge(merged));
                if (!hold(table.bytes())) {
                    InliningBarrier.run(this::flush);
                }
            }
        }

        void added(int count) {
            rows += count;
            boolean isFull = !hold(table.bytes());
            boolean isLarge = table.size() >= SMALL_TABLE && scope.threads() > 1;
            boolean skips = (isFull || isLarge) && seesFewRepeats();
            // A small table has seen too few rows to judge a long stretch by.
            rowsToSkip = skips ? Math.min(ROWS_TO_SKIP, 16 * rows) : 0;
            if (isFull || skips || (isLarge && isDoneWithGroups())) {
                InliningBarrier.run(this::flush);
            }
        }

        /** Says whether the table may stay in memory. */
        boolean hold(long bytes) {
            if (memory.tryHold(bytes)) {
                return true;
            }
            if (layout.keys().isEmpty()
                    || level > HashPartitions.LAST_LEVEL
                    || (level > 0 && table.size() <= TOO_FEW_TO_SPLIT)) {
                memory.hold(bytes, "the values of one group");
                return true;
            }
            return false;
        }

        /** Leaves all its groups in the partitions. */
        void finish() {
            flush();
            requireNonNull(writer).finish();
        }

        void empty() {
            table = new GroupTable(layout, scope);
            rows = 0;
            memory.release();
        }

        /** Whether its groups are unlikely to get more rows, so that keeping them would only push the table out of the cache. */
        private boolean isDoneWithGroups() {
            return table.isClustered() && (writer == null || writer.rowsPerKey() < ROWS_PER_GROUP_WORTH_KEEPING);
        }

        /** Whether keys seldom come again, either within this table or among those that it has flushed. */
        private boolean seesFewRepeats() {
            return (double) rows / table.size() * (writer == null ? 1 : writer.rowsPerKey())
                    < (table.size() < UNCACHED_TABLE || table.isClustered()
                            ? ROWS_PER_GROUP_WORTH_KEEPING
                            : ROWS_PER_UNCACHED_GROUP_WORTH_KEEPING);
        }

        private void flush() {
            if (writer == null) {
                writer = partitions(table).newWriter();
            }
            Batches states = table.states();
            for (Batch batch = states.next(); batch != null; batch = states.next()) {
                scope.check();
                writer.add(batch);
            }
            empty();
        }
    }
}
