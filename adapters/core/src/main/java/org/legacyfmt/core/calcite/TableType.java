package org.legacyfmt.core.calcite;

/** What a table stands for, as metadata lists it. */
public enum TableType {
    TABLE,
    /** It shows the database's own workings rather than a user's data. */
    SYSTEM_TABLE,
    /** A user's value that is not stored as a table, such as a vector or a dictionary. */
    VARIABLE
}
