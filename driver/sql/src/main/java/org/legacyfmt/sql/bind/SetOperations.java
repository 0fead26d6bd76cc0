package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.aggregate.Groupings;
import org.legacyfmt.sql.lower.Joins;
import org.legacyfmt.sql.lower.PlanBuilder;

/** Plans UNION, INTERSECT, EXCEPT and VALUES. */
final class SetOperations {
    private SetOperations() {}

    /** A plan as a projection, whose text constants can still be read as another type. */
    static Plan.Project asProject(Plan plan) {
        return plan instanceof Plan.Project project ? project : new Plan.Project(plan, Plans.columns(plan));
    }

    static List<Plan.Project> inCommonTypes(String operation, List<Plan> plans) {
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

    static Plan union(List<Plan.Project> inputs) {
        if (!inputs.stream()
                .allMatch(input ->
                        isOneRow(input) && input.expressions().stream().allMatch(Constant.class::isInstance))) {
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

    /** Correlated rows become the elements of arrays, since an UNNEST can run on the outer rows without a join. */
    static Plan values(List<Plan.Project> rows) {
        if (rows.size() == 1) {
            return rows.get(0);
        }
        if (!rows.stream().allMatch(row -> row.input().equals(Plans.ONE_ROW))
                || rows.stream().allMatch(row -> OuterRefs.usedBy(row).isEmpty())) {
            return union(rows);
        }
        PlanBuilder oneRow = new PlanBuilder(Plans.ONE_ROW);
        int width = rows.get(0).expressions().size();
        List<Expression> arrays = IntStream.range(0, width)
                .mapToObj(column -> Functions.call(
                        "array",
                        rows.stream().map(row -> row.expressions().get(column)).toList(),
                        Instant.EPOCH))
                .toList();
        return oneRow.project(oneRow.unnest(arrays).subList(0, width));
    }

    /** INTERSECT as a semi join, or EXCEPT as an anti join. With ALL, the copies of a row are numbered and so pair off. */
    static Plan match(JoinType type, boolean all, Plan left, Plan right) {
        return all
                ? new PlanBuilder(joinOnAll(type, numbered(left), numbered(right)))
                        .firstColumns(left.types().size())
                : Groupings.distinct(joinOnAll(type, left, right));
    }

    private static boolean isOneRow(Plan plan) {
        return plan instanceof Plan.Project project ? isOneRow(project.input()) : plan.equals(Plans.ONE_ROW);
    }

    private static Plan numbered(Plan input) {
        PlanBuilder rows = new PlanBuilder(input);
        List<Expression> columns = rows.columns();
        return rows.project(concat(columns, List.of(rows.number(WindowCall.Rank.ROW_NUMBER, columns, List.of()))));
    }

    private static Plan joinOnAll(JoinType type, Plan left, Plan right) {
        List<Expression> columns = Plans.columns(left);
        List<Expression> tests = columns.stream()
                .map(column -> Comparisons.notDistinct(column, column.moveColumns(index -> columns.size() + index)))
                .toList();
        return Joins.of(type, left, right, Logic.and(tests));
    }
}
