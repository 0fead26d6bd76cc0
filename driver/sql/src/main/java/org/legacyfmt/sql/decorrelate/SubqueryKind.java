package org.legacyfmt.sql.decorrelate;

/** What a sub-query in an expression stands for. IN is {@code = ANY}. */
public enum SubqueryKind {
    SCALAR,
    ARRAY,
    EXISTS,
    ANY,
    ALL
}
