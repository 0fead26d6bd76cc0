package org.legacyfmt.sql.decorrelate;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.aggregate.Accumulation;
import org.legacyfmt.sql.aggregate.Aggregates;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.RowComparisons;

/** One scalar, EXISTS, IN, ANY or ALL sub-query. Each becomes a semi or anti join, or aggregates of its rows. */
public final class SubqueryPlanner {
    private static final Constant ZERO = Constant.of(0);

    private final SubqueryKind kind;
    private final Comparison comparison;
    private final PlanBuilder outer;
    private final DependentJoin dependentJoin;
    private final Plan plan;
    /** The values to compare with its rows, as the outer query and as the sub-query sees them. */
    private final List<Expression> compared;

    private final List<Expression> comparedInside;

    /** The arguments are what the plan's outer references stand for, and the last of them the values to compare. */
    public SubqueryPlanner(
            SubqueryKind kind,
            Comparison comparison,
            Plan plan,
            List<Expression> arguments,
            int comparedValues,
            PlanBuilder outer) {
        int first = arguments.size() - comparedValues;
        this.kind = kind;
        this.comparison = comparison;
        this.plan = plan;
        this.outer = outer;
        this.dependentJoin = new DependentJoin(outer, arguments);
        this.compared = arguments.subList(first, arguments.size());
        this.comparedInside = IntStream.range(first, arguments.size())
                .mapToObj(index -> arguments.get(index) instanceof Constant
                        ? arguments.get(index)
                        : new OuterRef(index, arguments.get(index).type()))
                .toList();
    }

    /** Keeps the outer rows for which it is true, or false if negated, and gives them. */
    public PlanBuilder filter(boolean isNegated) {
        boolean isEquality = comparison() == Comparison.EQUAL;
        if (kind == SubqueryKind.EXISTS && !DependentJoin.hasOneRow(plan)) {
            dependentJoin.join(isNegated ? JoinType.ANTI : JoinType.SEMI, anyRow(plan));
        } else if (!compared.isEmpty() && isEquality && isNegated == (kind == SubqueryKind.ALL)) {
            dependentJoin.join(JoinType.SEMI, where(UnaryOperator.identity()));
        } else if (compared.size() == 1 && isEquality) {
            outer.filter(Conditions.not(isUnknownWithoutMatch()));
            dependentJoin.join(JoinType.ANTI, where(UnaryOperator.identity()));
        } else {
            outer.filter(isNegated ? Conditions.not(value()) : Conditions.of(value()));
        }
        return outer;
    }

    public Expression value() {
        return switch (kind) {
            case SCALAR ->
                DependentJoin.hasOneRow(plan)
                        ? dependentJoin.join(JoinType.INNER, plan).get(0)
                        : onlyValue();
            case ARRAY -> array();
            case EXISTS -> exists(anyRow(plan));
            case ANY -> any();
            case ALL -> Conditions.not(any());
        };
    }

    /** ALL holds unless ANY of the opposite does. */
    private Comparison comparison() {
        return kind == SubqueryKind.ALL ? comparison.negated() : comparison;
    }

    /** The error comes where the value is used: a join also finds groups that no outer row asks for. */
    private Expression onlyValue() {
        List<Expression> results =
                aggregate(plan, (rows, all) -> List.of(all.count(), all.pick(AggregateFunction.FIRST, rows.column(0))));
        Calls.LongLoop allAreSingle = (counts, result, size) -> {
            long signs = 0;
            for (int row = 0; row < size; row++) {
                signs |= 1 - counts[0][row];
                result[row] = 1;
            }
            return signs >= 0;
        };
        Expression isSingle =
                Calls.longs("AT_MOST_ONE_ROW", DataType.BOOLEAN, results.subList(0, 1), allAreSingle, values -> {
                    if ((Long) values[0] > 1) {
                        throw new QueryException(
                                SqlState.TOO_MANY_ROWS, "A sub-query that stands for one value gave more than one row");
                    }
                    return true;
                });
        return Conditions.when(isSingle, results.get(1), Constant.NULL);
    }

    private Expression array() {
        DataType type = DataType.array(plan.types().get(0));
        List<Expression> all =
                aggregate(plan, (rows, each) -> List.of(each.call(AggregateFunction.ARRAY_AGG, type, rows.column(0))));
        return Conditions.coalesce(List.of(all.get(0), new Constant(List.of(), type)));
    }

