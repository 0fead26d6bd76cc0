package org.legacyfmt.hyper.storage;

import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;

/** The same value, or NULL, in every row. */
final class ConstantValues extends ColumnValues {
    private final FlatVector value;

    ConstantValues(FlatVector value) {
        this.value = value;
    }

    FlatVector value() {
        return value;
    }

    @Override
    public Vector read(Rows rows, Buffers buffers) {
        return DictionaryVector.constant(value, rows.count());
    }

    @Override
    long longestValue() {
        return StringValues.longest(value);
    }

    @Override
    long retainedBytes() {
        return HeapCost.of(value);
    }
}
