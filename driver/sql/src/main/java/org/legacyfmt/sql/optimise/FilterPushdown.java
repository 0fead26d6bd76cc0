package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Moves conditions toward the scans, and replaces what can give no rows by empty values. */
final class FilterPushdown {
    /** A condition is not moved through a projection that would make it more work than this, as both would do it. */
    private static final int MAX_REPEATED_EFFORT = 40;

    private FilterPushdown() {}

    static Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    /** The rows of the plan that pass the conditions. */
    static Plan push(Plan plan, List<Expression> conditions) {
        List<Expression> conjuncts = Conjuncts.normalise(conditions);
        if (Conjuncts.isFalse(conjuncts) || (plan instanceof Plan.Limit limit && limit.count() == 0)) {
            return Nodes.empty(plan.types());
        }
        if (plan instanceof Plan.Filter filter) {
            return push(filter.input(), concat(List.of(filter.condition()), conjuncts));
        }
        if (plan instanceof Plan.Join join) {
            return JoinPushdown.push(join, conjuncts);
        }
        if (plan instanceof Plan.AsofJoin join) {
            return JoinPushdown.push(join, conjuncts);
        }
        if (plan instanceof Plan.Union union) {
            return pushIntoUnion(union, conjuncts);
        }
        return plan instanceof Plan.Unary unary
                ? pushThrough(unary, conjuncts)
                : Nodes.filter(Plans.mapInputs(plan, FilterPushdown::apply), conjuncts);
    }

    private static Plan pushIntoUnion(Plan.Union union, List<Expression> conjuncts) {
        List<Plan> inputs = union.inputs().stream()
                .map(input -> push(input, conjuncts))
                .flatMap(input -> input instanceof Plan.Union nested ? nested.inputs().stream() : Stream.of(input))
                .filter(input -> !Nodes.isEmpty(input))
                .toList();
        return inputs.isEmpty()
                ? Nodes.empty(union.types())
                : inputs.size() == 1 ? inputs.get(0) : new Plan.Union(inputs);
    }

    private static Plan pushThrough(Plan.Unary plan, List<Expression> conjuncts) {
        Conjuncts.Split split = Conjuncts.split(conjuncts, movableThrough(plan), dropsRows(plan));
        Plan input = push(plan.input(), beneath(plan, split.below()));
        boolean alwaysGivesRow =
                plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty();
        return Nodes.isEmpty(input) && !alwaysGivesRow
                ? Nodes.empty(plan.types())
                : Nodes.filter(Nodes.withInput(plan, input), split.above());
    }

    private static Predicate<Expression> movableThrough(Plan.Unary plan) {
        if (plan instanceof Plan.Project project) {
            return condition -> condition.columns().stream()
                            .allMatch(
                                    column -> project.expressions().get(column).isDeterministic())
                    && repeatedEffort(condition, project.expressions()) <= MAX_REPEATED_EFFORT;
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate.keys().isEmpty()
                    ? condition -> false
                    : decidedByKeys(plan, Expressions.range(0, aggregate.keys().size()));
        }
        if (plan instanceof Plan.Window window) {
            return decidedByKeys(plan, Expressions.setOf(window.partitionKeys()));
        }
        if (plan instanceof Plan.Limit || (plan instanceof Plan.Sort sort && sort.limit() != Long.MAX_VALUE)) {
            return condition -> false;
        }
        BitSet passedOn = Expressions.range(0, Nodes.width(plan.input()));
        return condition -> Expressions.readsOnly(condition, passedOn);
    }

    /** Whether a condition says the same of all rows with equal keys. 0.0 and -0.0 are equal, but not alike. */
    private static Predicate<Expression> decidedByKeys(Plan plan, BitSet keys) {
        List<Expression> floating = Nodes.pick(plan, keys.stream().boxed().toList()).stream()
                .filter(key -> key.type().kind().isFloating())
                .toList();
        return condition -> Expressions.readsOnly(condition, keys)
                && floating.stream().allMatch(key -> Expressions.onlyCompares(condition, key));
    }

    private static int repeatedEffort(Expression condition, List<Expression> definitions) {
        return condition instanceof ColumnRef column
                ? Traits.effort(definitions.get(column.index()))
                : condition.arguments().stream()
                        .mapToInt(argument -> repeatedEffort(argument, definitions))
                        .sum();
    }

    private static boolean dropsRows(Plan.Unary plan) {
        return plan instanceof Plan.Unnest
                || (plan instanceof Plan.Correlate correlate && correlate.type() != JoinType.LEFT);
    }

    /** The conditions over the input's columns. */
    private static List<Expression> beneath(Plan.Unary plan, List<Expression> conditions) {
        if (plan instanceof Plan.Project project) {
            return Expressions.inline(conditions, project.expressions());
        }
        return plan instanceof Plan.Aggregate aggregate
                ? Expressions.inline(conditions, Nodes.pick(aggregate.input(), aggregate.keys()))
                : conditions;
    }
}
