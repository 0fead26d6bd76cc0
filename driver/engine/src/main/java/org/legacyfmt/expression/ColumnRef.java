package org.legacyfmt.expression;

import java.util.BitSet;
import java.util.function.IntPredicate;
import org.legacyfmt.core.type.DataType;

/** A column of the input, by position. */
public record ColumnRef(int index, DataType type) implements Expression {
    @Override
    public BitSet columns() {
        BitSet columns = new BitSet();
        columns.set(index);
        return columns;
    }

    @Override
    public String toString() {
        return "$" + index;
    }

    @Override
    public boolean isNullable(IntPredicate nullableColumns) {
        return nullableColumns.test(index);
    }
}
