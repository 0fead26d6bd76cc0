package org.legacyfmt.tde.storage;

import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.DataFile;

/** Cells that lie side by side, with no header. */
record PlainCells(ByteRange stream, int width, long rows) implements CellStream {
    @Override
    public void read(DataFile file, long first, int count, CellSink sink) {
        PackedCodes cells = new PackedCodes(readBytes(file, first, count), 0, width * Byte.SIZE);
        long[] chunk = new long[Math.min(count, CellSink.CHUNK_CELLS)];
        for (int done = 0; done < count; done += chunk.length) {
            int size = Math.min(chunk.length, count - done);
            cells.read(new RowSelection(done, size, null), 0, chunk);
            sink.add(chunk, size);
        }
    }

    @Override
    public byte[] readBytes(DataFile file, long first, int count) {
        return stream.read(file, first * width, count * width, 0);
    }
}
