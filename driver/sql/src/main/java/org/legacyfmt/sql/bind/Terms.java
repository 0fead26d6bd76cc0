package org.legacyfmt.sql.bind;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Regroups a chain of terms: the parser ranks our stand-in for {@code ||} with {@code +}, but {@code 'n' || 1 + 2} adds first. */
record Terms(Binder binder, ExpressionRewriter expressions) {
    private static final ImmutableSet<SqlKind> TERMS = ImmutableSet.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.BITXOR);

    SqlNode rewrite(SqlCall last) {
        Deque<SqlCall> steps = new ArrayDeque<>(List.of(last));
        while (continuesChain(steps.element().operand(0))) {
            steps.push(steps.element().operand(0));
        }
        SqlParserPos position = last.getParserPosition();
        UnaryOperator<SqlNode> before = UnaryOperator.identity();
        SqlNode sum = expressions.rewrite(steps.element().operand(0));
        while (!steps.isEmpty()) {
            SqlCall step = steps.pop();
            if (step.getKind() == SqlKind.BITXOR) {
                String operator = step.<SqlLiteral>operand(1).getValueAs(String.class);
                SqlNode left = before.apply(sum);
                before = right -> binder.call(operator, position, List.of(left, right));
                sum = expressions.rewrite(steps.pop().operand(1));
            } else {
                sum = binder.call(
                        ExpressionRewriter.nameOf(step), position, List.of(sum, expressions.rewrite(step.operand(1))));
            }
        }
        return before.apply(sum);
    }

    /** Brackets widen a call's position, so one that has them starts before its first operand. */
    static boolean isBracketed(SqlCall infix) {
        return !infix.operand(0).getParserPosition().startsAt(infix.getParserPosition());
    }

    private static boolean continuesChain(SqlNode node) {
        return node.isA(TERMS) && node instanceof SqlCall call && !isBracketed(call);
    }
}
