package org.legacyfmt.hyper.storage;

import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;

/**
 * Gives copies of the strings in a huge column. Operators may keep a batch's vectors or its dictionary a while longer,
 * and if those pointed into the column, it would stay in memory while the next block's is read.
 */
record CopiedValues(ColumnValues stored) implements ColumnValues {
    @Override
    public Vector read(RowSelection rows, DecodeBuffers buffers) {
        Vector vector = stored.read(rows, buffers);
        return vector instanceof DictionaryVector ? vector.flat() : vector.copy();
    }

    @Override
    public long longestValue() {
        return stored.longestValue();
    }

    @Override
    public CodeFilter translate(ColumnFilter filter) {
        return stored.translate(filter);
    }

    @Override
    public long retainedBytes() {
        return stored.retainedBytes();
    }
}
