package org.legacyfmt.sql.decorrelate;

import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.lower.Joins;
import org.legacyfmt.sql.lower.PlanBuilder;

/**
 * A sub-query with its references to outside pulled up out of its plan, which can then run once for all outer rows. For
 * given arguments, the sub-query's rows are the {@code outputs} of the plan's rows that satisfy the conditions.
 */
public record Decorrelated(Plan plan, List<Expression> outputs, List<Expression> conditions) {

    /** Empty if the sub-query has a shape that has to run for each outer row. */
    public static Optional<Decorrelated> of(Plan plan) {
        if (OuterRefs.usedBy(plan).isEmpty()) {
            return Optional.of(new Decorrelated(plan, Plans.columns(plan), List.of()));
        }
        if (!Plans.expressions(plan).stream().allMatch(Expression::isDeterministic)) {
            return Optional.empty();
        }
        if (plan instanceof Plan.Join join) {
            return of(join.left()).flatMap(left -> of(join.right()).flatMap(right -> left.join(join, right)));
        }
        return plan instanceof Plan.Unary unary
                ? of(unary.input()).flatMap(input -> input.under(unary))
                : Optional.empty();
    }

    /**
     * The same rows from a plan that has the outputs and then the keys as its columns, where every condition is an
     * equality on a key or a test of the arguments alone. Each outer row then meets exactly one value of the keys.
     */
    Optional<Decorrelated> keyed() {
        if (outputs.stream().anyMatch(OuterRefs::occurIn)) {
            return Optional.empty();
        }
        List<Expression> columns = new ArrayList<>(outputs);
        List<Expression> onKeys = new ArrayList<>();
        for (Expression condition : conditions) {
            if (!condition.columns().isEmpty() && !isEquality(condition)) {
                return Optional.empty();
            }
            onKeys.add(condition.mapArguments(side -> {
                if (side.columns().isEmpty()) {
                    return side;
                }
                columns.add(side);
                return new ColumnRef(columns.size() - 1, side.type());
            }));
        }
        Plan keyed = new Plan.Project(plan, columns);
        return Optional.of(new Decorrelated(keyed, Plans.columns(keyed).subList(0, outputs.size()), onKeys));
    }

    /** For a keyed sub-query: groups it by its keys as well. */
    Decorrelated grouped(Plan.Aggregate aggregate) {
        int ownKeys = aggregate.keys().size();
        List<Integer> keys = withKeys(aggregate.keys());
        Plan grouped = new Plan.Aggregate(plan, keys, aggregate.calls());
        List<Expression> columns = Plans.columns(grouped);
        return new Decorrelated(
                grouped,
                concat(columns.subList(0, ownKeys), columns.subList(keys.size(), columns.size())),
                conditions.stream()
                        .map(test -> test.moveColumns(key -> key - outputs.size() + ownKeys))
                        .toList());
    }

    private Optional<Decorrelated> under(Plan.Unary operator) {
        if (operator instanceof Plan.Project project) {
            return Optional.of(new Decorrelated(
                    plan, project.expressions().stream().map(this::overPlan).toList(), conditions));
        }
        if (operator instanceof Plan.Filter filter) {
            return Optional.of(filter(overPlan(filter.condition())));
        }
        if (operator instanceof Plan.Aggregate aggregate && !aggregate.keys().isEmpty()) {
            return keyed().map(input -> input.grouped(aggregate));
        }
        if (operator instanceof Plan.Sort sort) {
            return keyed().map(input -> new Decorrelated(
                    new Plan.Sort(input.plan, sort.keys(), Long.MAX_VALUE), input.outputs, input.conditions));
        }
        if (operator instanceof Plan.Limit limit) {
            return keyed().map(input -> input.limited(limit));
        }
        if (operator instanceof Plan.Window window) {
            return keyed().map(input ->
                    input.windowed(input.plan, window.partitionKeys(), window.orderKeys(), window.calls()));
        }
        return Optional.empty();
    }

