package org.legacyfmt.exec.store;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;

/** Reads what {@link BatchEncoder} wrote. */
final class BatchDecoder {
    private final ByteBuffer in;

    private BatchDecoder(byte[] bytes) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Batch decode(byte[] bytes, List<DataType> types) {
        BatchDecoder decoder = new BatchDecoder(bytes);
        int size = decoder.in.getInt();
        List<FlatVector> columns = new ArrayList<>(types.size());
        for (DataType type : types) {
            columns.add(decoder.read(type, size));
        }
        return Batch.of(size, columns);
    }

    private FlatVector read(DataType type, int size) {
        boolean[] nulls = in.get() == 0 ? null : new boolean[size];
        for (int row = 0; nulls != null && row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return switch (in.get() == 0 ? type.kind().storage() : Kind.Storage.OBJECT) {
            case LONG -> new LongVector(readLongs(size), nulls, size);
            case DOUBLE -> {
                double[] values = new double[size];
                in.asDoubleBuffer().get(values);
                skip(size * Double.BYTES);
                yield new DoubleVector(values, nulls, size);
            }
            case BYTES -> {
                int[] starts = new int[size];
                int[] ends = new int[size];
                for (int row = 0; row < size; row++) {
                    starts[row] = skip(in.getInt());
                    ends[row] = in.position();
                }
                yield new BytesVector(in.array(), starts, ends, nulls, size);
            }
            case OBJECT -> {
                @Nullable Object[] values = new Object[size];
                for (int row = 0; row < size; row++) {
                    values[row] = nulls != null && nulls[row] ? null : readObject(type);
                }
                yield new ObjectVector(values, size);
            }
        };
    }

    private long[] readLongs(int size) {
        int width = in.get();
        long least = in.getLong();
        return new PackedLongs(least, width, in.array(), skip(size * width)).unpack(0, size);
    }

    private Object readObject(DataType type) {
        if (type.kind().storage() == Kind.Storage.LONG) {
            int length = in.getInt();
            return new BigInteger(in.array(), skip(length), length);
        }
        if (type.kind() == Kind.INTERVAL) {
            return new Interval(in.getInt(), in.getInt(), Duration.ofSeconds(in.getLong(), in.getInt()));
        }
        List<@Nullable Object> items = new ArrayList<>();
        for (DataType child : type.children()) {
            FlatVector values = read(child, type.kind() == Kind.ARRAY ? in.getInt() : 1);
            for (int row = 0; row < values.size(); row++) {
                items.add(Values.get(child, values, row));
            }
        }
        return Collections.unmodifiableList(items);
    }

    /** Returns where the skipped bytes start. */
    private int skip(int bytes) {
        int start = in.position();
        in.position(start + bytes);
        return start;
    }
}
