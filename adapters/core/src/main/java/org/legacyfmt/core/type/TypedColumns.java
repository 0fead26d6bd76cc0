package org.legacyfmt.core.type;

/** What a result's metadata unwraps to, for code that needs more than JDBC tells, such as an array's element type. */
public interface TypedColumns {
    /** The type of a column, counting from 0. */
    DataType dataType(int position);
}
