package org.legacyfmt.plan;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.legacyfmt.expression.Decimals;

/**
 * The aggregates that the engine computes; the planner writes the others, such as AVG, in terms of these. Unless said
 * otherwise, a row with a NULL argument is left out, and the result for no rows is NULL.
 */
public enum AggregateFunction {
    /** Rows, or rows in which no argument is NULL; 0 for none. */
    COUNT,
    /** Of DOUBLEs; or exact, of integers, decimals or durations at the argument's scale. Fails past its type's range. */
    SUM,
    /** Of a key. */
    MIN,
    MAX,
    /** {@code (value, key)}: the value, of any type and possibly NULL, in the first row with the least key. */
    ARG_MIN,
    ARG_MAX,
    /** The value, of any type and possibly NULL, in the first row. */
    FIRST,
    LAST,

    BIT_AND,
    BIT_OR,
    BIT_XOR,
    /** {@code (x, y)}: the sum of the products of two DOUBLEs' deviations from their means, computed stably. A third argument only leaves out the rows where it is NULL. */
    CO_MOMENT,
    /** The sum of the cubes of a DOUBLE's deviations from its mean. */
    THIRD_MOMENT,
    /** The same, of their fourth powers. */
    FOURTH_MOMENT,
    /** Of DOUBLEs. */
    PRODUCT,
    /**
     * {@code (key, fraction)}, the DOUBLE fraction being the same in every row: the value at {@code floor(fraction * (n -
     * 1))} of the n keys in ascending order, counting from 0. With the next, it makes PERCENTILE_CONT.
     */
    PERCENTILE_FLOOR,
    /** The same, at {@code ceil(fraction * (n - 1))}. */
    PERCENTILE_CEILING,
    /** The same, at {@code max(0, ceil(fraction * n) - 1)}. If the call has an order, of one key, that ranks the values, which may then be of any type. */
    PERCENTILE_DISC,
    /** The most frequent value, told apart by the one key of the call's order; of several, the first in that order.  */
    MODE,
    /** {@code (text, separator)}: each text but the first follows its row's separator, which may be NULL for none. */
    STRING_AGG,
    /** The values, of any type and NULLs included, as an array. */
    ARRAY_AGG;

    /**
     * Which of so many sorted rows this percentile is, counting from 0. The fraction counts as the digits that it prints:
     * in floating point, 0.55 of 100 rows would be more than 55.
     */
    public long percentileIndex(double fraction, long rows) {
        double estimate = fraction * (double) (this == PERCENTILE_DISC ? rows : rows - 1);
        // Halves and quarters are exact. Any other product only has to be clear of a whole number.
        if (rows < Integer.MAX_VALUE
                && (4 * fraction == Math.rint(4 * fraction) || Math.abs(estimate - Math.rint(estimate)) > 1e-3)) {
            return toIndex((long) (this == PERCENTILE_FLOOR ? Math.floor(estimate) : Math.ceil(estimate)));
        }
        BigDecimal position =
                Decimals.of(fraction).multiply(BigDecimal.valueOf(this == PERCENTILE_DISC ? rows : rows - 1));
        long index = position.setScale(0, this == PERCENTILE_FLOOR ? RoundingMode.FLOOR : RoundingMode.CEILING)
                .longValueExact();
        return toIndex(index);
    }

    private long toIndex(long rounded) {
        return this == PERCENTILE_DISC ? Math.max(0, rounded - 1) : rounded;
    }
}
