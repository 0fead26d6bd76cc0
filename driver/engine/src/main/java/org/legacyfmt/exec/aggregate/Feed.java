package org.legacyfmt.exec.aggregate;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.concat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.accumulate.CallNeeds;
import org.legacyfmt.exec.accumulate.RowFilter;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.PartitionRange;
import org.legacyfmt.exec.partition.RangePartitioner;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Prepares the rows of calls that cannot take them as they come. At every step a column keeps its number. */
final class Feed {
    /** What must be done first: filtering, dropping rows with keys already seen or counting them, and sorting within each group. */
    record Needs(
            RowFilter filter,
            List<Integer> distinctKeys,
            @Nullable List<SortKey> order,
            boolean percentiles,
            boolean counts) {
        static Optional<Needs> of(AggregateCall call, Plan input) {
            if (call.function() == AggregateFunction.MODE) {
                return Optional.of(new Needs(
                        RowFilter.of(call), List.of(call.order().get(0).column()), null, false, true));
            }
            boolean sorted = CallNeeds.isPercentile(call) || CallNeeds.isConcatenation(call);
            if (!sorted && call.distinctKeys().isEmpty()) {
                return Optional.empty();
            }
            List<SortKey> order = sorted ? CallNeeds.sequence(call) : null;
            // A constant fraction leaves out no row, so the percentiles of one value share their rows.
            RowFilter filter = Percentiles.constantFraction(call, input).isPresent()
                    ? new RowFilter(call.filter(), call.arguments().subList(0, 1))
                    : RowFilter.of(call);
            return Optional.of(new Needs(filter, call.distinctKeys(), order, CallNeeds.isPercentile(call), false));
        }
    }

    private final Scope scope;
    private final List<DataType> types;
    private final Needs needs;
    private final List<AggregateCall> calls;

    /** For each call: its fraction, if it is a percentile and that is a constant, which need not be carried along. */
    private final List<OptionalDouble> fractions;

    /** The columns that are carried along: keys first, and the positions last. */
    private final List<Integer> kept;

    /** For each column of the input, its place among those. */
    private final List<Integer> places;

    private final @Nullable HashAggregator distinct;
    /** Rows reach the partitioner in their order unless DISTINCT has mixed them, and only then are positions stored. */
    private final boolean storesPositions;

    private final @Nullable RangePartitioner partitioner;

    Feed(Scope parent, Plan.Aggregate plan, Needs needs, List<AggregateCall> calls) {
        List<Integer> keys = plan.keys();
        this.scope = parent.child();
        this.types = NumberedBatch.types(plan.input().types());
        this.fractions = calls.stream()
                .map(call -> Percentiles.constantFraction(call, plan.input()))
                .toList();
        this.needs = needs;
        this.calls = calls;
        List<Integer> uniqueKeys = Stream.concat(keys.stream(), needs.distinctKeys().stream())
                .distinct()
                .toList();
        Set<Integer> columns = new LinkedHashSet<>(uniqueKeys);
        for (int i = 0; i < calls.size(); i++) {
            AggregateCall call = calls.get(i);
            // A count's rows have been rid of NULLs by then, and it needs nothing else of them.
            if (call.function() != AggregateFunction.COUNT) {
                columns.addAll(fractions.get(i).isPresent() ? call.arguments().subList(0, 1) : call.arguments());
            }
            call.order().forEach(key -> columns.add(key.column()));
        }
        this.kept = Columns.append(List.copyOf(columns), types.size() - 1);
        this.places = Columns.range(0, types.size()).stream().map(kept::indexOf).toList();
        this.distinct = needs.distinctKeys().isEmpty() ? null : newDistinct(uniqueKeys);
        boolean keepsOrder = calls.stream().anyMatch(CallNeeds::dependsOnOrder);
        this.storesPositions = distinct != null && keepsOrder;
        this.partitioner = needs.order() == null
                ? null
                : new RangePartitioner(
                        scope,
                        Columns.pick(types, kept.subList(0, storedWidth())),
                        RowOrder.ascending(Columns.pick(places, keys)),
                        distinct == null && keepsOrder);
    }

    /** The calls as the groups compute them, from the rows that {@link #pourInto} gives. */
    GroupLayout.Input input() {
        if (needs.percentiles()) {
            return Percentiles.input(calls, types);
        }
        if (needs.counts()) {
            return modes();
        }
        return new GroupLayout.Input(
                calls.stream()
                        .map(call -> call.function() == AggregateFunction.COUNT
                                ? AggregateCall.of(call.function(), call.type(), List.of())
                                : CallNeeds.plain(call))
                        .toList(),
                types);
    }

