package org.legacyfmt.expression;

/**
 * What the planner may assume of a call. A call without traits is deterministic, is NULL exactly where an argument is,
 * may fail, and has a middling cost.
 */
public enum Trait {
    /** It may give another value each time, like {@code random()}. */
    VOLATILE,
    /** It is not strict: a NULL argument need not make it NULL. */
    CALLED_ON_NULL,
    /** It may be NULL though no argument is, like a subscript outside its array. */
    NULLABLE,
    /** It is NULL only where all arguments are, like {@code coalesce}. */
    SKIPS_NULLS,
    /** It is never NULL, like {@code IS NULL}. */
    NEVER_NULL,
    /** It raises no error for any row, so it may be computed for rows that a filter would have dropped. */
    INFALLIBLE,
    /** It costs about as much as a comparison. */
    CHEAP,
    /** It costs about a hundred comparisons, like a regular expression. */
    EXPENSIVE,
    /** It is a test that few rows tend to pass. */
    SELECTIVE,
    /** It holds only if its first argument starts with its second. */
    PREFIX_TEST,
    /** It holds only if its first argument matches the LIKE pattern that is its second. */
    LIKE_TEST,
    /** It gives an array whose elements are the rows of a set-returning function. */
    RETURNS_SET
}
