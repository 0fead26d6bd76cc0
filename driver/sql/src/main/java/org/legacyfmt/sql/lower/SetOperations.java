package org.legacyfmt.sql.lower;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;

/** UNION, INTERSECT and EXCEPT, and VALUES, which Calcite gives as a union. */
final class SetOperations {
    private SetOperations() {}

    static Plan lower(SetOp operation, Context context) {
        List<Plan> plans = operands(operation).stream()
                .map(input -> Lowering.lower(input, context))
                .toList();
        context.parameters()
                .noteMeetingOfRows(plans.stream().map(Plans::columns).toList());
        List<Plan.Project> inputs = inCommonTypes(operation.kind.name(), plans);
        if (operation.kind == SqlKind.UNION) {
            return operation.all ? union(inputs) : Groupings.distinct(union(inputs));
        }
        JoinType type = operation.kind == SqlKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
        Plan result = inputs.get(0);
        for (Plan other : inputs.subList(1, inputs.size())) {
            result = operation.all
                    ? new PlanBuilder(match(type, numbered(result), numbered(other)))
                            .firstColumns(other.types().size())
                    : Groupings.distinct(match(type, result, other));
        }
        return result;
    }

    /** A plan as a projection, whose constants can still be read as another type. */
    static Plan.Project asProject(Plan plan) {
        return plan instanceof Plan.Project project ? project : new Plan.Project(plan, Plans.columns(plan));
    }

    /** The operands of a chain of one kind of union, found without recursion. */
    private static List<RelNode> operands(SetOp operation) {
        Deque<RelNode> operands = new ArrayDeque<>();
        RelNode first = operation;
        do {
            Lists.reverse(first.getInputs()).forEach(operands::push);
            first = operands.pop();
        } while (operation.kind == SqlKind.UNION
                && first instanceof SetOp inner
                && inner.kind == SqlKind.UNION
                && inner.all == operation.all);
        operands.push(first);
        return List.copyOf(operands);
    }

    private static List<Plan.Project> inCommonTypes(String operation, List<Plan> plans) {
        List<Plan.Project> inputs = plans.stream().map(SetOperations::asProject).toList();
        List<List<Expression>> columns = IntStream.range(
                        0, inputs.get(0).expressions().size())
                .mapToObj(column -> CommonTypes.unify(
                        operation,
                        inputs.stream()
                                .map(input -> input.expressions().get(column))
                                .toList()))
                .toList();
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> new Plan.Project(
                        inputs.get(index).input(),
                        columns.stream().map(column -> column.get(index)).toList()))
                .toList();
    }

    private static Plan union(List<Plan.Project> inputs) {
        if (!inputs.stream().allMatch(SetOperations::isConstantRow)) {
            return new Plan.Union(List.copyOf(inputs));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Plan.Project input : inputs) {
            List<@Nullable Object> row = new ArrayList<>();
            input.expressions().forEach(value -> row.add(((Constant) value).value()));
            rows.add(row);
        }
        return new Plan.Values(inputs.get(0).types(), rows);
    }

    private static boolean isConstantRow(Plan.Project plan) {
        Plan source = plan;
        while (source instanceof Plan.Project project) {
            source = project.input();
        }
        return source.equals(Plans.ONE_ROW) && plan.expressions().stream().allMatch(Constant.class::isInstance);
    }

    /** Numbers the copies of each row, so that ALL can pair them off. */
    private static Plan numbered(Plan input) {
        PlanBuilder rows = new PlanBuilder(input);
        List<Expression> outputs = new ArrayList<>(rows.columns());
        List<Integer> keys = rows.placeKeys(outputs);
        outputs.addAll(
                rows.extend(keyed -> new Plan.Window(keyed, keys, List.of(), List.of(WindowCall.Rank.ROW_NUMBER))));
        return rows.project(outputs);
    }

    private static Plan match(JoinType type, Plan left, Plan right) {
        List<Expression> columns = Plans.columns(left);
        List<Expression> tests = columns.stream()
                .map(column -> Comparisons.notDistinct(column, column.moveColumns(index -> columns.size() + index)))
                .toList();
        return Joins.of(type, left, right, Logic.and(tests));
    }
}
