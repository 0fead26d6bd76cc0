package org.legacyfmt.exec.aggregate;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.AggregateFunction.MAX;
import static org.legacyfmt.plan.AggregateFunction.MIN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.stream.ScanSample;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** MIN and MAX of whole stored columns. Each column is scanned only for values beyond those of a {@link ScanSample}. */
final class StoredExtremes {
    private StoredExtremes() {}

    /** The aggregate's one row, if it has no other calls and can be computed so. */
    static Optional<Plan> compute(Plan.Aggregate plan, Scope scope) {
        if (!plan.keys().isEmpty() || !plan.calls().stream().allMatch(StoredExtremes::isPlainExtreme)) {
            return Optional.empty();
        }
        List<Integer> columns = plan.calls().stream()
                .map(call -> call.arguments().get(0))
                .distinct()
                .toList();
        // Each column's scan would evaluate a filter again.
        if (columns.isEmpty() || (columns.size() > 1 && isFiltered(plan.input()))) {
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
            List<AggregateCall> calls = plan.calls().stream()
                    .filter(call -> call.arguments().get(0) == column)
                    .toList();
            List<@Nullable Object> extremes = extremes(calls, column, samples.get(i), scope);
            calls.forEach(call -> results.put(call, extremes.get(calls.indexOf(call))));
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

    private static boolean isFiltered(Plan plan) {
        return plan instanceof Plan.Filter || plan.inputs().stream().anyMatch(StoredExtremes::isFiltered);
    }

    private static List<@Nullable Object> extremes(
            List<AggregateCall> calls, int column, ScanSample sample, Scope scope) {
        DataType type = calls.get(0).type();
        List<@Nullable Object> sampled = aggregate(calls, sample.values(), scope);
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
        return aggregate(calls, new Plan.Union(List.of(new Plan.Values(rest.types(), known), rest)), scope);
    }

    /** The calls' functions of a plan's only column. */
    private static List<@Nullable Object> aggregate(List<AggregateCall> calls, Plan values, Scope parent) {
        List<AggregateCall> moved = calls.stream()
                .map(call -> AggregateCall.of(call.function(), call.type(), List.of(0)))
                .toList();
        try (Scope scope = parent.child();
                Batches rows = Pipeline.of(scope, new Plan.Aggregate(values, List.of(), moved), false)
                        .readAsNeeded()) {
            Batch only = requireNonNull(rows.next());
            List<@Nullable Object> row = new ArrayList<>();
            moved.forEach(call -> row.add(Values.get(call.type(), only.column(row.size()), 0)));
            return row;
        }
    }
}
