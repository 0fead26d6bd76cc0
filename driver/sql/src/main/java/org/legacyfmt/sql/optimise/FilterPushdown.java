package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.PlanVisitor;
import org.legacyfmt.plan.Plans;

/** Moves conditions toward the scans, and replaces what can give no rows by empty values. */
final class FilterPushdown implements PlanVisitor<Plan> {
    /** A condition is not moved through a projection that would make it more work than this, as both would do it. */
    private static final int MAX_REPEATED_EFFORT = 40;

    /** Keeps the filter of a WITH query from doubling at each link of a chain of them. */
    private static final int MAX_CTE_FILTER_NODES = 400;

    private final List<Expression> conjuncts;

    private FilterPushdown(List<Expression> conjuncts) {
        this.conjuncts = conjuncts;
    }

    static Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    /** The rows of the plan that pass the conditions. */
    static Plan push(Plan plan, List<Expression> conditions) {
        List<Expression> conjuncts = Conjuncts.normalise(conditions);
        return Conjuncts.isFalse(conjuncts) ? Nodes.empty(plan.types()) : plan.accept(new FilterPushdown(conjuncts));
    }

    @Override
    public Plan visitScan(Plan.Scan scan) {
        return stop(scan);
    }

    @Override
    public Plan visitValues(Plan.Values values) {
        return stop(values);
    }

    @Override
    public Plan visitFilter(Plan.Filter filter) {
        return push(filter.input(), concat(List.of(filter.condition()), conjuncts));
    }

    @Override
    public Plan visitProject(Plan.Project project) {
        List<Expression> definitions = project.expressions();
        Predicate<Expression> movable = condition -> condition.columns().stream()
                        .allMatch(column -> definitions.get(column).isDeterministic())
                && repeatedEffort(condition, definitions) <= MAX_REPEATED_EFFORT;
        return through(project, movable, false, below -> Expressions.inline(below, definitions));
    }

    @Override
    public Plan visitAggregate(Plan.Aggregate aggregate) {
        return aggregate.keys().isEmpty()
                ? stop(aggregate)
                : throughGroups(
                        aggregate,
                        aggregate.keys(),
                        Expressions.range(0, aggregate.keys().size()));
    }

    @Override
    public Plan visitGroupingSets(Plan.GroupingSets sets) {
        if (sets.sets().contains(List.<Integer>of())) {
            return stop(sets);
        }
        BitSet inEverySet = Expressions.range(0, sets.keys().size());
        sets.sets().forEach(set -> inEverySet.and(Expressions.setOf(set)));
        return throughGroups(sets, sets.keys(), inEverySet);
    }

    @Override
    public Plan visitJoin(Plan.Join join) {
        return JoinPushdown.push(join, conjuncts);
    }

    @Override
    public Plan visitAsofJoin(Plan.AsofJoin join) {
        return JoinPushdown.push(join, conjuncts);
    }

    @Override
    public Plan visitCorrelate(Plan.Correlate correlate) {
        return through(correlate, readsInput(correlate.input()), correlate.type() != JoinType.LEFT, below -> below);
    }

    @Override
    public Plan visitSort(Plan.Sort sort) {
        return through(sort, condition -> sort.limit() == Long.MAX_VALUE, false, below -> below);
    }

    @Override
    public Plan visitLimit(Plan.Limit limit) {
        return limit.count() == 0
                ? Nodes.empty(limit.types())
                : through(limit, condition -> false, false, below -> below);
    }

    @Override
    public Plan visitWindow(Plan.Window window) {
        return through(
                RankLimits.apply(window, conjuncts),
                decidedByKeys(window, Expressions.setOf(window.partitionKeys())),
                false,
                below -> below);
    }

    @Override
    public Plan visitUnion(Plan.Union union) {
        List<Plan> inputs = union.inputs().stream()
                .map(input -> push(input, conjuncts))
                .flatMap(input -> input instanceof Plan.Union nested ? nested.inputs().stream() : Stream.of(input))
                .filter(input -> !Nodes.isEmpty(input))
                .toList();
        return inputs.isEmpty()
                ? Nodes.empty(union.types())
                : inputs.size() == 1 ? inputs.get(0) : new Plan.Union(inputs);
    }

    @Override
    public Plan visitUnnest(Plan.Unnest unnest) {
        return UnnestPushdown.apply(unnest, conjuncts)
                .map(moved -> push(moved, conjuncts))
                .orElseGet(() -> through(unnest, readsInput(unnest.input()), true, below -> below));
    }

    @Override
    public Plan visitRecursion(Plan.Recursion recursion) {
        return stop(recursion);
    }

    @Override
    public Plan visitWorkTable(Plan.WorkTable table) {
        return stop(table);
    }

    @Override
    public Plan visitWith(Plan.With with) {
        Plan body = push(with.body(), conjuncts);
        List<Expression> wanted = new ArrayList<>();
        collectWanted(body, with.id(), wanted);
        if (wanted.isEmpty()) {
            return body;
        }
        Expression anyWanted = Logic.or(wanted.stream().distinct().toList());
        return Plans.withInputs(
                with,
                List.of(
                        push(with.query(), nodes(anyWanted) > MAX_CTE_FILTER_NODES ? List.of() : List.of(anyWanted)),
                        body));
    }

    @Override
    public Plan visitCteScan(Plan.CteScan scan) {
        return stop(scan);
    }

    /** Leaves the conditions above a node. */
    private Plan stop(Plan plan) {
        return Nodes.filter(Plans.mapInputs(plan, FilterPushdown::apply), conjuncts);
    }

    /**
     * Moves what it can into the first input of a node that gives no rows if that input has none.
     *
     * @param restate turns conditions on the node's columns into conditions on the input's
     */
    private Plan through(
            Plan plan, Predicate<Expression> movable, boolean dropsRows, UnaryOperator<List<Expression>> restate) {
        Conjuncts.Split split = Conjuncts.split(conjuncts, movable, dropsRows);
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(inputs.isEmpty() ? push(input, restate.apply(split.below())) : apply(input));
        }
        return Nodes.isEmpty(inputs.get(0))
                ? Nodes.empty(plan.types())
                : Nodes.filter(Plans.withInputs(plan, inputs), split.above());
    }

    private Plan throughGroups(Plan.Unary groups, List<Integer> keys, BitSet usable) {
        return through(
                groups,
                decidedByKeys(groups, usable),
                false,
                below -> Expressions.inline(below, Nodes.pick(groups.input(), keys)));
    }

    /** For each scan of a WITH query, adds a harmless condition on the query's columns that its wanted rows pass. */
    private static void collectWanted(Plan plan, int cte, List<Expression> wanted) {
        if (plan instanceof Plan.Filter filter && filter.input() instanceof Plan.CteScan scan && scan.id() == cte) {
            wanted.add(Conjuncts.implied(filter.condition(), condition -> !OuterRefs.occurIn(condition))
                    .moveColumns(scan.columns()::get));
        } else if (plan instanceof Plan.CteScan scan && scan.id() == cte) {
            wanted.add(Constant.TRUE);
        } else {
            plan.inputs().forEach(input -> collectWanted(input, cte, wanted));
        }
    }

    private static int nodes(Expression expression) {
        return 1
                + expression.arguments().stream()
                        .mapToInt(FilterPushdown::nodes)
                        .sum();
    }

    private static Predicate<Expression> readsInput(Plan input) {
        BitSet passedOn = Expressions.range(0, Nodes.width(input));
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
}
