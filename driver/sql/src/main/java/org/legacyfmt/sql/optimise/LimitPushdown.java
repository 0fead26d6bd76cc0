package org.legacyfmt.sql.optimise;

import com.google.common.math.LongMath;
import java.util.List;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Tells operators how few rows are wanted of them, so that a sort keeps only the first and a join has fewer to match. */
final class LimitPushdown {
    private static final long ALL = Long.MAX_VALUE;

    private LimitPushdown() {}

    static Plan push(Plan plan) {
        return plan instanceof Plan.Limit limit
                ? limit(limit.input(), limit.offset(), limit.count())
                : Plans.mapInputs(plan, LimitPushdown::push);
    }

    private static Plan limit(Plan plan, long offset, long count) {
        long end = LongMath.saturatedAdd(offset, count);
        if (plan instanceof Plan.Project project) {
            return Nodes.withInput(project, limit(project.input(), offset, count));
        }
        if (plan instanceof Plan.With with) {
            return Plans.withInputs(with, List.of(push(with.query()), limit(with.body(), offset, count)));
        }
        if (plan instanceof Plan.Limit inner) {
            long left = inner.count() == ALL ? ALL : Math.max(0, inner.count() - offset);
            return limit(inner.input(), LongMath.saturatedAdd(inner.offset(), offset), Math.min(count, left));
        }
        if (count == 0) {
            return Nodes.empty(plan.types());
        }
        if (plan instanceof Plan.Sort sort) {
            Plan top = new Plan.Sort(push(sort.input()), sort.keys(), Math.min(sort.limit(), end));
            return offset == 0 ? top : new Plan.Limit(top, offset, count);
        }
        if (plan instanceof Plan.Correlate correlate && MagicDecorrelation.keepsEachRowOnce(correlate)) {
            return Plans.withInputs(
                    correlate, List.of(limit(correlate.input(), offset, count), push(correlate.subQuery())));
        }
        if (plan instanceof Plan.AsofJoin join && join.keepsUnmatched()) {
            return Nodes.asofJoin(join, true, limit(join.left(), offset, count), push(join.right()));
        }
        Plan input = plan instanceof Plan.Union && end != ALL
                ? Plans.mapInputs(plan, branch -> limit(branch, 0, end))
                : push(plan);
        return offset == 0 && count == ALL ? input : new Plan.Limit(input, offset, count);
    }
}
