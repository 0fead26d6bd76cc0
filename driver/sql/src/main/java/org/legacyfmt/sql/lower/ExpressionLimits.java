package org.legacyfmt.sql.lower;

import java.util.IdentityHashMap;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Expression;

/** Keeps an expression small enough to walk, and shallow enough for the stack of any thread that computes it. */
final class ExpressionLimits {
    /** NULLIF and the like repeat an operand, so nesting them multiplies the terms. */
    private static final long MAX_TERMS = 1_000_000;

    private static final int MAX_DEPTH = 500;

    private final IdentityHashMap<Expression, Size> measured = new IdentityHashMap<>();

    private record Size(long terms, int depth) {}

    void check(Expression value) {
        Size size = sizeOf(value);
        if (size.terms() > MAX_TERMS) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "An expression expands to more than " + MAX_TERMS + " terms");
        }
        if (size.depth() > MAX_DEPTH) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "An expression has operators more than " + MAX_DEPTH + " deep");
        }
    }

    private Size sizeOf(Expression value) {
        Size size = measured.get(value);
        if (size == null) {
            size = new Size(1, 0);
            for (Expression argument : value.arguments()) {
                Size part = sizeOf(argument);
                size = new Size(size.terms() + part.terms(), Math.max(size.depth(), part.depth() + 1));
            }
            measured.put(value, size);
        }
        return size;
    }
}
