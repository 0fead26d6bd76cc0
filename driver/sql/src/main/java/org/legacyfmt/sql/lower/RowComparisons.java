package org.legacyfmt.sql.lower;

import java.util.List;
import java.util.function.UnaryOperator;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;

/** Compares rows such as {@code (a, b) < (1, 2)} field by field, so that NULLs count as SQL says. */
public final class RowComparisons {
    private RowComparisons() {}

    public static boolean takesRows(String operator) {
        return operator.equals("in")
                || operator.startsWith("between")
                || isNullTest(operator)
                || Comparison.bySymbol(operator).isPresent();
    }

    private static Expression between(List<Expression> row, List<Expression> low, List<Expression> high) {
        return Logic.and(
                List.of(compare(Comparison.GREATER_OR_EQUAL, row, low), compare(Comparison.LESS_OR_EQUAL, row, high)));
    }

    private static boolean isNullTest(String operator) {
        return operator.equals("is null") || operator.equals("is not null");
    }

    /** Tests all fields of the first row, or compares it with each of the others. */
    public static Expression compare(String operator, List<List<Expression>> rows) {
        if (isNullTest(operator)) {
            UnaryOperator<Expression> test = operator.equals("is null") ? Conditions::isNull : Conditions::isNotNull;
            return Logic.and(rows.get(0).stream().map(test).toList());
        }
        if (operator.startsWith("between")) {
            Expression inOrder = between(rows.get(0), rows.get(1), rows.get(2));
            return operator.equals("between")
                    ? inOrder
                    : Logic.or(List.of(inOrder, between(rows.get(0), rows.get(2), rows.get(1))));
        }
        Comparison comparison = Comparison.bySymbol(operator).orElse(Comparison.EQUAL);
        return Logic.or(rows.stream()
                .skip(1)
                .map(row -> compare(comparison, rows.get(0), row))
                .toList());
    }

    public static Expression compare(Comparison comparison, List<Expression> left, List<Expression> right) {
        if (left.size() != right.size()) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, "Cannot compare " + left.size() + " column(s) with " + right.size());
        }
        if (left.size() == 1) {
            return Comparisons.compare(comparison, left.get(0), right.get(0));
        }
        Expression firstIsEqual = Comparisons.compare(Comparison.EQUAL, left.get(0), right.get(0));
        Expression rest = compare(comparison, left.subList(1, left.size()), right.subList(1, right.size()));
        return switch (comparison) {
            case EQUAL -> Logic.and(List.of(firstIsEqual, rest));
            case NOT_EQUAL -> Logic.or(List.of(Conditions.not(firstIsEqual), rest));
            default -> Conditions.when(firstIsEqual, rest, Comparisons.compare(comparison, left.get(0), right.get(0)));
        };
    }
}
