package org.legacyfmt.sql.optimise;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;

/** Moves expressions from one set of columns to another. */
final class Expressions {
    private Expressions() {}

    static BitSet range(int from, int to) {
        BitSet columns = new BitSet();
        columns.set(from, to);
        return columns;
    }

    static BitSet setOf(Collection<Integer> positions) {
        BitSet columns = new BitSet();
        positions.forEach(columns::set);
        return columns;
    }

    static boolean contains(BitSet whole, BitSet part) {
        return part.stream().allMatch(whole::get);
    }

    static boolean readsOnly(Expression expression, BitSet columns) {
        return expression instanceof ColumnRef column
                ? columns.get(column.index())
                : expression.arguments().stream().allMatch(argument -> readsOnly(argument, columns));
    }

    static Optional<Comparison> comparison(Expression expression) {
        return expression instanceof Call call ? Comparison.bySymbol(call.name()) : Optional.empty();
    }

    /** Whether it is {@code =} or IS NOT DISTINCT FROM. */
    static boolean isEquality(Expression expression) {
        return expression.isCallOf(Comparison.EQUAL.symbol()) || expression.isCallOf(Comparisons.NOT_DISTINCT);
    }

    static Expression shift(Expression expression, int distance) {
        return distance == 0 ? expression : expression.moveColumns(column -> column + distance);
    }

    static List<Expression> shift(List<Expression> expressions, int distance) {
        return expressions.stream().map(each -> shift(each, distance)).toList();
    }

    /** Puts each column's definition in its place. */
    static List<Expression> inline(List<Expression> expressions, List<Expression> definitions) {
        return expressions.stream()
                .map(each -> each.mapColumns(column -> definitions.get(column.index())))
                .toList();
    }

    /** Whether inlining would copy no computation. */
    static boolean inlinesOnce(List<Expression> expressions, List<Expression> definitions) {
        int[] uses = new int[definitions.size()];
        expressions.forEach(each -> countUses(each, uses));
        return IntStream.range(0, uses.length).allMatch(i -> uses[i] <= 1 || isTrivial(definitions.get(i)));
    }

    static boolean isTrivial(Expression expression) {
        return expression instanceof ColumnRef || expression instanceof Constant;
    }

    /** The expression with the given parts replaced; empty if it reads a column outside those parts. */
    static Optional<Expression> restate(Expression expression, Map<Expression, Expression> replacements) {
        return isMadeOf(expression, replacements.keySet())
                ? Optional.of(replace(expression, replacements))
                : Optional.empty();
    }

    /** Whether it cannot tell equal values apart, such as the two zeros, or one number in two types. */
    static boolean onlyCompares(Expression condition, Expression subject) {
        if (condition instanceof Logic || condition.isCallOf(Conditions.NOT)) {
            return condition.arguments().stream().allMatch(operand -> onlyCompares(operand, subject));
        }
        boolean compares = comparison(condition).isPresent()
                || isEquality(condition)
                || condition.isCallOf(Comparisons.IN)
                || condition.isCallOf(Conditions.IS_NULL);
        return condition.arguments().stream()
                .allMatch(operand -> (compares && operand.equals(subject))
                        || !operand.columns().intersects(subject.columns()));
    }

    private static boolean isMadeOf(Expression expression, Set<Expression> parts) {
        return parts.contains(expression)
                || (!(expression instanceof ColumnRef)
                        && expression.arguments().stream().allMatch(argument -> isMadeOf(argument, parts)));
    }

    private static Expression replace(Expression expression, Map<Expression, Expression> replacements) {
        Expression replacement = replacements.get(expression);
        return replacement != null ? replacement : expression.mapArguments(each -> replace(each, replacements));
    }

    private static void countUses(Expression expression, int[] uses) {
        if (expression instanceof ColumnRef column) {
            uses[column.index()]++;
        }
        expression.arguments().forEach(argument -> countUses(argument, uses));
    }
}
