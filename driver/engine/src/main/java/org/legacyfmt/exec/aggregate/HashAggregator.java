package org.legacyfmt.exec.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.HashPartitions;
import org.legacyfmt.exec.store.SpillFile;
import org.legacyfmt.exec.store.SpilledRun;

/**
 * Groups rows within the memory limit. A lane whose table has grown too large writes its states to partitions on disk
 * and starts afresh. Each partition is then merged by a grouper of its own, which may partition it further.
 */
final class HashAggregator {
    /** With no more groups than this, it is their size and not their number that fills the memory. */
    private static final int TOO_FEW_TO_SPLIT = 16;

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
        return batch -> {
            own.table.add(input, batch);
            own.spillIfFull();
        };
    }

    /** The layout's results, once all rows are in: by position if they must be ordered. */
    Source results(boolean ordered) {
        List<DataType> types = layout.resultTypes();
        Lane merged = mergeLanes();
        GroupTable table = merged.table;
        if (!hasSpilled() && (!ordered || table.size() < 2)) {
            return GroupResults.of(table, types.size(), IntUnaryOperator.identity());
        }
        long sortBytes = (long) table.size() * RowSorter.BYTES_PER_ROW;
        if (!hasSpilled() && merged.hold(table.bytes() + sortBytes)) {
            int[] order = new RowSorter(RowOrder.ascending(List.of(0)), scope)
                    .sortAll(new FlatVector[] {table.positions()}, table.size(), table.size());
            return GroupResults.of(table, types.size(), index -> order[index]);
        }
        merged.retire();
        return ordered
                ? Sorter.reorder(scope, types, List.of(types.size() - 1), this::partitionResults)
                : partitionResults(scope);
    }

    /** Leaves all groups in one lane, or on disk and in that lane. */
    private Lane mergeLanes() {
        Queue<Lane> all = new ArrayDeque<>(lanes.takeAll());
        Lane first = all.isEmpty() ? new Lane() : all.remove();
        while (!all.isEmpty()) {
            Lane other = all.remove();
            if (hasSpilled()) {
                other.retire();
            } else {
                first.merge(other.table.states());
                other.empty();
            }
        }
        return first;
    }

    private Source partitionResults(Scope parent) {
        return Source.of(IntStream.range(0, HashPartitions.COUNT)
                .mapToObj(requireNonNull(partitions)::run)
                .filter(run -> run.rows() > 0)
                .<Morsel>map(run -> lane -> Chain.within(parent, own -> mergePartition(run, own), lane))
                .toList());
    }

    private Source mergePartition(SpilledRun states, Scope own) {
        HashAggregator grouper = new HashAggregator(own, layout, level + 1);
        grouper.lanes.get(0).merge(states.read());
        return grouper.results(false);
    }

    private synchronized boolean hasSpilled() {
        return partitions != null;
    }

    private synchronized HashPartitions partitions(GroupTable table) {
        if (partitions == null) {
            partitions = new HashPartitions(
                    scope,
                    new SpillFile(scope),
                    table.stateTypes(),
                    Columns.range(0, layout.keys().size()),
                    level);
        }
        return partitions;
    }

    private final class Lane {
        private final Reservation memory = account.newReservation();
        private GroupTable table = new GroupTable(layout, scope);

        void merge(Batches states) {
            for (Batch batch = states.next(); batch != null; batch = states.next()) {
                scope.check();
                table.merge(batch);
                spillIfFull();
            }
        }

        void spillIfFull() {
            if (!hold(table.bytes())) {
                retire();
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

        /** Moves the groups to disk. */
        void retire() {
            Sink writer = partitions(table).newWriter();
            Batches states = table.states();
            for (Batch batch = states.next(); batch != null; batch = states.next()) {
                scope.check();
                writer.add(batch);
            }
            writer.finish();
            empty();
        }

        void empty() {
            table = new GroupTable(layout, scope);
            memory.release();
        }
    }
}
