package org.legacyfmt.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;

/** Copies one operator with other inputs or expressions. */
public final class Plans {
    /** The input of a SELECT without FROM. */
    public static final Plan ONE_ROW = new Plan.Values(List.of(), List.of(List.of()));

    private Plans() {}

    /** The same operator over other inputs of the same types. */
    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> mapping) {
        return withInputs(plan, plan.inputs().stream().map(mapping).toList());
    }

    public static Plan withInputs(Plan plan, List<Plan> inputs) {
        if (plan instanceof Plan.Unary unary) {
            return withInput(unary, inputs.get(0));
        }
        if (plan instanceof Plan.Join join) {
            return new Plan.Join(
                    join.type(), inputs.get(0), inputs.get(1), join.keys(), join.residual(), join.buildsLeft());
        }
        if (plan instanceof Plan.AsofJoin join) {
            return new Plan.AsofJoin(
                    join.keepsUnmatched(),
                    inputs.get(0),
                    inputs.get(1),
                    join.keys(),
                    join.match(),
                    join.looksBack(),
                    join.inclusive());
        }
        if (plan instanceof Plan.Recursion recursion) {
            return new Plan.Recursion(recursion.name(), inputs.get(0), inputs.get(1), recursion.distinctKeys());
        }
        return plan instanceof Plan.Union ? new Plan.Union(inputs) : plan;
    }

    /** The operator's own expressions over its inputs' columns. */
    public static List<Expression> expressions(Plan plan) {
        if (plan instanceof Plan.Filter filter) {
            return List.of(filter.condition());
        }
        if (plan instanceof Plan.Join join && join.residual() != null) {
            return List.of(join.residual());
        }
        return plan instanceof Plan.Project project ? project.expressions() : List.of();
    }

    public static Plan mapExpressions(Plan plan, UnaryOperator<Expression> mapping) {
        List<Expression> mapped = expressions(plan).stream().map(mapping).toList();
        if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(filter.input(), mapped.get(0));
        }
        if (plan instanceof Plan.Join join && !mapped.isEmpty()) {
            return new Plan.Join(join.type(), join.left(), join.right(), join.keys(), mapped.get(0), join.buildsLeft());
        }
        return plan instanceof Plan.Project project ? new Plan.Project(project.input(), mapped) : plan;
    }

    /** Whether every run gives the same rows. A {@link Plan.Correlate} hides its sub-query, so it counts as not. */
    public static boolean isDeterministic(Plan plan) {
        return !(plan instanceof Plan.Correlate)
                && expressions(plan).stream().allMatch(Expression::isDeterministic)
                && plan.inputs().stream().allMatch(Plans::isDeterministic);
    }

    /** A reference to each of the plan's columns. */
    public static List<Expression> columns(Plan plan) {
        List<DataType> types = plan.types();
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(index -> new ColumnRef(index, types.get(index)))
                .toList();
    }

    private static Plan withInput(Plan.Unary plan, Plan input) {
        if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(input, filter.condition());
        }
        if (plan instanceof Plan.Project project) {
            return new Plan.Project(input, project.expressions());
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return new Plan.Aggregate(input, aggregate.keys(), aggregate.calls());
        }
        if (plan instanceof Plan.Sort sort) {
            return new Plan.Sort(input, sort.keys(), sort.limit());
        }
        if (plan instanceof Plan.Limit limit) {
            return new Plan.Limit(input, limit.offset(), limit.count());
        }
        if (plan instanceof Plan.Window window) {
            return new Plan.Window(input, window.partitionKeys(), window.orderKeys(), window.calls());
        }
        if (plan instanceof Plan.Unnest unnest) {
            return new Plan.Unnest(input, unnest.arrays());
        }
        Plan.Correlate each = (Plan.Correlate) plan;
        return new Plan.Correlate(each.type(), input, each.arguments(), each.subQuery(), each.subQueryTypes());
    }
}
