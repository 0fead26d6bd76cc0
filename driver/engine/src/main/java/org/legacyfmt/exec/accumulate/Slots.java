package org.legacyfmt.exec.accumulate;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.VectorBuilder;

/** A column with random writes: one value of any type for each group, NULL at first. */
final class Slots {
    private final DataType type;
    private boolean[] present = {};

    /** Longs, or the bits of doubles. */
    private long[] words = {};

    /** Everything else. Empty until it is needed. */
    private @Nullable Object[] objects = {};

    private long objectBytes;

    Slots(DataType type) {
        this.type = type;
    }

    void grow(int capacity) {
        present = Arrays.copyOf(present, capacity);
        Kind.Storage storage = type.kind().storage();
        if (storage == Kind.Storage.LONG || storage == Kind.Storage.DOUBLE) {
            words = Arrays.copyOf(words, capacity);
        }
        if (objects.length > 0) {
            objects = Arrays.copyOf(objects, capacity);
        }
    }

    void set(int group, FlatVector source, int row) {
        present[group] = !source.isNull(row);
        if (objects.length > 0 && objects[group] != null) {
            objectBytes -= ObjectVector.estimateBytes(objects[group]);
            objects[group] = null;
        }
        if (source instanceof LongVector longs) {
            words[group] = longs.values()[row];
        } else if (source instanceof DoubleVector doubles) {
            words[group] = Double.doubleToRawLongBits(doubles.values()[row]);
        } else if (present[group]) {
            objects = objects.length > 0 ? objects : new Object[present.length];
            objects[group] = source instanceof BytesVector bytes ? bytes.bytes(row) : ((ObjectVector) source).get(row);
            objectBytes += ObjectVector.estimateBytes(objects[group]);
        }
    }

    FlatVector get(int[] groups, int count) {
        VectorBuilder builder = new VectorBuilder(type, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            Object object = objects.length > 0 ? objects[group] : null;
            if (!present[group]) {
                builder.appendNull();
            } else if (object instanceof byte[] bytes) {
                builder.appendBytes(bytes, 0, bytes.length);
            } else if (object instanceof BigInteger units) {
                builder.appendUnits(units);
            } else if (object != null) {
                builder.append(object);
            } else if (type.kind().isFloating()) {
                builder.appendDouble(Double.longBitsToDouble(words[group]));
            } else {
                builder.appendLong(words[group]);
            }
        }
        return builder.build();
    }

    long bytes() {
        return present.length + ((long) words.length + objects.length) * Long.BYTES + objectBytes;
    }
}