    /** A mode is the first value by descending count. The counts stand before the positions. */
    private GroupLayout.Input modes() {
        SortKey mostFirst = new SortKey(types.size() - 1, true, false);
        return new GroupLayout.Input(
                calls.stream()
                        .map(call -> new AggregateCall(
                                AggregateFunction.FIRST,
                                call.type(),
                                call.arguments(),
                                null,
                                List.of(),
                                concat(List.of(mostFirst), call.order())))
                        .toList(),
                NumberedBatch.types(types));
    }

    /** Takes the aggregation's input. */
    Sink sink(int lane) {
        Sink target = distinct != null
                ? distinct.sink(lane, 0)
                : requireNonNull(partitioner).lane(lane);
        int[] rows = new int[Batch.MAX_ROWS];
        SelectedBatch selected = new SelectedBatch();
        return new Sink() {
            @Override
            public void add(Batch batch) {
                int count = needs.filter().select(batch, rows);
                if (count > 0) {
                    Batch wanted = selected.of(batch, rows, count);
                    target.add(distinct != null ? wanted : Columns.view(wanted, kept));
                }
            }

            @Override
            public void finish() {
                target.finish();
            }
        };
    }

    /** Gives the prepared rows to the groups, and frees them. */
    void pourInto(IntFunction<Sink> groups) {
        try (scope) {
            if (distinct != null) {
                Source unique = distinct.results(false);
                List<Integer> columns = needs.counts() ? Columns.append(places, kept.size()) : places;
                new Pipeline(scope, kept.size() + (needs.counts() ? 1 : 0), unused -> unique).drain(lane -> {
                    if (partitioner != null) {
                        return partitioner.lane(lane);
                    }
                    Sink sink = groups.apply(lane);
                    return batch -> sink.add(Columns.view(batch, columns));
                });
            }
            if (partitioner != null) {
                pourSorted(partitioner, groups);
            }
        }
    }

    private int storedWidth() {
        return kept.size() - (storesPositions ? 0 : 1);
    }

    private void pourSorted(RangePartitioner rows, IntFunction<Sink> groups) {
        int results = needs.percentiles() ? calls.size() : 0;
        int width = storedWidth() + results;
        List<Integer> columns = concat(places.subList(0, types.size() - 1), Columns.range(storedWidth(), width + 1));
        new Pipeline(scope, width, unused -> rows.ranges(range -> read(range, rows))).drain(lane -> {
            Sink sink = groups.apply(lane);
            return batch -> sink.add(Columns.view(batch, columns));
        });
    }

    private Batches read(PartitionRange range, RangePartitioner rows) {
        List<SortKey> keys = stored(requireNonNull(needs.order()));
        List<SortKey> order = storesPositions ? Columns.append(keys, RowOrder.ascending(kept.size() - 1)) : keys;
        if (!needs.percentiles()) {
            return range.sort(order).read();
        }
        List<AggregateCall> stored = calls.stream()
                .map(call -> new AggregateCall(
                        call.function(),
                        call.type(),
                        Columns.pick(places, call.arguments()),
                        null,
                        List.of(),
                        stored(call.order())))
                .toList();
        boolean selects = calls.stream().allMatch(CallNeeds::ranksByValue)
                && rows.holdsPlainNumbers(keys.get(0).column());
        return new Percentiles(stored, fractions, range.sort(selects ? List.of() : order), !selects);
    }

    private List<SortKey> stored(List<SortKey> order) {
        return order.stream()
                .map(key -> new SortKey(places.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** A grouping whose results are the kept columns of the first row with each key, and perhaps its count. */
    private HashAggregator newDistinct(List<Integer> uniqueKeys) {
        List<AggregateCall> firsts = kept.subList(uniqueKeys.size(), kept.size() - 1).stream()
                .map(column -> AggregateCall.of(AggregateFunction.FIRST, types.get(column), List.of(column)))
                .toList();
        if (needs.counts()) {
            firsts = Columns.append(firsts, AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of()));
        }
        boolean needsPositions = calls.stream().anyMatch(CallNeeds::dependsOnOrder);
        return new HashAggregator(
                scope,
                new GroupLayout(types, uniqueKeys, List.of(new GroupLayout.Input(firsts, types)), needsPositions));
    }
}
