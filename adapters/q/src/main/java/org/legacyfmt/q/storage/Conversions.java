package org.legacyfmt.q.storage;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Brings values to the type that their column has in the table's newest rows. */
final class Conversions {
    private Conversions() {}

    /** Whether vectors of the stored type are vectors of the wanted type as they are. */
    static boolean isNeedless(QType stored, QType wanted) {
        return stored.isKinOf(wanted)
                && (wanted.sqlType().kind().isInteger()
                        ? stored.width() <= wanted.width()
                        : stored.sqlType().equals(wanted.sqlType()));
    }

    /** Converts between kindred types. Returns nothing if a value would lose digits or range. */
    static Optional<Vector> convert(Vector vector, QType stored, QType wanted) {
        if (isNeedless(stored, wanted)) {
            return Optional.of(vector);
        }
        VectorBuilder converted = new VectorBuilder(wanted.sqlType(), vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = Values.get(stored.sqlType(), vector, row);
            if (!fits(value, wanted)) {
                return Optional.empty();
            }
            converted.append(value);
        }
        return Optional.of(converted.build());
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

    private static boolean fits(@Nullable Object value, QType wanted) {
        if (value instanceof Long number) {
            return wanted == QType.INT ? number == number.intValue() : number == number.shortValue();
        }
        Duration time = value instanceof LocalDateTime moment ? Ticks.sinceEpoch(moment) : (Duration) value;
        return time == null
                || Ticks.seconds(time).stripTrailingZeros().scale()
                        <= wanted.sqlType().scale();
    }
}
