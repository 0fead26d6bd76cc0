package org.legacyfmt.exec.aggregate;

import static org.legacyfmt.plan.AggregateFunction.COUNT;
import static org.legacyfmt.plan.AggregateFunction.MAX;
import static org.legacyfmt.plan.AggregateFunction.MIN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.FirstRow;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.stream.ScanSample;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** MIN and MAX of whole stored columns. Each column is scanned only for values beyond those of a {@link ScanSample}. */
final class StoredExtremes {
    private static final AggregateCall ROW_COUNT = AggregateCall.of(COUNT, DataType.BIGINT, List.of());

    private StoredExtremes() {}

    /** The aggregate's one row, if it has no other call but a count of the rows, and can be computed so. */
    static Optional<Plan> compute(Plan.Aggregate plan, Scope scope) {
        List<AggregateCall> extremes =
                plan.calls().stream().filter(StoredExtremes::isPlainExtreme).toList();
        List<AggregateCall> counts =
                plan.calls().stream().filter(ROW_COUNT::equals).toList();
        List<Integer> columns = extremes.stream()
                .map(call -> call.arguments().get(0))
                .distinct()
                .toList();
        if (!plan.keys().isEmpty()
                || columns.isEmpty()
                || extremes.size() + counts.size() < plan.calls().size()) {
            return Optional.empty();
        }
        // Each scan would evaluate a filter again, or open every partition's files again.
        if ((columns.size() + counts.size() > 1 && hasNode(plan.input(), Plan.Filter.class::isInstance))
                || (columns.size() > 1 && hasNode(plan.input(), StoredExtremes::isPartitionedScan))) {
            return Optional.empty();
        }
        List<ScanSample> samples = columns.stream()
                .flatMap(column -> ScanSample.of(plan.input(), column, scope).stream())
                .toList();
        if (samples.size() < columns.size()) {
            return Optional.empty();
        }
        Map<AggregateCall, @Nullable Object> results = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            int column = columns.get(i);
            List<AggregateCall> calls = extremes.stream()
                    .filter(call -> call.arguments().get(0) == column)
                    .toList();
            List<@Nullable Object> values = extremes(calls, column, samples.get(i), scope);
            calls.forEach(call -> results.put(call, values.get(calls.indexOf(call))));
        }
        if (!counts.isEmpty()) {
            results.put(ROW_COUNT, aggregate(counts, plan.input(), scope).get(0));
        }
        List<@Nullable Object> row = new ArrayList<>();
        plan.calls().forEach(call -> row.add(results.get(call)));
        return Optional.of(new Plan.Values(plan.types(), List.of(row)));
    }

    private static boolean isPlainExtreme(AggregateCall call) {
        return (call.function() == MIN || call.function() == MAX)
                && Keys.isKey(call.type())
                && call.filter() == null
                && call.distinctKeys().isEmpty();
    }

    private static boolean hasNode(Plan plan, Predicate<Plan> test) {
        return test.test(plan) || plan.inputs().stream().anyMatch(input -> hasNode(input, test));
    }

    private static boolean isPartitionedScan(Plan plan) {
        return plan instanceof Plan.Scan scan && scan.table().partitionColumn().isPresent();
    }

    private static List<@Nullable Object> extremes(
            List<AggregateCall> calls, int column, ScanSample sample, Scope scope) {
        DataType type = calls.get(0).type();
        List<AggregateCall> ofOnlyColumn = calls.stream()
                .map(call -> AggregateCall.of(call.function(), type, List.of(0)))
                .toList();
        List<@Nullable Object> sampled = aggregate(ofOnlyColumn, sample.values(), scope);
        // Of two zeros that are equal, one is still the lesser.
        boolean wantsTies = type.kind().isFloating();
        ColumnFilter beyond = ColumnFilter.NONE;
        List<List<@Nullable Object>> known = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Object best = sampled.get(i);
            known.add(Collections.singletonList(best));
            beyond = beyond.or(
                    best == null
                            ? ColumnFilter.NOT_NULL
                            : calls.get(i).function() == MAX
                                    ? ColumnFilter.above(best, wantsTies)
                                    : ColumnFilter.below(best, wantsTies));
        }
        Plan rest = Plans.oneColumn(sample.hinted(beyond), column);
        return aggregate(ofOnlyColumn, new Plan.Union(List.of(new Plan.Values(rest.types(), known), rest)), scope);
    }

    private static List<@Nullable Object> aggregate(List<AggregateCall> calls, Plan input, Scope scope) {
        return FirstRow.of(new Plan.Aggregate(input, List.of(), calls), scope).orElseThrow();
    }
}
