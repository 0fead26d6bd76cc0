package org.legacyfmt.exec.sort;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/**
 * Gives the scan beneath a top-N a threshold, by which it can skip blocks. The N-th row of any sample is one: no row that
 * comes after it is wanted. Tables mostly grow in the order of their times and ids, so the sample is of their two ends.
 */
public final class TopNHint {
    /** A sample's rows must be many times the limit for its threshold to rule out much. */
    private static final int MAX_LIMIT = 1 << 14;

    private TopNHint() {}

    /** The sort's input, perhaps with a hint on its scan. The rows that remain keep their order. */
    public static Plan hintedInput(Plan.Sort sort, Scope scope) {
        Plan input = sort.input();
        if (sort.limit() > MAX_LIMIT || sort.keys().isEmpty() || !scope.optimised()) {
            return input;
        }
        SortKey key = sort.keys().get(0);
        return origin(input, key.column())
                .filter(origin -> Plans.isDeterministic(input))
                .flatMap(origin -> EndSplits.sample(origin.scan())
                        .flatMap(sample -> threshold(withScan(input, sample), key, sort.limit(), scope))
                        .map(hint -> withScan(input, origin.scan().withHints(Map.of(origin.column(), hint)))))
                .orElse(input);
    }

    /** A column of a scan. */
    private record Origin(Plan.Scan scan, int column) {}

    /** Looks only through operators that take each row by itself, so that a sample costs no more than its share. */
    private static Optional<Origin> origin(Plan plan, int column) {
        if (plan instanceof Plan.Scan scan) {
            return Optional.of(new Origin(scan, column));
        }
        if (plan instanceof Plan.Filter filter) {
            return origin(filter.input(), column);
        }
        return plan instanceof Plan.Project project && project.expressions().get(column) instanceof ColumnRef source
                ? origin(project.input(), source.index())
                : Optional.empty();
    }

    private static Plan withScan(Plan plan, Plan.Scan scan) {
        return plan instanceof Plan.Scan ? scan : Plans.mapInputs(plan, input -> withScan(input, scan));
    }

    /** Empty if the sample has too few rows. */
    private static Optional<ColumnFilter> threshold(Plan sample, SortKey key, long limit, Scope parent) {
        Plan keys = new Plan.Project(sample, List.of(Plans.columns(sample).get(key.column())));
        SortKey order = new SortKey(0, key.descending(), key.nullsFirst());
        try (Scope scope = parent.child();
                Batches best = Pipeline.of(scope, new Plan.Sort(keys, List.of(order), limit), true)
                        .readAsNeeded()) {
            long rows = 0;
            for (Batch batch = best.next(); batch != null; batch = best.next()) {
                rows += batch.size();
                if (rows == limit) {
                    return Optional.of(upTo(Values.get(keys.types().get(0), batch.column(0), batch.size() - 1), key));
                }
            }
            return Optional.empty();
        }
    }

    private static ColumnFilter upTo(@Nullable Object last, SortKey key) {
        if (last == null) {
            return key.nullsFirst() ? ColumnFilter.ONLY_NULL : ColumnFilter.ALL;
        }
        ColumnFilter values = key.descending() ? ColumnFilter.above(last, true) : ColumnFilter.below(last, true);
        return key.nullsFirst() ? values.or(ColumnFilter.ONLY_NULL) : values;
    }
}
