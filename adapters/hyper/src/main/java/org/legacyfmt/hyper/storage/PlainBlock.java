package org.legacyfmt.hyper.storage;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.HeapCost;
import org.legacyfmt.core.block.StringValues;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.BytesVector;

/**
 * A block in one object, as format 0 keeps it after a deletion: all values of each column in turn, strings with a u32
 * length before them, and then for each row a bitmap of its NULLs among the nullable columns.
 */
final class PlainBlock implements Cache.Entry {
    private final byte[] bytes;
    private final int rows;
    private final List<HyperAttribute> attributes;
    private final int[] columnStarts;
    private final int[] nullBits;
    private final int bitmapBytes;
    private final int bitmaps;

    PlainBlock(byte[] bytes, int rows, List<HyperAttribute> attributes, Place place) {
        this.bytes = bytes;
        this.rows = rows;
        this.attributes = attributes;
        this.columnStarts = new int[attributes.size()];
        this.nullBits = new int[attributes.size()];
        int nullable = 0;
        long at = 0;
        for (int column = 0; column < attributes.size(); column++) {
            HyperAttribute attribute = attributes.get(column);
            columnStarts[column] = (int) at;
            nullBits[column] = attribute.column().nullable() ? nullable++ : -1;
            at = attribute.stored().isString() ? skipStrings(at) : at + (long) rows * attribute.stored().width;
            if (at > bytes.length) {
                throw place.damaged("column " + attribute.column().name() + " passes the end of the plain block");
            }
        }
        this.bitmapBytes = (nullable + Byte.SIZE - 1) / Byte.SIZE;
        this.bitmaps = (int) at;
        long end = at + (long) rows * bitmapBytes;
        if (end != bytes.length) {
            throw place.damaged("its " + rows + " rows take " + end + " bytes, but it has " + bytes.length);
        }
    }

    @Override
    public long retainedBytes() {
        return HeapCost.ofArray(bytes.length);
    }

    ColumnValues column(int column, BitSet deleted, Place place) {
        HyperAttribute attribute = attributes.get(column);
        StoredType type = attribute.stored();
        boolean[] nulls = meaninglessRows(nullBits[column], deleted);
        ColumnValues stored = type.isString()
                ? new StringValues(strings(columnStarts[column], type.isText(), nulls, place))
                : new StoredNumbers(attribute, bytes, place)
                        .uncompressed(columnStarts[column], type.width, rows, nulls);
        return RenderedValues.ifNeeded(stored, attribute, place);
    }

    /** A deleted row, like a NULL, stores a value that means nothing, and so must not fail a check. */
    private boolean @Nullable [] meaninglessRows(int nullBit, BitSet deleted) {
        boolean[] nulls = new boolean[rows];
        boolean any = false;
        for (int row = 0; row < rows; row++) {
            nulls[row] = deleted.get(row)
                    || (nullBit >= 0 && (bytes[bitmaps + row * bitmapBytes + nullBit / 8] >> (nullBit % 8) & 1) != 0);
            any |= nulls[row];
        }
        return any ? nulls : null;
    }

    private long skipStrings(long start) {
        long at = start;
        for (int row = 0; row < rows; row++) {
            if (at > bytes.length - Integer.BYTES) {
                return Long.MAX_VALUE;
            }
            at += Integer.BYTES + LittleEndian.u32(bytes, (int) at);
        }
        return at;
    }

    private BytesVector strings(int start, boolean text, boolean @Nullable [] nulls, Place place) {
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        for (int row = 0, at = start; row < rows; at = ends[row++]) {
            starts[row] = at + Integer.BYTES;
            ends[row] = starts[row] + LittleEndian.s32(bytes, at);
            if (text && (nulls == null || !nulls[row]) && !StoredText.isUtf8(bytes, starts[row], ends[row])) {
                throw place.damaged("it holds text that is not UTF-8");
            }
        }
        return new BytesVector(bytes, starts, ends, nulls, rows);
    }
}
