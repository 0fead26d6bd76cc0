package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.RangePartitioner;
import org.legacyfmt.exec.partition.RowSpans;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/**
 * Aggregation by sorting, for STRING_AGG and ARRAY_AGG. Those need each group's rows together and in order anyway, so all
 * the calls are computed from the sorted rows, group after group, with no hash table.
 */
final class SortAggregator {
    private final Plan.Aggregate plan;
    private final List<DataType> types;
    private final List<AggregateCall> calls;
    /** The columns that are sorted, keys first. */
    private final List<Integer> kept;
    /** For each column of the input, its place among those. */
    private final List<Integer> places;

    private SortAggregator(Plan.Aggregate plan, boolean tracksPositions) {
        this.plan = plan;
        this.types = NumberedBatch.types(plan.input().types());
        int positions = types.size() - 1;
        this.calls = Columns.append(
                plan.calls(),
                tracksPositions
                        ? AggregateCall.of(AggregateFunction.MIN, DataType.BIGINT, List.of(positions))
                        : AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of()));
        Set<Integer> columns = new LinkedHashSet<>(plan.keys());
        for (AggregateCall call : calls) {
            columns.addAll(call.arguments());
            call.order().forEach(key -> columns.add(key.column()));
            Optional.ofNullable(call.filter()).ifPresent(columns::add);
            if (CallNeeds.readsPositions(call, types)) {
                columns.add(positions);
            }
        }
        this.kept = List.copyOf(columns);
        this.places = Columns.range(0, types.size()).stream().map(kept::indexOf).toList();
    }

    /** Whether there are groups, and one order serves all the calls that need anything done first. */
    static boolean serves(Plan.Aggregate plan) {
        return !plan.keys().isEmpty()
                && orders(plan).size() == 1
                && plan.calls().stream()
                        .allMatch(call -> call.distinctKeys().isEmpty()
                                && !CallNeeds.isPercentile(call)
                                && call.function() != AggregateFunction.MODE);
    }

    /** Gives the keys, the calls' results and a last column, which has each group's first position if that is tracked. */
    static Source start(Plan.Aggregate plan, Pipeline rows, Scope scope, boolean tracksPositions) {
        return new SortAggregator(plan, tracksPositions).start(rows, scope);
    }

    private Source start(Pipeline rows, Scope scope) {
        RangePartitioner partitioner = new RangePartitioner(
                scope, Columns.pick(types, kept), RowOrder.ascending(Columns.pick(places, plan.keys())), true);
        List<Integer> numbered = Columns.append(kept, types.size() - 1);
        rows.drain(lane -> partitioner.lane(lane).after(batch -> Columns.view(batch, numbered)));
        List<SortKey> order = orders(plan).get(0).stream()
                .map(key -> new SortKey(places.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        return partitioner.ranges(range -> new Groups(range.sort(order)));
    }

    private static List<List<SortKey>> orders(Plan.Aggregate plan) {
        return plan.calls().stream()
                .filter(CallNeeds::isConcatenation)
                .map(AggregateCall::order)
                .distinct()
                .toList();
    }

    private final class Groups implements Batches {
        private final PartitionedRows rows;
        private final RowSpans group;
        private final Reservation memory;
        private final int[] starts = new int[Batch.MAX_ROWS + 1];
        private final int[] ids = new int[Batch.MAX_ROWS];
        private int next;

        Groups(PartitionedRows rows) {
            this.rows = rows;
            this.group = rows.partitions();
            this.memory = rows.scope().newAccount().newReservation();
        }

        /** The groups that start within one batch of rows. */
        @Override
        public @Nullable Batch next() {
            if (next == rows.size()) {
                return null;
            }
            int count = 0;
            for (int end = next + rows.batchSize(next); next < end; next = group.end()) {
                group.moveTo(next);
                starts[count++] = next;
            }
            starts[count] = next;
            Accumulators results = accumulate(count);
            List<Vector> columns = new ArrayList<>();
            for (int key : plan.keys()) {
                columns.add(rows.take(places.get(key), starts, count));
            }
            for (int call = 0; call < calls.size(); call++) {
                columns.add(results.results(call, Columns.sequence(ids, 0, count), count));
            }
            return Batch.of(count, columns);
        }

        private Accumulators accumulate(int count) {
            Accumulators results = new Accumulators(calls, types);
            results.ensure(count);
            for (int row = starts[0], id = 0, size; row < starts[count]; row += size) {
                size = Math.min(rows.batchSize(row), starts[count] - row);
                for (int i = 0; i < size; i++) {
                    id += row + i == starts[id + 1] ? 1 : 0;
                    ids[i] = id;
                }
                results.add(Columns.view(rows.batch(row, size), places), ids);
                memory.hold(results.bytes(), "the values of one group");
                rows.scope().check();
            }
            return results;
        }
    }
}
