package org.legacyfmt.q.storage;

/** Says what the enumerations of one table point into. */
public interface Domains {
    /** Whether the name is that of a table, so that the indices are row numbers. */
    boolean isTable(String name);

    Symbols symbols(String name);
}
