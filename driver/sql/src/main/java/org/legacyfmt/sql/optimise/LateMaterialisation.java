package org.legacyfmt.sql.optimise;

import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/**
 * Late materialisation of a top-N over wide blocks. A first pass finds the best keys, and a semi join with those then
 * unpacks the other columns only in the blocks that have them. In one pass, every block that held the best rows so far
 * would be unpacked, which for the latest rows of a table is all of them.
 */
final class LateMaterialisation {
    private static final long MAX_LIMIT = 10_000;
    private static final long MIN_ROWS = 250_000;

    /** The keys are read twice, so all the columns must take this many times their bytes. */
    private static final int MIN_WIDTH_IN_KEYS = 4;

    private LateMaterialisation() {}

    /** The plan must have no unused columns. */
    static Plan apply(Plan plan) {
        if (!(plan instanceof Plan.Sort sort
                && sort.limit() <= MAX_LIMIT
                && !sort.keys().isEmpty()
                && SemiJoinReduction.isScan(sort.input()))) {
            return Plans.mapInputs(plan, LateMaterialisation::apply);
        }
        long allBytes = blockBytes(sort);
        if (allBytes == 0) {
            return sort;
        }
        List<Integer> columns =
                sort.keys().stream().map(SortKey::column).distinct().toList();
        Plan best = ColumnPruning.apply(Nodes.project(sort, Nodes.pick(sort, columns)));
        long keyBytes = blockBytes(best);
        if (keyBytes == 0 || isComputed(best) || allBytes < MIN_WIDTH_IN_KEYS * keyBytes) {
            return sort;
        }
        List<JoinKey> keys = IntStream.range(0, columns.size())
                .mapToObj(key -> new JoinKey(columns.get(key), key, true))
                .toList();
        return Nodes.withInput(sort, new Plan.Join(JoinType.SEMI, sort.input(), best, keys, null, false));
    }

    /** A computed key may cost more than the columns, as that of collated text does. */
    private static boolean isComputed(Plan plan) {
        return (plan instanceof Plan.Project project
                        && !project.expressions().stream().allMatch(ColumnRef.class::isInstance))
                || plan.inputs().stream().anyMatch(LateMaterialisation::isComputed);
    }

    /** Of the scan beneath, or 0 if its table is small. */
    private static long blockBytes(Plan plan) {
        if (!(plan instanceof Plan.Scan scan)) {
            return blockBytes(plan.inputs().get(0));
        }
        return scan.table().estimatedRows() < MIN_ROWS
                ? 0
                : scan.table().blockBytes(scan.request().columns());
    }
}
