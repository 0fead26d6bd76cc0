package org.legacyfmt.tde.storage;

import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.DataFile;

/** Cells that lie side by side, with no header. */
record PlainCells(ByteRange stream, int width, long rows) implements CellStream {
    @Override
    public long[] read(DataFile file, long first, int count) {
        long[] cells = new long[count];
        new PackedCodes(readBytes(file, first, count), 0, width * Byte.SIZE)
                .read(new RowSelection(0, count, null), 0, cells);
        return cells;
    }

    @Override
    public byte[] readBytes(DataFile file, long first, int count) {
        return stream.read(file, first * width, count * width, 0);
    }
}