    private Decorrelated filter(Expression condition) {
        PlanBuilder rows = new PlanBuilder(plan);
        List<Expression> pulled = new ArrayList<>(conditions);
        List<Expression> own = new ArrayList<>();
        Logic.conjuncts(condition).forEach(part -> (OuterRefs.occurIn(part) ? pulled : own).add(part));
        rows.filter(Logic.and(own));
        return new Decorrelated(rows.plan(), outputs, pulled);
    }

    private Decorrelated limited(Plan.Limit limit) {
        Decorrelated numbered = numbered();
        Expression number = last(numbered.outputs);
        Decorrelated kept = numbered.filter(Logic.and(List.of(
                Comparisons.compare(Comparison.GREATER, number, Constant.of(limit.offset())),
                Comparisons.compare(
                        Comparison.LESS_OR_EQUAL,
                        number,
                        Constant.of(LongMath.saturatedAdd(limit.offset(), limit.count()))))));
        return new Decorrelated(kept.plan, outputs, conditions);
    }

    /** Adds each row's number among those with its keys. A sort beneath becomes the window's order, which needs only the top N. */
    private Decorrelated numbered() {
        List<WindowCall> number = List.of(WindowCall.Rank.ROW_NUMBER);
        if (!(plan instanceof Plan.Project project
                && project.input() instanceof Plan.Sort sort
                && sort.limit() == Long.MAX_VALUE)) {
            return windowed(plan, List.of(), List.of(), number);
        }
        List<Expression> columns = new ArrayList<>(project.expressions());
        List<SortKey> order = new ArrayList<>();
        for (SortKey key : sort.keys()) {
            order.add(new SortKey(columns.size(), key.descending(), key.nullsFirst()));
            columns.add(Plans.columns(sort).get(key.column()));
        }
        return windowed(new Plan.Project(sort.input(), columns), List.of(), order, number);
    }

    /** The given plan starts with this one's columns. */
    private Decorrelated windowed(Plan source, List<Integer> partition, List<SortKey> order, List<WindowCall> calls) {
        PlanBuilder rows = new PlanBuilder(source);
        List<Expression> results = rows.extend(input -> new Plan.Window(input, withKeys(partition), order, calls));
        return new Decorrelated(rows.plan(), concat(outputs, results), conditions);
    }

    private Optional<Decorrelated> join(Plan.Join join, Decorrelated right) {
        int width = plan.types().size();
        UnaryOperator<List<Expression>> afterLeft = values -> values.stream()
                .map(value -> value.moveColumns(index -> width + index))
                .toList();
        Decorrelated pairs = new Decorrelated(
                Joins.of(JoinType.INNER, plan, right.plan, Constant.TRUE),
                concat(outputs, afterLeft.apply(right.outputs)),
                concat(conditions, afterLeft.apply(right.conditions)));
        Expression on = pairs.overPlan(Objects.requireNonNullElse(join.residual(), Constant.TRUE));
        if (join.type() == JoinType.INNER) {
            return Optional.of(pairs.filter(on));
        }
        boolean onlyLeftRefersOutside = OuterRefs.usedBy(join.right()).isEmpty() && !OuterRefs.occurIn(on);
        if (!onlyLeftRefersOutside || join.type() == JoinType.RIGHT || join.type() == JoinType.FULL) {
            return Optional.empty();
        }
        return Optional.of(new Decorrelated(
                Joins.of(join.type(), plan, right.plan, on),
                join.type().keepsRight() ? pairs.outputs : outputs,
                conditions));
    }

    private List<Integer> withKeys(List<Integer> columns) {
        return Stream.concat(
                        columns.stream(),
                        IntStream.range(outputs.size(), plan.types().size()).boxed())
                .toList();
    }

    private Expression overPlan(Expression overOutputs) {
        return overOutputs.mapColumns(column -> outputs.get(column.index()));
    }

    /** Whether one side is of the sub-query's columns alone, and the other of its arguments alone. */
    private static boolean isEquality(Expression condition) {
        return condition instanceof Call call
                && (call.name().equals(Comparison.EQUAL.symbol()) || call.name().equals(Comparisons.NOT_DISTINCT))
                && call.arguments().stream().allMatch(side -> side.columns().isEmpty() || !OuterRefs.occurIn(side));
    }
}
