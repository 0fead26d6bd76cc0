package org.legacyfmt.sqlite1;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.sqlite1.storage.RecordRows;
import org.legacyfmt.sqlite1.typing.ColumnDecoder;

/** Decodes only the values that are asked for, and keeps none. */
final class UncachedChunk implements RowChunk {
    private static final int[] WHOLE_BATCH = RowChunk.firstRows(Batch.MAX_ROWS);

    private final int count;
    private final Supplier<RecordRows> stored;
    private final List<ColumnDecoder> decoders;

    UncachedChunk(int count, Supplier<RecordRows> reader, List<ColumnDecoder> decoders) {
        this.count = count;
        this.stored = Suppliers.memoize(reader::get);
        this.decoders = decoders;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public Vector column(int index, int first, int size) {
        return column(index, first, WHOLE_BATCH, size);
    }

    @Override
    public Vector column(int index, int first, int[] rows, int count) {
        return decoders.get(index).decode(stored.get(), first, rows, count);
    }
}
