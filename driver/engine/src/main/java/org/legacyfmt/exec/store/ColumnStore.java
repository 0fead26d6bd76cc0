package org.legacyfmt.exec.store;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** One growing column. Unlike a {@code VectorBuilder}, it takes whole vectors at a time and can be emptied for reuse. */
public final class ColumnStore {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;
    /** A shorter array doubles, which copies less. A longer one grows by half, which wastes less. */
    private static final int DOUBLED_LENGTH = 1 << 17;

    private static final long LARGE_ARRAY_BYTES = Heap.SIZE / 32;

    private final Kind.Storage declared;
    private Kind.Storage storage;
    private int size;
    private int capacity;
    private boolean @Nullable [] nulls;
    private long[] longs = {};
    private double[] doubles = {};
    private @Nullable Object[] objects = {};
    private int[] starts = {};
    private int[] ends = {};
    private byte[] text = {};
    private int textLength;
    private long objectBytes;

    public ColumnStore(DataType type) {
        declared = type.kind().storage();
        storage = declared;
    }

    /** The length to which an array grows so as to hold the needed elements. */
    public static int grown(int length, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new QueryException(
                    SqlState.OVER_LIMIT, "One column of the rows that must be in memory together passes 2 GB");
        }
        return (int) Math.min(
                MAX_ARRAY_LENGTH, Math.max(needed, length + (long) length / (length < DOUBLED_LENGTH ? 1 : 2)));
    }

    /**
     * What to reserve for a growing array of text. A large one counts double: its successor needs room in one piece, and
     * the collector does not move large arrays to make that.
     */
    public static long textCost(byte[] text) {
        return text.length < LARGE_ARRAY_BYTES ? text.length : 2L * text.length;
    }

    /** Makes room for so many rows in all, to save growing step by step. */
    public void expect(int rows) {
        if (rows > capacity) {
            grow(rows);
        }
    }

    /** Appends the rows from {@code from} up to {@code to}. */
    public void append(FlatVector source, int from, int to) {
        int count = to - from;
        makeRoom(count);
        if (source instanceof LongVector vector && storage == Kind.Storage.LONG) {
            System.arraycopy(vector.values(), from, longs, size, count);
        } else if (source instanceof DoubleVector vector) {
            System.arraycopy(vector.values(), from, doubles, size, count);
        } else if (source instanceof BytesVector vector && isPacked(vector, from, to)) {
            putTexts(vector, from, to);
        } else {
            for (int row = from; row < to; row++) {
                append(source, row);
            }
            return;
        }
        for (int row = from; row < to && source.mayHaveNulls(); row++) {
            if (source.isNull(row)) {
                markNull(size + row - from);
            }
        }
        size += count;
    }

    public void append(FlatVector source, int row) {
        if (source.isNull(row)) {
            appendNull();
            return;
        }
        makeRoom(1);
        if (source instanceof LongVector vector) {
            putLong(vector.values()[row]);
        } else if (source instanceof DoubleVector vector) {
            doubles[size] = vector.values()[row];
        } else if (source instanceof BytesVector vector) {
            putText(vector.data(), vector.starts()[row], vector.ends()[row]);
        } else {
            putObject(((ObjectVector) source).get(row));
        }
        size++;
    }

    public void appendNull() {
        makeRoom(1);
        markNull(size);
        if (storage == Kind.Storage.BYTES) {
            putText(text, 0, 0);
        }
        size++;
    }

    /** The rows so far, valid until the store is cleared. */
    public FlatVector view() {
        return switch (storage) {
            case LONG -> new LongVector(longs, nulls, size);
            case DOUBLE -> new DoubleVector(doubles, nulls, size);
            case BYTES -> new BytesVector(text, starts, ends, nulls, size);
            case OBJECT -> new ObjectVector(objects, size);
        };
    }

    /** Forgets the rows but keeps the arrays. */
    public void clear() {
        if (storage == Kind.Storage.OBJECT) {
            storage = declared;
            objects = new Object[0];
            capacity = 0;
        }
        size = 0;
        nulls = null;
        textLength = 0;
        objectBytes = 0;
    }

    /** What its arrays take. */
    long bytes() {
        return capacity * (nulls == null ? 8L : 9L) + textCost(text) + objectBytes;
    }

    /** What its rows take. */
    long usedBytes() {
        return size * 8L + textLength + objectBytes;
    }

    private void putLong(long value) {
        if (storage == Kind.Storage.LONG) {
            longs[size] = value;
        } else {
            putObject(BigInteger.valueOf(value));
        }
    }

    private void putText(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, grown(text.length, (long) textLength + length));
        }
        BytesVector.copyValue(bytes, start, text, textLength, length);
        starts[size] = textLength;
        textLength += length;
        ends[size] = textLength;
    }

    /** Whether each row starts where the one before it ends, so that one copy moves them all. */
    private static boolean isPacked(BytesVector vector, int from, int to) {
        return from < to && Arrays.equals(vector.starts(), from + 1, to, vector.ends(), from, to - 1);
    }

    private void putTexts(BytesVector vector, int from, int to) {
        int shift = textLength - vector.starts()[from];
        putText(vector.data(), vector.starts()[from], vector.ends()[to - 1]);
        for (int row = from; row < to; row++) {
            starts[size + row - from] = vector.starts()[row] + shift;
            ends[size + row - from] = vector.ends()[row] + shift;
        }
    }

    private void putObject(Object value) {
        if (storage == Kind.Storage.LONG) {
            BigInteger units = (BigInteger) value;
            if (units.bitLength() < Long.SIZE) {
                longs[size] = units.longValue();
                return;
            }
            widen();
        }
        objects[size] = value;
        objectBytes += ObjectVector.estimateBytes(value);
    }

    private void widen() {
        objects = new Object[capacity];
        for (int row = 0; row < size; row++) {
            objects[row] = nulls != null && nulls[row] ? null : BigInteger.valueOf(longs[row]);
            objectBytes += ObjectVector.estimateBytes(objects[row]);
        }
        longs = new long[0];
        storage = Kind.Storage.OBJECT;
    }

    private void markNull(int row) {
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        nulls[row] = true;
    }

    private void makeRoom(int rows) {
        if (rows > capacity - size) {
            grow(grown(capacity, (long) size + rows));
        }
    }

    private void grow(int rows) {
        capacity = rows;
        nulls = nulls == null ? null : Arrays.copyOf(nulls, rows);
        if (storage == Kind.Storage.BYTES) {
            starts = Arrays.copyOf(starts, rows);
            ends = Arrays.copyOf(ends, rows);
        } else if (storage == Kind.Storage.OBJECT) {
            objects = Arrays.copyOf(objects, rows);
        } else if (storage == Kind.Storage.DOUBLE) {
            doubles = Arrays.copyOf(doubles, rows);
        } else {
            longs = Arrays.copyOf(longs, rows);
        }
    }
}
