package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.decorrelate.Decorrelated;

/**
 * Decorrelates an aggregate whose sub-query is tied to the outer rows by inequalities, such as the highest quote in the
 * minute before each trade. The distinct arguments (the magic set) are joined to the sub-query's rows and grouped, and
 * the groups joined back to the outer rows. It runs after filters and limits have reached those rows, which are shared.
 */
final class MagicDecorrelation {
    /** For fewer outer rows, running the sub-query for each is as quick. */
    private static final double MIN_OUTER_ROWS = 100;

    private final Estimator estimator = new Estimator();

    /** The binder's ids of WITH queries are not negative. */
    private int lastId;

    private MagicDecorrelation() {}

    static Plan apply(Plan plan) {
        MagicDecorrelation pass = new MagicDecorrelation();
        Plan rewritten = pass.rewrite(plan);
        return pass.lastId == 0 ? plan : FilterPushdown.apply(rewritten);
    }

    private Plan rewrite(Plan plan) {
        if (plan instanceof Plan.With with) {
            estimator.define(with.id(), with.query());
        }
        Plan mapped = Plans.mapInputs(plan, this::rewrite);
        if (!(mapped instanceof Plan.Correlate correlate
                        && correlate.subQuery() instanceof Plan.Aggregate aggregate
                        && keepsEachRowOnce(correlate))
                || !Plans.isDeterministic(aggregate)
                // Arguments that are equal as keys must be the same in every way, unlike 0.0 and -0.0.
                || !Nodes.pick(correlate.input(), correlate.arguments()).stream()
                        .map(Expression::type)
                        .allMatch(type -> Keys.isKey(type) && !type.kind().isFloating())
                || estimator.rows(correlate.input()) < MIN_OUTER_ROWS) {
            return mapped;
        }
        // A single inequality matches half of all pairs, and a scan for each row reads those faster than a join.
        return Decorrelated.of(aggregate.input())
                .filter(rows -> rows.conditions().size() > 1)
                .map(rows -> join(correlate, aggregate, rows))
                .orElse(mapped);
    }

    /** Whether the sub-query is an aggregate without keys, which gives one row whatever its arguments. */
    static boolean keepsEachRowOnce(Plan.Correlate correlate) {
        return correlate.type().keepsRight()
                && correlate.subQuery() instanceof Plan.Aggregate aggregate
                && aggregate.keys().isEmpty();
    }

    private Plan join(Plan.Correlate correlate, Plan.Aggregate aggregate, Decorrelated rows) {
        int id = --lastId;
        Plan outer = Plan.CteScan.of(id, "outer rows", correlate.input().types());
        int count = correlate.arguments().size();
        // What is known of the outer rows is restated, so that it reaches the sub-query's scans.
        Plan magic = new Plan.Aggregate(
                Nodes.filter(outer, PredicateInference.of(correlate.input())), correlate.arguments(), List.of());
        List<Expression> arguments = Plans.columns(magic);
        UnaryOperator<List<Expression>> overPairs = values -> Expressions.shift(values, count).stream()
                .map(value -> OuterRefs.replace(value, argument -> arguments.get(argument.index())))
                .toList();
        Plan pairs = Nodes.join(JoinType.INNER, magic, rows.plan(), overPairs.apply(rows.conditions()), false);
        ColumnUses afterArguments = new ColumnUses(column -> column + count);
        Plan groups = new Plan.Aggregate(
                new Plan.Project(pairs, concat(arguments, overPairs.apply(rows.outputs()))),
                IntStream.range(0, count).boxed().toList(),
                aggregate.calls().stream().map(afterArguments::move).toList());

        List<JoinKey> sameArguments = IntStream.range(0, count)
                .mapToObj(argument -> new JoinKey(correlate.arguments().get(argument), argument, true))
                .toList();
        Plan joined = Nodes.join(JoinType.LEFT, outer, groups, Nodes.equalities(outer, groups, sameArguments), false);
        List<Expression> columns = new ArrayList<>(Plans.columns(outer));
        for (AggregateCall call : aggregate.calls()) {
            // An outer row without a group has aggregated no rows, and the count of those is 0.
            Expression result = Nodes.column(joined, columns.size() + count);
            columns.add(
                    call.function() == AggregateFunction.COUNT
                            ? Conditions.coalesce(List.of(result, new Constant(0L, call.type())))
                            : result);
        }
        return new Plan.With(
                id, "outer rows", Plan.Materialization.ALWAYS, correlate.input(), new Plan.Project(joined, columns));
    }
}
