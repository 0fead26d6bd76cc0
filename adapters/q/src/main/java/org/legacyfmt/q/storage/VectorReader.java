package org.legacyfmt.q.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.base.Suppliers;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;

/** Reads elements of a fixed width. */
final class VectorReader implements QColumnReader {
    private final QFile file;
    private final long offset;
    private final int width;
    private final Supplier<Decoder> allRows;
    private final Supplier<Decoder> chosenRows;
    private ByteBuffer gathered = ByteBuffer.allocate(0);

    VectorReader(QFile file, long offset, int width, Supplier<Decoder> decoders) {
        this.file = file;
        this.offset = offset;
        this.width = width;
        this.allRows = Suppliers.memoize(decoders::get);
        this.chosenRows = Suppliers.memoize(decoders::get);
    }

    @Override
    public Vector read(long first, int count) {
        return allRows.get().decode(file.view(offset + first * width, count * width), count);
    }

    @Override
    public Vector read(long first, int[] rows, int count) {
        if (gathered.capacity() < count * width) {
            gathered =
                    ByteBuffer.allocate(Math.max(count, Batch.MAX_ROWS) * width).order(LITTLE_ENDIAN);
        }
        if (count > 0) {
            gather(file.view(offset + (first + rows[0]) * width, (rows[count - 1] - rows[0] + 1) * width), rows, count);
        }
        return chosenRows.get().decode(gathered, count);
    }

    @Override
    public void close() {
        file.close();
    }

    private void gather(ByteBuffer span, int[] rows, int count) {
        ByteBuffer target = gathered;
        int base = rows[0];
        switch (width) {
            case Long.BYTES -> {
                byte[] from = span.array();

                int start = span.arrayOffset() - base * Long.BYTES;
                for (int i = 0; i < count; i++) {
                    target.putLong(i * Long.BYTES, LittleEndian.s64(from, start + rows[i] * Long.BYTES));
                }
            }
            case Integer.BYTES -> {
                for (int i = 0; i < count; i++) {
                    target.putInt(i * Integer.BYTES, span.getInt((rows[i] - base) * Integer.BYTES));
                }
            }
            case Byte.BYTES -> {
                for (int i = 0; i < count; i++) {
                    target.put(i, span.get(rows[i] - base));
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    target.put(i * width, span, (rows[i] - base) * width, width);
                }
            }
        }
    }
}
