package org.legacyfmt.hyper.storage;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.FlatValues;
import org.legacyfmt.core.block.HeapCost;
import org.legacyfmt.core.block.PackedCodes;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;

/** The 128-bit types: wide decimals, intervals and UUIDs. */
final class WideValues extends FlatValues {
    private final StoredType type;
    private final IntToLongFunction low;
    private final IntToLongFunction high;
    private final int objectBytes;

    private WideValues(
            StoredType type,
            IntToLongFunction low,
            IntToLongFunction high,
            int objectBytes,
            boolean @Nullable [] nulls) {
        super(nulls);
        this.type = type;
        this.low = low;
        this.high = high;
        this.objectBytes = objectBytes;
    }

    static WideValues uncompressed(StoredType type, byte[] bytes, int offset, boolean @Nullable [] nulls) {
        return new WideValues(
                type,
                row -> LittleEndian.s64(bytes, offset + row * StoredType.WIDE),
                row -> LittleEndian.s64(bytes, offset + row * StoredType.WIDE + Long.BYTES),
                bytes.length,
                nulls);
    }

    /** Codes count from the minimum that lies at {@code at}, or from just below it if code 0 is NULL. */
    static WideValues truncated(StoredType type, byte[] bytes, int at, PackedCodes codes, boolean @Nullable [] nulls) {
        long minimumLow = LittleEndian.s64(bytes, at);
        long minimumHigh = LittleEndian.s64(bytes, at + Long.BYTES);
        long base = nulls == null ? minimumLow : minimumLow - 1;
        IntToLongFunction low = row -> base + codes.get(row);
        IntToLongFunction high =
                row -> minimumHigh + (Long.compareUnsigned(low.applyAsLong(row), minimumLow) < 0 ? 1 : 0);
        return new WideValues(type, low, high, bytes.length, nulls);
    }

    @Override
    public FlatVector read(RowSelection rows, DecodeBuffers buffers) {
        if (type == StoredType.UUID) {
            return uuids(rows, buffers);
        }
        if (type == StoredType.BIG_NUMERIC && narrow(rows, buffers.longs())) {
            return new LongVector(buffers.longs(), readNulls(rows, buffers), rows.count());
        }
        @Nullable Object[] values = new Object[rows.count()];
        for (int i = 0; i < values.length; i++) {
            int row = rows.get(i);
            if (!isNull(row)) {
                values[i] = type == StoredType.INTERVAL ? interval(row) : bigInteger(row);
            }
        }
        return new ObjectVector(values, values.length);
    }

    @Override
    public long retainedBytes() {
        return HeapCost.ofArray(objectBytes) + nullBytes();
    }

    /** Returns whether every value fits a long. */
    private boolean narrow(RowSelection rows, long[] target) {
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.get(i);
            target[i] = low.applyAsLong(row);
            if (high.applyAsLong(row) != target[i] >> (Long.SIZE - 1) && !isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private BytesVector uuids(RowSelection rows, DecodeBuffers buffers) {
        ByteBuffer printed = ByteBuffer.allocate(rows.count() * StoredType.WIDE);
        int[] starts = buffers.ints();
        int[] ends = buffers.ends();
        for (int i = 0; i < rows.count(); i++) {
            starts[i] = printed.position();
            ends[i] = putBigEndian(printed, rows.get(i)).position();
        }
        return new BytesVector(printed.array(), starts, ends, readNulls(rows, buffers), rows.count());
    }

    private BigInteger bigInteger(int row) {
        return new BigInteger(
                putBigEndian(ByteBuffer.allocate(StoredType.WIDE), row).array());
    }

    private Interval interval(int row) {
        long calendar = high.applyAsLong(row);
        Duration time = Duration.of(low.applyAsLong(row), ChronoUnit.MICROS);
        return new Interval((int) (calendar >> Integer.SIZE), (int) calendar, time);
    }

    private ByteBuffer putBigEndian(ByteBuffer target, int row) {
        return target.putLong(high.applyAsLong(row)).putLong(low.applyAsLong(row));
    }
}
