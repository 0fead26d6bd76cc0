package org.legacyfmt.core.vector;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;

/** Reads single rows of vectors as the boxed values that {@link Kind} names. */
public final class Values {
    private Values() {}

    public static @Nullable Object get(DataType type, Vector vector, int row) {
        if (vector instanceof DictionaryVector coded) {
            return get(type, coded.dictionary(), coded.codes()[row]);
        }
        if (vector.isNull(row)) {
            return null;
        }
        if (vector instanceof LongVector longs) {
            return box(type, longs.values()[row]);
        }
        if (vector instanceof DoubleVector doubles) {
            return doubles.values()[row];
        }
        if (vector instanceof BytesVector bytes) {
            return box(type, bytes, row);
        }
        Object value = ((ObjectVector) vector).get(row);
        return value instanceof BigInteger units ? box(type, units) : value;
    }

    /** The units of a decimal or a time that is not NULL, whether its vector holds longs or wider numbers. */
    public static BigInteger units(FlatVector vector, int row) {
        return vector instanceof LongVector longs
                ? BigInteger.valueOf(longs.values()[row])
                : (BigInteger) ((ObjectVector) vector).get(row);
    }

    /** A vector of one row. */
    public static FlatVector single(DataType type, @Nullable Object value) {
        VectorBuilder builder = new VectorBuilder(type, 1);
        builder.append(value);
        return builder.build();
    }

    /** Boxes what a {@link LongVector} holds. */
    public static Object box(DataType type, long value) {
        return switch (type.kind()) {
            case BOOLEAN -> value != 0;
            case DECIMAL -> unpadded(BigDecimal.valueOf(value, type.scale()));
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME, DURATION -> Ticks.toDuration(value, type.scale());
            case TIMESTAMP, TIMESTAMP_TZ -> Ticks.toDateTime(Ticks.toDuration(value, type.scale()));
            default -> value;
        };
    }

    /** Boxes the units of a decimal or a time. */
    public static Object box(DataType type, BigInteger units) {
        if (type.kind() == Kind.DECIMAL) {
            return unpadded(new BigDecimal(units, type.scale()));
        }
        Duration duration = Ticks.toDuration(units, type.scale());
        return type.kind().isTimestamp() ? Ticks.toDateTime(duration) : duration;
    }

    private static Object box(DataType type, BytesVector vector, int row) {
        if (type.kind() == Kind.UUID) {
            ByteBuffer bytes = ByteBuffer.wrap(vector.bytes(row));
            return new UUID(bytes.getLong(), bytes.getLong());
        }
        return type.kind() == Kind.VARBINARY ? vector.bytes(row) : vector.text(row);
    }

    /** A scale beyond 38 only makes room for numbers of any scale, so the zeros that fill it are dropped. */
    private static BigDecimal unpadded(BigDecimal value) {
        if (value.scale() <= DataType.MAX_DECIMAL_PRECISION) {
            return value;
        }
        BigDecimal shortest = value.stripTrailingZeros();
        return shortest.setScale(Math.max(0, shortest.scale()));
    }
}
