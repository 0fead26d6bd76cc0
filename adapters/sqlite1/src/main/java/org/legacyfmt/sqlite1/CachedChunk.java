package org.legacyfmt.sqlite1;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.sqlite1.storage.FileVersion;
import org.legacyfmt.sqlite1.storage.RecordRows;
import org.legacyfmt.sqlite1.typing.ColumnDecoder;

/** Decodes whole columns of a region into the cache, so that the next scan of them does not touch the file. */
final class CachedChunk implements RowChunk {
    private record Key(FileVersion file, int region, int column, DataType type) {}

    private final int count;
    private final Supplier<RecordRows> stored;
    private final List<ColumnDecoder> decoders;
    private final Cache cache;
    private final FileVersion file;
    private final int region;
    private final @Nullable DecodedColumn[] columns;

    CachedChunk(
            int count,
            Supplier<RecordRows> reader,
            List<ColumnDecoder> decoders,
            Cache cache,
            FileVersion file,
            int region) {
        this.count = count;
        this.stored = Suppliers.memoize(reader::get);
        this.decoders = decoders;
        this.cache = cache;
        this.file = file;
        this.region = region;
        this.columns = new DecodedColumn[decoders.size()];
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public Vector column(int index, int first, int size) {
        return decoded(index).batchAt(first);
    }

    @Override
    public Vector column(int index, int first, int[] rows, int count) {
        return decoded(index).batchAt(first).take(rows, count);
    }

    private DecodedColumn decoded(int index) {
        DecodedColumn column = columns[index];
        if (column == null) {
            ColumnDecoder decoder = decoders.get(index);
            column = cache.get(
                    new Key(file, region, decoder.column(), decoder.type()),
                    DecodedColumn.class,
                    () -> DecodedColumn.of(decoder, stored.get()));
            columns[index] = column;
        }
        return column;
    }
}
