package org.legacyfmt.hyper;

import java.util.BitSet;
import org.legacyfmt.core.block.BlockEnumerator;
import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.hyper.storage.BlockReader;
import org.legacyfmt.hyper.storage.DataBlock;

/** Yields the live rows of one block: those that no tombstone covers and no deletion cut off its end. */
final class HyperEnumerator extends BlockEnumerator {
    private final DataBlock block;
    private final BlockReader reader;

    HyperEnumerator(DataBlock block, BlockReader reader, ScanRequest request) {
        super(request, block.rows());
        this.block = block;
        this.reader = reader;
    }

    @Override
    public void close() {
        super.close();
        reader.release();
    }

    @Override
    protected BitSet deletedRows() {
        return block.deletedRows();
    }

    @Override
    protected ColumnValues load(int column) {
        return reader.column(column);
    }

    @Override
    protected CodeFilter translate(int column, ColumnFilter filter) {
        return reader.translate(column, filter);
    }

    @Override
    protected long longestValue(int column) {
        return reader.longestValue(column);
    }
}
