package org.legacyfmt.sql.decorrelate;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.lower.Joins;
import org.legacyfmt.sql.lower.PlanBuilder;

/**
 * A dependent join of rows with a sub-query that refers to them. It becomes an ordinary join where the sub-query can be
 * decorrelated, and otherwise runs the sub-query for each row.
 *
 * @param arguments what the sub-query's outer references stand for, over the rows
 */
public record DependentJoin(PlanBuilder rows, List<Expression> arguments) {

    /** A larger expression becomes a column, or each projection above it could multiply its size. */
    private static final int MAX_INLINED_TERMS = 100;

    /** Gives the sub-query's columns over the joined rows; none for a semi or anti join. */
    public List<Expression> join(JoinType type, Plan subQuery) {
        return join(type, subQuery, !OuterRefs.usedBy(subQuery).isEmpty());
    }

    /** {@code isCorrelated} is said of the whole sub-query, of which this may be a part. */
    private List<Expression> join(JoinType type, Plan subQuery, boolean isCorrelated) {
        if (type.keepsRight() && hasOneRow(subQuery)) {
            return oneRow(subQuery, isCorrelated);
        }
        if (type == JoinType.INNER && subQuery instanceof Plan.Filter filter && isInline(filter.input())) {
            List<Expression> columns = join(type, filter.input(), isCorrelated);
            rows.filter(outside(filter.condition(), columns));
            return columns;
        }
        if (type == JoinType.INNER && subQuery instanceof Plan.Project project && isInline(project.input())) {
            return inline(project, join(type, project.input(), isCorrelated));
        }
        if (type == JoinType.INNER && subQuery instanceof Plan.Unnest unnest && isInline(unnest.input())) {
            List<Expression> columns = join(type, unnest.input(), isCorrelated);
            return concat(
                    columns,
                    rows.unnest(unnest.arrays().stream().map(columns::get).toList()));
        }
        return Decorrelated.of(subQuery)
                .map(decorrelated -> join(type, decorrelated))
                .orElseGet(() -> forEachRow(type, subQuery));
    }

    /** Whether a plan gives exactly one row, whatever its arguments. */
    public static boolean hasOneRow(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return hasOneRow(project.input());
        }
        return plan.equals(Plans.ONE_ROW)
                || (plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty());
    }

    /** Whether a plan only computes on one row, and so can as well compute on the outer rows. */
    private static boolean isInline(Plan plan) {
        boolean isRowByRow = plan instanceof Plan.Project || plan instanceof Plan.Filter || plan instanceof Plan.Unnest;
        return hasOneRow(plan) || (isRowByRow && isInline(plan.inputs().get(0)));
    }

    /** Computes a projection on the outer rows. A random value is drawn once for each, however often it is used. */
    private List<Expression> inline(Plan.Project project, List<Expression> inputs) {
        return outside(project.expressions(), inputs).stream()
                .map(value -> termsOf(value) <= MAX_INLINED_TERMS && value.isDeterministic()
                        ? value
                        : rows.column(rows.place(value)))
                .toList();
    }

    private static int termsOf(Expression value) {
        return 1 + value.arguments().stream().mapToInt(DependentJoin::termsOf).sum();
    }

    private List<Expression> oneRow(Plan subQuery, boolean isCorrelated) {
        if (subQuery.equals(Plans.ONE_ROW)) {
            return List.of();
        }
        // A sub-query that refers to nothing outside draws its random values once for all rows.
        if (subQuery instanceof Plan.Project project
                && (isCorrelated || project.expressions().stream().allMatch(Expression::isDeterministic))) {
            return inline(project, oneRow(project.input(), isCorrelated));
        }
        if (OuterRefs.usedBy(subQuery).isEmpty()) {
            return rows.extend(input -> Joins.of(JoinType.INNER, input, subQuery, Constant.TRUE));
        }
        Plan.Aggregate aggregate = (Plan.Aggregate) subQuery;
        Optional<Decorrelated> keyed = Decorrelated.of(aggregate.input()).flatMap(Decorrelated::keyed);
        if (keyed.isEmpty()) {
            return forEachRow(JoinType.INNER, subQuery);
        }
        // An outer row without a group has aggregated no rows, and the count of those is 0.
        List<Expression> results =
                new ArrayList<>(join(JoinType.LEFT, keyed.get().grouped(aggregate)));
        for (int i = 0; i < results.size(); i++) {
            if (aggregate.calls().get(i).function() == AggregateFunction.COUNT) {
                results.set(i, Conditions.coalesce(List.of(results.get(i), Constant.of(0))));
            }
        }
        return results;
    }

    private List<Expression> join(JoinType type, Decorrelated subQuery) {
        PlanBuilder right = new PlanBuilder(subQuery.plan());
        boolean computesOutputs = !subQuery.outputs().stream().allMatch(ColumnRef.class::isInstance);
        int matched = type == JoinType.LEFT && computesOutputs ? right.place(Constant.TRUE) : -1;
        if (!type.keepsRight() && subQuery.conditions().isEmpty()) {
            right.extend(input -> new Plan.Limit(input, 0, 1));
        }
        int width = rows.width();
        List<Expression> columns = right.columns().stream()
                .map(column -> column.moveColumns(index -> width + index))
                .toList();
        Expression on = outside(Logic.and(subQuery.conditions()), columns);
        rows.extend(input -> Joins.of(type, input, right.plan(), on));
        if (!type.keepsRight()) {
            return List.of();
        }
        return outside(subQuery.outputs(), columns).stream()
                .map(output -> matched < 0 ? output : Conditions.when(columns.get(matched), output, Constant.NULL))
                .toList();
    }

    private List<Expression> forEachRow(JoinType type, Plan subQuery) {
        List<Integer> used = OuterRefs.usedBy(subQuery).stream().boxed().toList();
        List<Integer> columns = rows.place(used.stream().map(arguments::get).toList());
        Plan renumbered = OuterRefs.replace(subQuery, outer -> new OuterRef(used.indexOf(outer.index()), outer.type()));
        return rows.extend(input -> new Plan.Correlate(type, input, columns, renumbered));
    }

    private List<Expression> outside(List<Expression> values, List<Expression> columns) {
        return values.stream().map(value -> outside(value, columns)).toList();
    }

    /** Rewrites one of the sub-query's expressions over the joined rows. Both replacements go in one pass, since either may hold the other kind. */
    private Expression outside(Expression value, List<Expression> columns) {
        if (value instanceof ColumnRef column) {
            return columns.get(column.index());
        }
        return value instanceof OuterRef outer
                ? arguments.get(outer.index())
                : Calls.fold(value.mapArguments(argument -> outside(argument, columns)));
    }
}
