package org.legacyfmt.sqlite1.storage;

/**
 * Records of a table file, seen as rows. Making one checks every row, so that reading values needs no checks.
 *
 * <pre>
 * key:  the row key, a random int
 * data: an int for each column, the offset of its value or 0 for NULL; then the values, each ended by a zero byte
 * </pre>
 */
public final class RecordRows {
    /** What {@link #valueStart} gives for a NULL. */
    public static final int NULL = -1;

    private final Records records;
    private final byte[] bytes;

    public RecordRows(Records records, int columns) {
        this.records = records;
        this.bytes = records.bytes();
        // A value takes at least four bytes, except in the odd short row that a table sharing the file has left.
        if ((long) records.count() * columns > Math.max(bytes.length, RegionHistogram.REGION_SIZE)) {
            throw records.damaged(0, "the rows are too short for " + columns + " columns");
        }
        for (int row = 0; row < records.count(); row++) {
            check(row, columns);
        }
    }

    public int count() {
        return records.count();
    }

    public byte[] bytes() {
        return bytes;
    }

    public int rowKey(int row) {
        return records.intAt(records.keyStart(row));
    }

    /** Where a value starts in {@link #bytes()}, or {@link #NULL}. A zero byte ends it. */
    public int valueStart(int row, int column) {
        int start = records.dataStart(row);
        int entry = start + column * Integer.BYTES;
        // The engine reads NULL where a row ends with or before the column's offset.
        if (entry + Integer.BYTES >= records.dataEnd(row)) {
            return NULL;
        }
        int offset = records.intAt(entry);
        return offset == 0 ? NULL : start + offset;
    }

    public int valueEnd(int valueStart) {
        int end = valueStart;
        while (bytes[end] != 0) {
            end++;
        }
        return end;
    }

    private void check(int row, int columns) {
        int start = records.dataStart(row);
        if (start - records.keyStart(row) != Integer.BYTES) {
            throw records.damaged(row, "a row's key is not 4 bytes long");
        }
        int size = records.dataEnd(row) - start;
        int stored = Math.min(columns, (size - 1) / Integer.BYTES);
        int previous = 0;
        for (int column = 0; column < stored; column++) {
            int offset = records.intAt(start + column * Integer.BYTES);
            if (offset == 0) {
                continue;
            }
            boolean followsPrevious = previous == 0
                    ? offset >= stored * Integer.BYTES
                    : offset > previous && offset < size && bytes[start + offset - 1] == 0;
            if (!followsPrevious || offset >= size) {
                throw records.damaged(
                        row,
                        "column " + (column + 1) + " has the offset " + offset + " in a row of " + size + " bytes");
            }
            previous = offset;
        }
        if (previous != 0 && !holdsZero(start + previous, start + size)) {
            throw records.damaged(row, "a row's last value has no end");
        }
    }

    /** The zero is the last byte, unless an interrupted UPDATE left old bytes after it. */
    private boolean holdsZero(int start, int end) {
        for (int position = end - 1; position >= start; position--) {
            if (bytes[position] == 0) {
                return true;
            }
        }
        return false;
    }
}
