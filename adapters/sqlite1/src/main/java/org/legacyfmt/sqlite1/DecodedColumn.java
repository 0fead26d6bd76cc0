package org.legacyfmt.sqlite1;

import static org.legacyfmt.core.vector.Batch.MAX_ROWS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.sqlite1.storage.RecordRows;
import org.legacyfmt.sqlite1.typing.ColumnDecoder;

/** One column of a region, cut into batches. It shares no array with the bytes that it was read from. */
record DecodedColumn(List<Vector> batches, long retainedBytes) implements Cache.Entry {
    static DecodedColumn of(ColumnDecoder decoder, RecordRows rows) {
        int[] all = RowChunk.firstRows(rows.count());
        Vector text = null;
        long bytes = 0;
        if (decoder.type().kind().isText()) {
            BytesVector flat = (BytesVector) decoder.decode(rows, 0, all, all.length);
            Optional<DictionaryVector> coded = TextDictionary.encode(flat);
            text = coded.isPresent() ? coded.get() : flat;
            bytes = coded.isPresent() ? coded.get().dictionary().retainedBytes() : 0;
        }
        List<Vector> batches = new ArrayList<>();
        for (int first = 0; first < all.length; first += MAX_ROWS) {
            int size = Math.min(MAX_ROWS, all.length - first);
            Vector batch = text == null
                    ? decoder.decode(rows, first, all, size)
                    : text.take(Arrays.copyOfRange(all, first, first + size), size);
            batches.add(batch);
            bytes += batch.retainedBytes();
        }
        return new DecodedColumn(batches, bytes);
    }

    Vector batchAt(int firstRow) {
        return batches.get(firstRow / MAX_ROWS);
    }
}
