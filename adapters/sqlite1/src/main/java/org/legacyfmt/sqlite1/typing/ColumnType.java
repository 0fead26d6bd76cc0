package org.legacyfmt.sqlite1.typing;

import org.legacyfmt.core.type.DataType;

/**
 * The type in which a column is read.
 *
 * @param spelledAsPrinted whether each stored value is empty or is its boxed value's {@code toString()}, so that an
 *     index, which compares bytes, can find it
 * @param remarks why the column is not of its declared type; otherwise empty
 */
public record ColumnType(DataType type, boolean spelledAsPrinted, String remarks) {
    static final ColumnType TEXT = new ColumnType(DataType.VARCHAR, true, "");
}
