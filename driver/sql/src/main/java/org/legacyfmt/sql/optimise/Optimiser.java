package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.CteInlining;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** The passes, in order. */
public final class Optimiser {
    private Optimiser() {}

    private static List<UnaryOperator<Plan>> passes(Cancellation cancellation) {
        return List.of(
                CteInlining::apply,
                OuterJoinSimplification::tighten,
                FilterPushdown::apply,
                LimitPushdown::push,
                MagicDecorrelation::apply,
                plan -> JoinOrder.choose(plan, cancellation),
                JoinKeys::find,
                SemiJoinReduction::narrow,
                ColumnPruning::apply,
                LateMaterialisation::apply,
                ScanFilters::apply,
                PartSummaries::apply,
                TopNPrefilters::add);
    }

    /** An equivalent plan with the same columns. */
    public static Plan optimise(Plan plan, Cancellation cancellation) {
        Plan result = plan;
        for (UnaryOperator<Plan> pass : passes(cancellation)) {
            cancellation.check();
            result = pass.apply(result);
        }
        return result;
    }

    /** The plan as it stands, but with keys for its joins. */
    public static Plan runnable(Plan plan) {
        return JoinKeys.find(filtersIntoJoins(CteInlining.apply(plan)));
    }

    private static Plan filtersIntoJoins(Plan plan) {
        Plan mapped = Plans.mapInputs(plan, Optimiser::filtersIntoJoins);
        if (mapped instanceof Plan.Filter filter
                && filter.input() instanceof Plan.Join join
                && join.type() == JoinType.INNER) {
            List<Expression> conditions = concat(Nodes.conditions(join), Logic.conjuncts(filter.condition()));
            return Nodes.join(JoinType.INNER, join.left(), join.right(), conditions, join.buildsLeft());
        }
        return mapped;
    }
}
