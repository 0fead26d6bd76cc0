package org.legacyfmt.tde.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.HeapCost;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;

/**
 * A heap that is held in memory whole. A token is an offset and a code is a rank, so a bitmap marks where strings start,
 * and the count of the bits before a token, kept for each word, gives its code in constant time.
 */
final class HeapDictionary implements TokenDictionary {
    private static final int BYTES_PER_ENTRY = 2 * Integer.BYTES + 1;

    private final ColumnDescriptor column;
    private final HeapFormat format;

    /** For each 32 bytes of the heap: in the low half where strings start, and in the high half the first one's code. */
    private final long[] index;

    private final ValueDictionary values;

    HeapDictionary(byte[] heap, ColumnDescriptor column) {
        this.column = column;
        this.format = HeapFormat.of(column.properties());
        this.index = new long[heap.length / Integer.SIZE + 1];
        for (int at = 0; at < heap.length; at = end(heap, at)) {
            index[at / Integer.SIZE] |= 1L << (at % Integer.SIZE);
        }
        int count = column.mayHoldNulls() ? 1 : 0;
        for (int word = 0; word < index.length; word++) {
            index[word] |= (long) count << Integer.SIZE;
            count += Integer.bitCount((int) index[word]);
        }
        BlockLimits.checkColumn(heap.length + (long) count * BYTES_PER_ENTRY, column.place());
        FlatVector entries = format.charset().equals(UTF_8) ? pointInto(heap, count) : transcode(heap, count);
        this.values = new ValueDictionary(column.type(), entries, ValueDictionary.ascends(entries));
    }

    /** A guess at what reading a heap takes, its strings' bounds and the bitmap included. */
    static long expectedBytes(ByteRange heap, ColumnDescriptor column) {
        long strings = Math.min(
                heap.length(), new StoredStatistics(column).cardinality().orElse(heap.length() / 8));
        int copies = HeapFormat.of(column.properties()).charset().equals(UTF_8) ? 1 : 3;
        return heap.length() * copies + heap.length() / 4 + strings * BYTES_PER_ENTRY;
    }

    @Override
    public ValueDictionary values() {
        return values;
    }

    @Override
    public void encode(long[] cells, int count, long mask) {
        long limit = (long) index.length * Integer.SIZE;
        for (int i = 0; i < count; i++) {
            long token = cells[i] & mask;
            if (token == mask) {
                if (!column.mayHoldNulls()) {
                    throw column.unexpectedNull();
                }
                cells[i] = 0;
                continue;
            }
            long word = token >= 0 && token < limit ? index[(int) (token >>> 5)] : 0;
            int bit = 1 << (int) token;
            if (((int) word & bit) == 0) {
                throw format.strayToken(token);
            }
            cells[i] = (word >>> Integer.SIZE) + Integer.bitCount((int) word & (bit - 1));
        }
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes() + HeapCost.ofArray((long) index.length * Long.BYTES);
    }

    private FlatVector pointInto(byte[] heap, int count) {
        int[] from = new int[count];
        int[] to = new int[count];
        for (int entry = column.mayHoldNulls() ? 1 : 0, at = 0; entry < count; at = to[entry++]) {
            from[entry] = at + format.lengthWidth();
            to[entry] = end(heap, at);
            if (!StoredText.isUtf8(heap, from[entry], to[entry])) {
                throw format.malformedText();
            }
        }
        boolean[] nulls = null;
        if (column.mayHoldNulls()) {
            nulls = new boolean[count];
            nulls[0] = true;
        }
        return new BytesVector(heap, from, to, nulls, count);
    }

    private FlatVector transcode(byte[] heap, int count) {
        VectorBuilder entries = new VectorBuilder(column.type(), count);
        if (column.mayHoldNulls()) {
            entries.appendNull();
        }
        for (int at = 0; at < heap.length; at = end(heap, at)) {
            format.append(heap, at + format.lengthWidth(), end(heap, at), entries);
        }
        return entries.build();
    }

    private int end(byte[] heap, int at) {
        return at + format.lengthWidth() + (int) format.length(heap, at, (long) heap.length - at);
    }
}