    private Expression exists(Plan rows) {
        Plan enough = Decorrelated.of(rows)
                        .flatMap(Decorrelated::keyed)
                        .filter(keyed -> !keyed.conditions().isEmpty())
                        .isPresent()
                ? rows
                : new Plan.Limit(rows, 0, 1);
        return isPositive(
                aggregate(enough, (input, all) -> List.of(all.count())).get(0));
    }

    private Expression any() {
        if (compared.size() > 1) {
            Expression found = exists(anyRow(where(UnaryOperator.identity())));
            return truth(found, unknownForRows(found));
        }
        Expression isUnknown = isUnknownWithoutMatch();
        return truth(
                comparison() == Comparison.EQUAL ? exists(anyRow(where(UnaryOperator.identity()))) : beatsAnExtreme(),
                isUnknown);
    }

    /** For one value: whether it, or some row that it is compared with, is NULL. */
    private Expression isUnknownWithoutMatch() {
        List<Expression> counts = aggregate(plan, (rows, all) -> List.of(all.count(), all.count(rows.column(0))));
        Expression hasNull = Comparisons.compare(Comparison.GREATER, counts.get(0), counts.get(1));
        return Logic.or(
                List.of(hasNull, Logic.and(List.of(isPositive(counts.get(0)), Conditions.isNull(compared.get(0))))));
    }

    /** An inequality holds for some value if it holds for the least or the greatest. */
    private Expression beatsAnExtreme() {
        Expression column = Plans.columns(plan).get(0);
        Expression candidate = Comparisons.keys(column, comparedInside.get(0)).get(0);
        Expression value = Comparisons.keys(column, compared.get(0)).get(1);
        List<Expression> extremes = aggregate(
                plan,
                (rows, all) ->
                        List.of(Aggregates.extreme(all, candidate, false), Aggregates.extreme(all, candidate, true)));
        return Logic.or(extremes.stream()
                .map(extreme -> Comparisons.compare(comparison(), value, extreme))
                .toList());
    }

    /**
     * Whether comparing with some row gives NULL. No join finds that, so the sub-query runs for each outer row; but its
     * first test spares it the work unless a NULL is in play.
     */
    private Expression unknownForRows(Expression found) {
        Expression withNulls = aggregate(
                        plan,
                        (rows, all) ->
                                List.of(all.where(anyNull(rows.columns())).count()))
                .get(0);
        Expression mayBeUnknown =
                Logic.and(List.of(Conditions.not(found), Logic.or(List.of(anyNull(compared), isPositive(withNulls)))));
        List<Expression> arguments = concat(dependentJoin.arguments(), List.of(mayBeUnknown));
        Plan guarded = new Plan.Filter(where(Conditions::isNull), new OuterRef(arguments.size() - 1, DataType.BOOLEAN));
        Plan count = new Plan.Aggregate(
                new Plan.Limit(guarded, 0, 1),
                List.of(),
                List.of(AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of())));
        return isPositive(
                new DependentJoin(outer, arguments).join(JoinType.INNER, count).get(0));
    }

    /** The rows whose comparison with the outer values passes a test. */
    private Plan where(UnaryOperator<Expression> test) {
        return new Plan.Filter(
                plan, test.apply(RowComparisons.compare(comparison(), comparedInside, Plans.columns(plan))));
    }

    private List<Expression> aggregate(Plan input, BiFunction<PlanBuilder, Accumulation, List<Expression>> results) {
        PlanBuilder rows = new PlanBuilder(input);
        List<AggregateCall> calls = new ArrayList<>();
        List<Expression> outputs = results.apply(rows, Accumulation.of(rows, calls));
        return dependentJoin.join(
                JoinType.INNER, new Plan.Project(new Plan.Aggregate(rows.plan(), List.of(), calls), outputs));
    }

    /** A plan without columns that has a row if this one has. */
    private static Plan anyRow(Plan plan) {
        boolean keepsSomeRow = plan instanceof Plan.Project
                || plan instanceof Plan.Sort
                || (plan instanceof Plan.Limit limit && limit.offset() == 0 && limit.count() > 0);
        return keepsSomeRow ? anyRow(plan.inputs().get(0)) : new Plan.Project(plan, List.of());
    }

    private static Expression truth(Expression isTrue, Expression isUnknown) {
        return Conditions.choose(List.of(isTrue, Constant.TRUE, isUnknown, Constant.NULL, Constant.FALSE));
    }

    private static Expression anyNull(List<Expression> values) {
        return Logic.or(values.stream().map(Conditions::isNull).toList());
    }

    private static Expression isPositive(Expression count) {
        return Comparisons.compare(Comparison.GREATER, count, ZERO);
    }
}
