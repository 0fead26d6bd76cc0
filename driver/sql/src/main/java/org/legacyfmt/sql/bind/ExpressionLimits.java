package org.legacyfmt.sql.bind;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Plan;

/** Keeps a statement's expressions small enough to walk, and shallow enough for the stack of any thread that computes them. */
final class ExpressionLimits {
    /** An alias or the subject of a CASE counts at each use, and NULLIF repeats an operand, so nesting multiplies terms. */
    private static final long MAX_TERMS = 1_000_000;

    private static final int MAX_DEPTH = 500;
    private static final int MAX_OPERATORS = 50_000;

    private final Cancellation cancellation;
    private final IdentityHashMap<Object, Size> measured = new IdentityHashMap<>();
    private long statementTerms;

    private record Size(long terms, int depth) {}

    ExpressionLimits(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    void check(BoundExpression value) {
        count(1);
        Size size = sizeOf(value, BoundExpression::operands);
        check(value.closed() instanceof Constant ? new Size(size.terms(), 0) : size);
        if (value.closed() != null) {
            check(value.closed());
        }
    }

    void check(Expression value) {
        check(sizeOf(value, Expression::arguments));
    }

    /** The plan of IN, ANY or ALL repeats its sub-query, so nesting those multiplies the operators. */
    void check(Plan subquery) {
        if (sizeOf(subquery, Plan::inputs).terms() > MAX_OPERATORS) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "A sub-query expands to more than " + MAX_OPERATORS + " operators");
        }
    }

    /** Counts one more use of an expression, through its alias or position. */
    BoundExpression reuse(BoundExpression value) {
        count(sizeOf(value, BoundExpression::operands).terms());
        return value;
    }

    private void count(long terms) {
        statementTerms += terms;
        if (statementTerms > MAX_TERMS) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "The statement expands to more than " + MAX_TERMS + " terms");
        }
    }

    private void check(Size size) {
        cancellation.check();
        if (size.terms() > MAX_TERMS) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "An expression expands to more than " + MAX_TERMS + " terms");
        }
        if (size.depth() > MAX_DEPTH) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "An expression has operators more than " + MAX_DEPTH + " deep");
        }
    }

    private <T> Size sizeOf(T value, Function<T, List<T>> operands) {
        Size size = measured.get(value);
        if (size == null) {
            size = new Size(1, 0);
            for (T operand : operands.apply(value)) {
                Size part = sizeOf(operand, operands);
                size = new Size(size.terms() + part.terms(), Math.max(size.depth(), part.depth() + 1));
            }
            measured.put(value, size);
        }
        return size;
    }
}
