package org.legacyfmt.sql.lower;

/** How a key sorts. */
public record Direction(boolean descending, boolean nullsFirst) {
    public static final Direction ASCENDING = new Direction(false, false);
}
