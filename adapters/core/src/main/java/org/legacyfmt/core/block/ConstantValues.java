package org.legacyfmt.core.block;

import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** The same value, or NULL, in every row. */
public record ConstantValues(FlatVector value) implements ColumnValues {
    @Override
    public Vector read(RowSelection rows, DecodeBuffers buffers) {
        return DictionaryVector.constant(value, rows.count());
    }

    @Override
    public long longestValue() {
        return StringValues.longest(value);
    }

    @Override
    public long retainedBytes() {
        return HeapCost.of(value);
    }
}
