package org.legacyfmt.sql.bind;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.JsonSyntax;

/**
 * Regroups a chain of terms. The parser ranks {@code a ^ '||' ^ b}, which stands in for {@code a || b} and the like, with
 * addition, but {@code 'n' || 1 + 2} adds first.
 */
record Terms(ExpressionBinder expressions) {
    private static final ImmutableSet<SqlKind> TERMS = ImmutableSet.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.BITXOR);
    private static final ImmutableSet<String> JSON_PATHS = ImmutableSet.of("->", "->>", "#>", "#>>");

    BoundExpression bind(SqlCall last) {
        Deque<SqlCall> steps = new ArrayDeque<>(List.of(last));
        while (continuesChain(steps.element().operand(0))) {
            steps.push(steps.element().operand(0));
        }
        BoundExpression result = sum(steps.element().operand(0), steps);
        while (!steps.isEmpty()) {
            String operator = nextOperator(steps);
            BoundExpression right = operand(steps);
            // PostgreSQL would join the texts first, and then fail to read a path from text.
            while (operator.equals("||")
                    && !isJson(result)
                    && !steps.isEmpty()
                    && JSON_PATHS.contains(nextOperator(steps))) {
                right = apply(nextOperator(steps), right, operand(steps));
            }
            result = apply(operator, result, right);
        }
        return result;
    }

    /** Brackets widen a call's position, so one that has them starts before its first operand. */
    static boolean isBracketed(SqlCall infix) {
        return !infix.operand(0).getParserPosition().startsAt(infix.getParserPosition());
    }

    private static boolean isJson(BoundExpression value) {
        return value.type().kind() == Kind.JSON
                || (value.closed() instanceof Constant constant
                        && constant.value() instanceof String text
                        && (text.startsWith("{") || text.startsWith("["))
                        && JsonSyntax.isValid(text));
    }

    private static String nextOperator(Deque<SqlCall> steps) {
        return steps.element().<SqlLiteral>operand(1).getValueAs(String.class);
    }

    /** Takes the two steps of an operator's stand-in, and the sum to its right. */
    private BoundExpression operand(Deque<SqlCall> steps) {
        steps.pop();
        return sum(steps.pop().operand(1), steps);
    }

    private BoundExpression sum(SqlNode first, Deque<SqlCall> steps) {
        BoundExpression sum = expressions.bind(first);
        while (!steps.isEmpty() && steps.element().getKind() != SqlKind.BITXOR) {
            SqlCall step = steps.pop();
            sum = apply(ExpressionBinder.nameOf(step), sum, expressions.bind(step.operand(1)));
        }
        return sum;
    }

    private BoundExpression apply(String operator, BoundExpression left, BoundExpression right) {
        return expressions.binder().types().call(operator, left.position().plus(right.position()), left, right);
    }

    private static boolean continuesChain(SqlNode node) {
        return node.isA(TERMS) && node instanceof SqlCall call && !isBracketed(call);
    }
}
