package org.legacyfmt.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind.Storage;
import org.legacyfmt.core.type.Ticks;

/** Grows a flat vector row by row. It turns from longs to {@code BigInteger}s at the first value that needs it. */
public final class VectorBuilder {
    private final DataType type;
    private Storage storage;
    private int size;
    private int capacity;
    private boolean @Nullable [] nulls;
    private long[] longs = {};
    private double[] doubles = {};
    private @Nullable Object[] objects = {};
    private int[] starts = {};
    private int[] ends = {};
    private byte[] data = {};
    private int dataLength;

    public VectorBuilder(DataType type, int expectedRows) {
        this.type = type;
        this.storage = type.kind().storage();
        resize(expectedRows);
    }

    /** The bytes of text or binary values appended so far. */
    public int textBytes() {
        return dataLength;
    }

    public void appendNull() {
        int row = nextRow();
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        nulls[row] = true;
    }

    public void appendLong(long value) {
        int row = nextRow();
        if (storage == Storage.LONG) {
            longs[row] = value;
        } else {
            objects[row] = BigInteger.valueOf(value);
        }
    }

    public void appendDouble(double value) {
        int row = nextRow();
        doubles[row] = value;
    }

    public void appendBytes(byte[] bytes, int start, int end) {
        int row = nextRow();
        int newLength = Math.addExact(dataLength, end - start);
        if (newLength > data.length) {
            data = Arrays.copyOf(data, Math.max(newLength, data.length * 2));
        }
        BytesVector.copyValue(bytes, start, data, dataLength, end - start);
        starts[row] = dataLength;
        ends[row] = newLength;
        dataLength = newLength;
    }

    /** Appends the units of a decimal or a time. */
    public void appendUnits(BigInteger units) {
        if (units.bitLength() < Long.SIZE) {
            appendLong(units.longValue());
            return;
        }
        if (storage == Storage.LONG) {
            widen();
        }
        appendObject(units);
    }

    /** Appends a boxed value. Throws {@code ArithmeticException} if it has digits beyond the type's scale. */
    public void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> appendLong((Boolean) value ? 1 : 0);
            case NULL, TINYINT, SMALLINT, INTEGER, BIGINT -> appendLong((Long) value);
            case REAL, DOUBLE -> appendDouble((Double) value);
            case DECIMAL -> appendScaled((BigDecimal) value);
            case CHAR, VARCHAR, JSON, GEOGRAPHY -> appendBytes(((String) value).getBytes(UTF_8));
            case VARBINARY -> appendBytes((byte[]) value);
            case UUID -> appendBytes(bytesOf((UUID) value));
            case DATE -> appendLong(epochDay((LocalDate) value));
            case TIME, DURATION -> appendScaled(Ticks.seconds((Duration) value));
            case TIMESTAMP, TIMESTAMP_TZ -> appendScaled(Ticks.seconds(Ticks.sinceEpoch((LocalDateTime) value)));
            case INTERVAL, ARRAY, ROW -> appendObject(value);
        }
    }

    /** Appends one row of a vector of the same type. */
    public void appendRow(Vector vector, int row) {
        if (vector instanceof DictionaryVector coded) {
            appendRow(coded.dictionary(), coded.codes()[row]);
        } else if (vector.isNull(row)) {
            appendNull();
        } else if (vector instanceof LongVector source) {
            appendLong(source.values()[row]);
        } else if (vector instanceof DoubleVector source) {
            appendDouble(source.values()[row]);
        } else if (vector instanceof BytesVector source) {
            appendBytes(source.data(), source.starts()[row], source.ends()[row]);
        } else if (type.kind().isScaled()) {
            appendUnits((BigInteger) ((ObjectVector) vector).get(row));
        } else {
            appendObject(((ObjectVector) vector).get(row));
        }
    }

    /** Returns the rows so far, without copying them. Appending more does not change the result. */
    public FlatVector build() {
        return switch (storage) {
            case LONG -> new LongVector(longs, nulls, size);
            case DOUBLE -> new DoubleVector(doubles, nulls, size);
            case BYTES -> new BytesVector(data, starts, ends, nulls, size);
            case OBJECT -> new ObjectVector(objects, size);
        };
    }

    private void appendBytes(byte[] bytes) {
        appendBytes(bytes, 0, bytes.length);
    }

    private void appendScaled(BigDecimal value) {
        appendUnits(value.setScale(type.scale()).unscaledValue());
    }

    private void appendObject(Object value) {
        int row = nextRow();
        objects[row] = value;
    }

    private static int epochDay(LocalDate date) {
        return Math.toIntExact(date.toEpochDay());
    }

    private static byte[] bytesOf(UUID uuid) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    private void widen() {
        objects = new Object[capacity];
        for (int row = 0; row < size; row++) {
            objects[row] = nulls != null && nulls[row] ? null : BigInteger.valueOf(longs[row]);
        }
        longs = new long[0];
        storage = Storage.OBJECT;
    }

    private int nextRow() {
        if (size == capacity) {
            resize(Math.max(16, Math.multiplyExact(capacity, 2)));
        }
        return size++;
    }

    private void resize(int rows) {
        capacity = rows;
        if (nulls != null) {
            nulls = Arrays.copyOf(nulls, rows);
        }
        switch (storage) {
            case LONG -> longs = Arrays.copyOf(longs, rows);
            case DOUBLE -> doubles = Arrays.copyOf(doubles, rows);
            case OBJECT -> objects = Arrays.copyOf(objects, rows);
            case BYTES -> {
                starts = Arrays.copyOf(starts, rows);
                ends = Arrays.copyOf(ends, rows);
            }
        }
    }
}
