package org.legacyfmt.exec.key;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Buffers;

/** Numbers the values of a column of longs, doubles or wide units. */
final class NumberIds implements ValueIds {
    private static final int BYTES_PER_WIDE_VALUE = 200;

    private final DataType type;
    private final LongIds longs;
    private final Map<BigInteger, Integer> wideIds = new HashMap<>();
    private final Map<Integer, BigInteger> wideValues = new HashMap<>();
    private int nullId = -1;

    NumberIds(DataType type, Cancellation cancellation) {
        this.type = type;
        this.longs = new LongIds(cancellation);
    }

    @Override
    public int size() {
        return longs.size();
    }

    @Override
    public void ids(FlatVector values, int count, boolean adds, int[] ids, Buffers scratch) {
        if (values instanceof ObjectVector wide) {
            for (int row = 0; row < count; row++) {
                ids[row] = wide.isNull(row) ? nullId(adds) : id((BigInteger) wide.get(row), adds);
            }
            return;
        }
        long[] words = values instanceof DoubleVector doubles
                ? keyBits(doubles.values(), count, scratch.longs(count))
                : ((LongVector) values).values();
        boolean complete = longs.find(words, count, adds, ids) || !adds;
        boolean[] nulls = values.nulls();
        if (complete && nulls == null) {
            return;
        }
        for (int row = 0; row < count; row++) {
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(adds);
            } else if (adds && ids[row] < 0) {
                ids[row] = longs.add(words[row]);
            }
        }
    }

    @Override
    public FlatVector values(int[] ids, int count) {
        VectorBuilder builder = new VectorBuilder(type, count);
        boolean floating = type.kind().isFloating();
        for (int i = 0; i < count; i++) {
            BigInteger wide = wideValues.isEmpty() ? null : wideValues.get(ids[i]);
            if (ids[i] == nullId) {
                builder.appendNull();
            } else if (wide != null) {
                builder.appendUnits(wide);
            } else if (floating) {
                builder.appendDouble(Double.longBitsToDouble(longs.key(ids[i])));
            } else {
                builder.appendLong(longs.key(ids[i]));
            }
        }
        return builder.build();
    }

    @Override
    public long bytes() {
        return longs.bytes() + (long) wideIds.size() * BYTES_PER_WIDE_VALUE;
    }

    private static long[] keyBits(double[] values, int count, long[] bits) {
        for (int row = 0; row < count; row++) {
            bits[row] = Hashes.keyBits(values[row]);
        }
        return bits;
    }

    private int nullId(boolean adds) {
        if (adds && nullId < 0) {
            nullId = longs.setAside();
        }
        return nullId;
    }

    private int id(BigInteger units, boolean adds) {
        if (units.bitLength() < Long.SIZE) {
            return adds ? longs.add(units.longValue()) : longs.find(units.longValue());
        }
        int id = wideIds.getOrDefault(units, -1);
        if (adds && id < 0) {
            id = longs.setAside();
            wideIds.put(units, id);
            wideValues.put(id, units);
        }
        return id;
    }
}
