package org.legacyfmt.sql.optimise;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;

/** Small pieces for building plans. */
final class Nodes {
    private Nodes() {}

    static Plan withInput(Plan.Unary plan, Plan input) {
        return Plans.withInputs(plan, List.of(input));
    }

    static Plan asofJoin(Plan.AsofJoin like, boolean keepsUnmatched, Plan left, Plan right) {
        return new Plan.AsofJoin(
                keepsUnmatched,
                left,
                right,
                like.keys(),
                like.match(),
                like.looksBack(),
                like.inclusive(),
                like.residual(),
                like.buildsLeft());
    }

    /** A join whose keys are still among its conditions. */
    static Plan.Join join(JoinType type, Plan left, Plan right, List<Expression> conjuncts, boolean buildsLeft) {
        return new Plan.Join(
                type, left, right, List.of(), conjuncts.isEmpty() ? null : Logic.and(conjuncts), buildsLeft);
    }

    /** All that a pair of rows must satisfy, over the left and then the right columns. */
    static List<Expression> conditions(Plan.Join join) {
        List<Expression> conditions = equalities(join.left(), join.right(), join.keys());
        if (join.residual() != null) {
            conditions.addAll(Logic.conjuncts(join.residual()));
        }
        return conditions;
    }

    static List<Expression> equalities(Plan left, Plan right, List<JoinKey> keys) {
        List<Expression> equalities = new ArrayList<>();
        for (JoinKey key : keys) {
            Expression first = column(left, key.left());
            Expression second = Expressions.shift(column(right, key.right()), width(left));
            equalities.add(
                    key.nullsMatch()
                            ? Comparisons.notDistinct(first, second)
                            : Comparisons.compare(Comparison.EQUAL, first, second));
        }
        return equalities;
    }

    /** Whether a left row can be in the result without a match. */
    static boolean preservesLeft(JoinType type) {
        return type == JoinType.LEFT || type == JoinType.FULL || type == JoinType.ANTI;
    }

    static boolean preservesRight(JoinType type) {
        return type == JoinType.RIGHT || type == JoinType.FULL;
    }

    /** One filter, which tests these conjuncts after any that the input tests. */
    static Plan filter(Plan input, List<Expression> conjuncts) {
        if (conjuncts.isEmpty() || isEmpty(input)) {
            return input;
        }
        return input instanceof Plan.Filter below
                ? filter(below.input(), concat(Logic.conjuncts(below.condition()), conjuncts))
                : new Plan.Filter(input, Logic.and(conjuncts));
    }

    /** A projection, merged with one beneath it unless that would compute something twice. */
    static Plan project(Plan input, List<Expression> expressions) {
        if (input instanceof Plan.Project below && Expressions.inlinesOnce(expressions, below.expressions())) {
            return project(below.input(), Expressions.inline(expressions, below.expressions()));
        }
        return expressions.equals(Plans.columns(input)) ? input : new Plan.Project(input, expressions);
    }

    static Plan empty(List<DataType> types) {
        return new Plan.Values(types, List.of());
    }

    static boolean isEmpty(Plan plan) {
        return plan instanceof Plan.Values values && values.rows().isEmpty();
    }

    static int width(Plan plan) {
        return plan.types().size();
    }

    static Expression column(Plan plan, int index) {
        return new ColumnRef(index, plan.types().get(index));
    }

    static List<Expression> columnsFrom(List<DataType> types, int first) {
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(index -> new ColumnRef(first + index, types.get(index)))
                .toList();
    }

    static List<Expression> pick(Plan plan, List<Integer> indexes) {
        List<Expression> all = Plans.columns(plan);
        return indexes.stream().map(all::get).toList();
    }
}
