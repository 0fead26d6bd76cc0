package org.legacyfmt.plan;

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
    /** {@code (x, y)}: the sum of the products of two DOUBLEs' deviations from their means, computed stably. */
    CO_MOMENT,
    /**
     * {@code (key, fraction)}, the DOUBLE fraction being the same in every row: the value at {@code floor(fraction * (n -
     * 1))} of the n keys in ascending order, counting from 0. With the next, it makes PERCENTILE_CONT.
     */
    PERCENTILE_FLOOR,
    /** The same, at {@code ceil(fraction * (n - 1))}. */
    PERCENTILE_CEILING,
    /** The same, at {@code max(0, ceil(fraction * n) - 1)}. */
    PERCENTILE_DISC,
    /** {@code (text, separator)}: each text but the first follows its row's separator, which may be NULL for none. */
    STRING_AGG,
    /** The values, of any type and NULLs included, as an array. */
    ARRAY_AGG
}
