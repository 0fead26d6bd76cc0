package org.legacyfmt.exec.store;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/**
 * A batch that is kept for later, with its longs and dictionary codes in as few bytes as they need. So several times as
 * many rows fit in memory, and the garbage collector has less to copy. Immutable.
 */
public final class PackedRows implements StoredRows {
    private static final int BYTES_PER_VECTOR = 100;

    private final StoredRows[] columns;
    private final int size;
    private long bytes = BYTES_PER_VECTOR;
    private long unpackedBytes = BYTES_PER_VECTOR;

    /** Copies the vectors, but shares their dictionaries. */
    public PackedRows(List<? extends Vector> vectors, int size) {
        this.size = size;
        this.columns = new StoredRows[vectors.size()];
        Arrays.setAll(columns, column -> InliningBarrier.call(() -> pack(vectors.get(column))));
    }

    @Override
    public Vector column(int index, int from, int count) {
        return columns[index].column(0, from, count);
    }

    /** All the rows. */
    public Batch unpack() {
        return batch(columns.length, 0, size);
    }

    /** What it takes, without the dictionaries of more than one value. */
    public long bytes() {
        return bytes;
    }

    /** What its rows take as vectors, without dictionaries. */
    public long unpackedBytes() {
        return unpackedBytes;
    }

    private StoredRows pack(Vector vector) {
        if (vector instanceof LongVector longs) {
            return packLongs(longs);
        }
        if (vector instanceof DictionaryVector coded
                && !coded.isConstant()
                && coded.dictionary().size() <= Character.MAX_VALUE) {
            return packCodes(coded);
        }
        Vector copy = vector.copy();
        long held = copy instanceof DictionaryVector coded && coded.isConstant()
                ? coded.dictionary().retainedBytes()
                : copy.retainedBytes();
        count(held, held);
        return StoredRows.of(List.of(copy));
    }

    private StoredRows packLongs(LongVector longs) {
        PackedLongs packed = PackedLongs.of(longs);
        boolean[] given = longs.nulls();
        boolean[] nulls = given == null ? null : Arrays.copyOf(given, size);
        long nullBytes = nulls == null ? 0 : size;
        count(packed.bytes().length + nullBytes, (long) size * Long.BYTES + nullBytes);
        return (unused, from, count) -> new LongVector(
                packed.unpack(from, count),
                nulls == null ? null : Arrays.copyOfRange(nulls, from, from + count),
                count);
    }

    private StoredRows packCodes(DictionaryVector coded) {
        FlatVector dictionary = coded.dictionary();
        int[] given = coded.codes();
        char[] packed = new char[size];
        for (int row = 0; row < packed.length; row++) {
            packed[row] = (char) given[row];
        }
        count((long) size * Character.BYTES, (long) size * Integer.BYTES);
        return (unused, from, count) -> {
            int[] codes = new int[count];
            for (int row = 0; row < count; row++) {
                codes[row] = packed[from + row];
            }
            return new DictionaryVector(dictionary, codes, count);
        };
    }

    private void count(long packed, long unpacked) {
        bytes += BYTES_PER_VECTOR + packed;
        unpackedBytes += BYTES_PER_VECTOR + unpacked;
    }
}
