package org.legacyfmt.plan;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.LIKE_TEST;
import static org.legacyfmt.expression.Trait.PREFIX_TEST;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;

/** Works out, column by column, a set of values outside which a condition cannot hold. */
public final class Hints {
    private static final CharMatcher SPECIAL_IN_PATTERN = CharMatcher.anyOf("%_\\");

    private Hints() {}

    /** By position. A column that may hold anything is left out. */
    public static Map<Integer, ColumnFilter> of(Expression condition) {
        if (condition instanceof Logic logic) {
            return combine(logic.isAnd(), logic.arguments());
        }
        boolean isNegated = condition.isCallOf(Conditions.NOT);
        Expression test = isNegated ? condition.arguments().get(0) : condition;
        if (test instanceof ColumnRef flag) {
            return Map.of(flag.index(), ColumnFilter.anyOf(List.of(!isNegated)));
        }
        if (test.isCallOf(Conditions.IS_NULL) && test.arguments().get(0) instanceof ColumnRef column) {
            return Map.of(column.index(), isNegated ? ColumnFilter.NOT_NULL : ColumnFilter.ONLY_NULL);
        }
        return !isNegated && test instanceof Call call && call.arguments().size() == 2 ? ofCall(call) : Map.of();
    }

    /** Halving keeps the thousands of operands that tools send from taking quadratic time. */
    private static Map<Integer, ColumnFilter> combine(boolean isAnd, List<Expression> operands) {
        int half = operands.size() / 2;
        if (half == 0) {
            return of(operands.get(0));
        }
        Map<Integer, ColumnFilter> hints = new HashMap<>(combine(isAnd, operands.subList(0, half)));
        Map<Integer, ColumnFilter> others = combine(isAnd, operands.subList(half, operands.size()));
        if (isAnd) {
            others.forEach((column, filter) -> hints.merge(column, filter, ColumnFilter::and));
        } else {
            hints.keySet().retainAll(others.keySet());
            hints.replaceAll((column, filter) -> filter.or(requireNonNull(others.get(column))));
        }
        return hints;
    }

    private static Map<Integer, ColumnFilter> ofCall(Call call) {
        boolean isSwapped = call.arguments().get(0) instanceof Constant;
        Optional<Subject> found = Subject.of(call.arguments().get(isSwapped ? 1 : 0));
        Object value = call.arguments().get(isSwapped ? 0 : 1) instanceof Constant constant ? constant.value() : null;
        if (found.isEmpty() || value == null) {
            return Map.of();
        }
        Subject subject = found.get();
        Optional<Comparison> operator = call.isCallOf(Comparisons.NOT_DISTINCT)
                ? Optional.of(Comparison.EQUAL)
                : Comparison.bySymbol(call.name());
        if (operator.isPresent()) {
            return Map.of(
                    subject.column(), subject.where(isSwapped ? operator.get().swapped() : operator.get(), value));
        }
        if (call.name().equals(Comparisons.IN) && value instanceof List<?> members) {
            return Map.of(subject.column(), subject.whereIn(members));
        }
        String prefix = !isSwapped && subject.isPlainText() ? requiredPrefix(call, value) : "";
        return prefix.isEmpty() ? Map.of() : Map.of(subject.column(), startingWith(prefix));
    }

    private static String requiredPrefix(Call call, Object operand) {
        if (!(operand instanceof String text) || call.arguments().get(1).type().collation() != null) {
            return "";
        }
        if (call.has(LIKE_TEST)) {
            int end = SPECIAL_IN_PATTERN.indexIn(text);
            return end < 0 ? text : text.substring(0, end);
        }
        return call.has(PREFIX_TEST) ? text : "";
    }

    private static ColumnFilter startingWith(String prefix) {
        int last = prefix.length() - 1;
        char next = (char) (prefix.charAt(last) + 1);
        ColumnFilter from = ColumnFilter.above(prefix, true);
        return next > 0 && next < Character.MIN_SURROGATE
                ? from.and(ColumnFilter.below(prefix.substring(0, last) + next, false))
                : from;
    }
}
