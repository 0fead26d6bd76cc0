package org.legacyfmt.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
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
        return plan.map(mapping, UnaryOperator.identity());
    }

    public static Plan withInputs(Plan plan, List<Plan> inputs) {
        Iterator<Plan> next = inputs.iterator();
        return mapInputs(plan, unused -> next.next());
    }

    /** The operator's own expressions over its inputs' columns. */
    public static List<Expression> expressions(Plan plan) {
        List<Expression> found = new ArrayList<>();
        mapExpressions(plan, expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    public static Plan mapExpressions(Plan plan, UnaryOperator<Expression> mapping) {
        return plan.map(UnaryOperator.identity(), mapping);
    }

    /** Whether every run gives the same rows. */
    public static boolean isDeterministic(Plan plan) {
        return expressions(plan).stream().allMatch(Expression::isDeterministic)
                && plan.inputs().stream().allMatch(Plans::isDeterministic);
    }

    /** Visits a node and then all the nodes beneath it. */
    public static void forEachNode(Plan plan, Consumer<Plan> action) {
        action.accept(plan);
        plan.inputs().forEach(input -> forEachNode(input, action));
    }

    /** Replaces each scan of one WITH query by a plan of the same types. */
    public static Plan mapCteScans(Plan plan, int id, Function<Plan.CteScan, Plan> mapping) {
        return plan instanceof Plan.CteScan scan && scan.id() == id
                ? mapping.apply(scan)
                : mapInputs(plan, input -> mapCteScans(input, id, mapping));
    }

    public static Plan oneColumn(Plan plan, int column) {
        return new Plan.Project(plan, List.of(columns(plan).get(column)));
    }

    /** A reference to each of the plan's columns. */
    public static List<Expression> columns(Plan plan) {
        List<DataType> types = plan.types();
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(index -> new ColumnRef(index, types.get(index)))
                .toList();
    }
}
