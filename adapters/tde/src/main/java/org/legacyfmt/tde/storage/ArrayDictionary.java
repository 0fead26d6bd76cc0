package org.legacyfmt.tde.storage;

import java.util.stream.IntStream;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.BlockLimits;
import org.legacyfmt.core.block.ValueDictionary;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.vector.FlatVector;

/** An array of fixed-width values. Entry 0 is NULL, and token {@code t} stands for entry {@code t + 1}. */
record ArrayDictionary(ColumnDescriptor column, ValueDictionary values) implements TokenDictionary {
    static ArrayDictionary read(DataFile file, ByteRange stream, ColumnDescriptor column, BuiltinType builtin) {
        Place place = column.place().in("array");
        long stored = CellStream.countRows(stream.length(), builtin.width, place);
        BlockLimits.checkObject(expectedBytes(stream, builtin), place);
        int skipped = column.mayHoldNulls() ? 0 : 1;
        if (stored <= skipped) {
            throw place.damaged("it has no values");
        }
        int count = (int) stored - skipped;
        FlatVector entries = FixedWidthDecoder.decode(
                        builtin, new PlainCells(stream, builtin.width, stored), file, skipped, count, place)
                .values()
                .readFirst(count)
                .flat();
        if (IntStream.range(0, count).anyMatch(entry -> entries.isNull(entry) != (entry + skipped == 0))) {
            throw place.damaged("its first entry must be NULL, and no other");
        }
        return new ArrayDictionary(
                column, new ValueDictionary(builtin.type(), entries, ValueDictionary.ascends(entries)));
    }

    /** What reading it takes: the stored values, and two arrays of longs. */
    static long expectedBytes(ByteRange stream, BuiltinType builtin) {
        return stream.length() + stream.length() / builtin.width * 2 * Long.BYTES;
    }

    @Override
    public void encode(long[] cells, int count, long mask) {
        int skipped = column.mayHoldNulls() ? 0 : 1;
        int size = values.size();
        for (int i = 0; i < count; i++) {
            long code = ((cells[i] + 1) & mask) - skipped;
            if (code < 0 || code >= size) {
                throw (cells[i] & mask) == mask
                        ? column.unexpectedNull()
                        : column.place().damaged("the token " + (cells[i] & mask) + " lies outside its array");
            }
            cells[i] = code;
        }
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }
}
