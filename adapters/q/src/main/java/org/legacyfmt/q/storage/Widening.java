package org.legacyfmt.q.storage;

import com.google.common.math.LongMath;
import java.math.BigInteger;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Converts stored values to the wider type of their column. No conversion loses a digit. */
final class Widening {
    private Widening() {}

    /** The wanted type must {@linkplain QType#holds hold} the stored one. */
    static Vector widen(Vector vector, QType stored, QType wanted) {
        // Reals are decoded as doubles and all integers as longs, so most pairs need no work.
        if (stored == wanted || !(vector instanceof LongVector longs)) {
            return vector;
        }
        DataType type = wanted.sqlType();
        if (type.kind().isFloating()) {
            return toDoubles(longs, type);
        }
        return type.kind().isScaled() ? rescale(longs, stored.sqlType(), type) : vector;
    }

    /** Gives each atom as JSON: q stores a partition of a mixed column as a vector if its items happen to agree. */
    static Vector toJson(Vector vector, QType stored) {
        VectorBuilder texts = new VectorBuilder(DataType.VARCHAR, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = Values.get(stored.sqlType(), vector, row);
            texts.append(value == null ? null : ValueText.json(stored.sqlType(), value));
        }
        return texts.build();
    }

    private static Vector toDoubles(LongVector integers, DataType type) {
        VectorBuilder doubles = new VectorBuilder(type, integers.size());
        for (int row = 0; row < integers.size(); row++) {
            if (integers.isNull(row)) {
                doubles.appendNull();
            } else {
                doubles.appendDouble((double) integers.values()[row]);
            }
        }
        return doubles.build();
    }

    private static Vector rescale(LongVector times, DataType from, DataType to) {
        boolean days = from.kind() == Kind.DATE;
        long origin = days ? Ticks.EPOCH_DAY : 0;
        long factor = days ? Ticks.perDay(to.scale()) : Ticks.perSecond(to.scale() - from.scale());
        VectorBuilder scaled = new VectorBuilder(to, times.size());
        for (int row = 0; row < times.size(); row++) {
            long units = times.values()[row] - origin;
            long product = LongMath.saturatedMultiply(units, factor);
            if (times.isNull(row)) {
                scaled.appendNull();
            } else if (product == Long.MIN_VALUE || product == Long.MAX_VALUE) {
                scaled.appendUnits(BigInteger.valueOf(units).multiply(BigInteger.valueOf(factor)));
            } else {
                scaled.appendLong(product);
            }
        }
        return scaled.build();
    }
}
