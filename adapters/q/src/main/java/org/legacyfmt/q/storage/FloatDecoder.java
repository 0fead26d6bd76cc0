package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import org.legacyfmt.core.vector.DoubleVector;

/** Decodes reals and floats, of which any NaN is null. */
final class FloatDecoder implements Decoder {
    private final QType type;
    private double[] values = {};
    private boolean[] nulls = {};

    FloatDecoder(QType type) {
        this.type = type;
    }

    @Override
    public DoubleVector decode(ByteBuffer elements, int count) {
        if (values.length < count) {
            values = new double[count];
        }
        double[] target = values;
        if (type == QType.FLOAT) {
            elements.asDoubleBuffer().get(target, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = elements.getFloat(i * Float.BYTES);
            }
        }
        for (int i = 0; i < count; i++) {
            if (Double.isNaN(target[i])) {
                return new DoubleVector(target, markNulls(count), count);
            }
        }
        return new DoubleVector(target, null, count);
    }

    private boolean[] markNulls(int count) {
        if (nulls.length < count) {
            nulls = new boolean[count];
        }
        for (int i = 0; i < count; i++) {
            nulls[i] = Double.isNaN(values[i]);
        }
        return nulls;
    }
}
