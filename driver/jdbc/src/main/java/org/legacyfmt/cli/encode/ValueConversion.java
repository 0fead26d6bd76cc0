package org.legacyfmt.cli.encode;

import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/**
 * How types change on their way into a file, also inside arrays and rows. Two of our types are wider than their namesakes
 * elsewhere: a TIME may lie outside one day, and a computed DECIMAL may have over 38 digits. Such a column is written in
 * the usual type until a value does not fit, and then again in a wider one, so no value is lost and no scan is added.
 *
 * @param microseconds whether finer times are rounded down to the microsecond
 * @param checksRange whether a value that does not fit the usual type throws {@link NarrowTypeException}
 * @param widened the columns in which a TIME becomes INTERVAL DAY TO SECOND, and a long DECIMAL becomes text
 */
public record ValueConversion(boolean microseconds, boolean checksRange, Set<Integer> widened) {
    public static final int MICRO_SCALE = 6;

    private static final Duration DAY = Duration.ofDays(1);

    public ValueConversion widening(int column) {
        return new ValueConversion(microseconds, checksRange, Set.copyOf(Sets.union(widened, Set.of(column))));
    }

    /** The type in which a column is written. */
    public DataType type(int column, DataType type) {
        if (!type.children().isEmpty()) {
            List<DataType> children =
                    type.children().stream().map(child -> type(column, child)).toList();
            return new DataType(type.kind(), 0, 0, children, null);
        }
        if (isLongDecimal(type)) {
            return widened.contains(column) || type.scale() > DataType.MAX_DECIMAL_PRECISION
                    ? DataType.VARCHAR
                    : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, type.scale());
        }
        if (!isTime(type)) {
            return type;
        }
        return DataType.temporal(
                type.kind() == Kind.TIME && widened.contains(column) ? Kind.DURATION : type.kind(),
                isCut(type) ? MICRO_SCALE : type.scale());
    }

    /** The columns with the types in which they are written. */
    public List<ResultColumn> columns(List<ResultColumn> given) {
        List<ResultColumn> converted = new ArrayList<>();
        for (ResultColumn column : given) {
            DataType type = type(converted.size(), column.type());
            converted.add(new ResultColumn(column.label(), type, column.nullable(), column.origin()));
        }
        return converted;
    }

    /** The converted rows. Closing them closes the given ones. */
    public Rows apply(Rows rows, ValueChanges changes) {
        List<ResultColumn> given = rows.columns();
        return Rows.of(columns(given), () -> convert(rows.next(), given, changes), rows::close);
    }

    private @Nullable Batch convert(@Nullable Batch batch, List<ResultColumn> given, ValueChanges changes) {
        if (batch == null) {
            return null;
        }
        List<Vector> vectors = new ArrayList<>(given.size());
        for (int column = 0; column < given.size(); column++) {
            vectors.add(convert(column, given.get(column), batch.column(column), changes));
        }
        return Batch.of(batch.size(), vectors);
    }

    private Vector convert(int column, ResultColumn source, Vector vector, ValueChanges changes) {
        DataType type = source.type();
        if (!touches(column, type)) {
            return vector;
        }
        long[] cut = {0};
        Vector converted;
        if (isTime(type) && vector.flat() instanceof LongVector ticks) {
            converted = convertTicks(column, type, ticks, cut);
        } else {
            VectorBuilder builder = new VectorBuilder(type(column, type), vector.size());
            for (int row = 0; row < vector.size(); row++) {
                builder.append(convertBoxed(column, type, Values.get(type, vector, row), cut));
            }
            converted = builder.build();
        }
        changes.add(ValueChanges.Cause.CUT, source.label(), cut[0]);
        return converted;
    }

    private Vector convertTicks(int column, DataType type, LongVector ticks, long[] cut) {
        long[] values = ticks.values();
        if (mustLieInDay(column, type)) {
            long day = Ticks.perDay(type.scale());
            for (int row = 0; row < ticks.size(); row++) {
                if ((values[row] < 0 || values[row] >= day) && !ticks.isNull(row)) {
                    throw new NarrowTypeException(column);
                }
            }
        }
        if (!isCut(type)) {
            return ticks;
        }
        long divisor = Ticks.perSecond(type.scale() - MICRO_SCALE);
        long[] micros = new long[ticks.size()];
        for (int row = 0; row < micros.length; row++) {
            micros[row] = Math.floorDiv(values[row], divisor);
            cut[0] += micros[row] * divisor != values[row] && !ticks.isNull(row) ? 1 : 0;
        }
        return new LongVector(micros, ticks.nulls(), micros.length);
    }

    private @Nullable Object convertBoxed(int column, DataType type, @Nullable Object value, long[] cut) {
        if (value instanceof List<?> items) {
            List<@Nullable Object> converted = new ArrayList<>(items.size());
            for (Object item : items) {
                DataType itemType = type.children().get(type.kind() == Kind.ROW ? converted.size() : 0);
                converted.add(convertBoxed(column, itemType, item, cut));
            }
            return converted;
        }
        if (value instanceof BigDecimal number && isLongDecimal(type)) {
            if (type(column, type).kind() == Kind.VARCHAR) {
                return ValueText.format(type, number);
            }
            if (number.precision() > DataType.MAX_DECIMAL_PRECISION) {
                throw new NarrowTypeException(column);
            }
        }
        if (value instanceof Duration time
                && mustLieInDay(column, type)
                && (time.isNegative() || time.compareTo(DAY) >= 0)) {
            throw new NarrowTypeException(column);
        }
        if (value == null || !isCut(type)) {
            return value;
        }
        Object micros = value instanceof Duration time
                ? time.minusNanos(time.toNanosPart() % 1000)
                : ((LocalDateTime) value).truncatedTo(ChronoUnit.MICROS);
        cut[0] += micros.equals(value) ? 0 : 1;
        return micros;
    }

    private boolean touches(int column, DataType type) {
        return isCut(type)
                || isLongDecimal(type)
                || mustLieInDay(column, type)
                || type.children().stream().anyMatch(child -> touches(column, child));
    }

    private boolean mustLieInDay(int column, DataType type) {
        return checksRange && type.kind() == Kind.TIME && !widened.contains(column);
    }

    private boolean isLongDecimal(DataType type) {
        return checksRange && type.kind() == Kind.DECIMAL && type.precision() > DataType.MAX_DECIMAL_PRECISION;
    }

    private boolean isCut(DataType type) {
        return microseconds && hasNanoseconds(type);
    }

    /** Whether a type is a time, a timestamp or a timespan with digits below the microsecond. */
    public static boolean hasNanoseconds(DataType type) {
        return isTime(type) && type.scale() > MICRO_SCALE;
    }

    private static boolean isTime(DataType type) {
        return type.kind().isScaled() && type.kind() != Kind.DECIMAL;
    }
}
