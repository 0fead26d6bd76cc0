package org.legacyfmt.plan;

/** Which rows a join gives. */
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** The left rows that have a match, once each. */
    SEMI,
    /** The left rows that have no match. */
    ANTI;

    public boolean keepsRight() {
        return this != SEMI && this != ANTI;
    }
}
