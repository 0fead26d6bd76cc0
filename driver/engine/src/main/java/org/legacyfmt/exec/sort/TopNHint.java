package org.legacyfmt.exec.sort;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.exec.flow.FirstRow;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.stream.ScanSample;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Gives the scan beneath a top-N a threshold: no row that comes after the N-th of a {@link ScanSample} is wanted. */
public final class TopNHint {
    /** A sample's rows must be many times the limit for its threshold to rule out much. */
    private static final int MAX_LIMIT = 1 << 14;

    private TopNHint() {}

    /** The sort's input, perhaps with a hint on its scan. The rows that remain keep their order. */
    public static Plan hintedInput(Plan.Sort sort, Scope scope) {
        Plan input = sort.input();
        if (sort.limit() > MAX_LIMIT || sort.keys().isEmpty()) {
            return input;
        }
        SortKey key = sort.keys().get(0);
        return ScanSample.of(input, key.column(), scope)
                .flatMap(sample ->
                        threshold(sample.values(), key, sort.limit(), scope).map(sample::hinted))
                .orElse(input);
    }

    /** Empty if the sample has too few rows. */
    private static Optional<ColumnFilter> threshold(Plan keys, SortKey key, long limit, Scope scope) {
        SortKey order = new SortKey(0, key.descending(), key.nullsFirst());
        Plan last = new Plan.Limit(new Plan.Sort(keys, List.of(order), limit), limit - 1, 1);
        return FirstRow.of(last, scope).map(row -> upTo(row.get(0), key));
    }

    private static ColumnFilter upTo(@Nullable Object last, SortKey key) {
        if (last == null) {
            return key.nullsFirst() ? ColumnFilter.ONLY_NULL : ColumnFilter.ALL;
        }
        ColumnFilter values = key.descending() ? ColumnFilter.above(last, true) : ColumnFilter.below(last, true);
        return key.nullsFirst() ? values.or(ColumnFilter.ONLY_NULL) : values;
    }
}
