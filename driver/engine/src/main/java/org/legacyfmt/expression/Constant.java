package org.legacyfmt.expression;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** A literal or a bound parameter: a boxed value, with no digits beyond its type's scale. */
public record Constant(@Nullable Object value, DataType type) implements Expression {
    public static final Constant NULL = new Constant(null, DataType.NULL);
    public static final Constant TRUE = new Constant(true, DataType.BOOLEAN);
    public static final Constant FALSE = new Constant(false, DataType.BOOLEAN);

    /** The most digits of a computed decimal. */
    public static final int MAX_DIGITS = 1000;

    private static final ImmutableMap<Class<?>, DataType> PLAIN_TYPES = ImmutableMap.of(
            Boolean.class, DataType.BOOLEAN,
            Double.class, DataType.DOUBLE,
            String.class, DataType.VARCHAR,
            byte[].class, DataType.VARBINARY,
            UUID.class, DataType.UUID,
            LocalDate.class, DataType.DATE,
            Interval.class, DataType.INTERVAL);

    public static Constant of(long value) {
        return new Constant(value, (int) value == value ? DataType.INTEGER : DataType.BIGINT);
    }

    /** Refuses half of a surrogate pair, which UTF-8 would turn into a question mark. */
    public static Constant of(String value) {
        if (value.codePoints().anyMatch(character -> Character.getType(character) == Character.SURROGATE)) {
            throw new QueryException(SqlState.DATA_EXCEPTION, "A text holds half of a surrogate pair");
        }
        return new Constant(value, DataType.VARCHAR);
    }

    /** Gives a boxed value the type that holds it exactly. A {@code Duration} is an interval, not a time of day. */
    public static Constant ofValue(Object value) {
        if (value instanceof Long integer) {
            return of(integer);
        }
        if (value instanceof BigDecimal number) {
            return decimal(number);
        }
        if (value instanceof Duration length) {
            return new Constant(length, DataType.temporal(Kind.DURATION, scaleOf(length)));
        }
        if (value instanceof LocalDateTime time) {
            return new Constant(time, DataType.timestamp(scaleOf(Ticks.sinceEpoch(time))));
        }
        if (value instanceof LocalDate date && (int) date.toEpochDay() != date.toEpochDay()) {
            throw Calls.outOfRange("reading " + date, DataType.DATE, null);
        }
        return value instanceof List<?> items
                ? array(
                        items.stream()
                                .<Expression>map(item -> item == null ? NULL : ofValue(item))
                                .toList(),
                        DataType.NULL)
                : new Constant(value, plainType(value));
    }

    /** An interval as a duration, which is faster, if that keeps its days and hours apart. */
    public static Constant ofInterval(Interval interval) {
        Duration length = interval.length();
        if (interval.months() == 0 && interval.days() == 0) {
            return new Constant(length, DataType.hours(scaleOf(length)));
        }
        return ofValue(Conversions.toInterval(DataType.DURATION, length).equals(interval) ? length : interval);
    }

    /** The digits after the point that a time needs. */
    public static int scaleOf(Duration time) {
        return Math.max(0, Ticks.seconds(time).stripTrailingZeros().scale());
    }

    private static Constant decimal(BigDecimal number) {
        if (Math.abs((long) number.scale()) > MAX_DIGITS || number.precision() > MAX_DIGITS) {
            throw new QueryException(SqlState.NUMBER_OUT_OF_RANGE, "A number has more than " + MAX_DIGITS + " digits");
        }
        BigDecimal plain = number.setScale(Math.max(0, number.scale()));
        return new Constant(plain, DataType.decimal(Math.max(plain.precision(), plain.scale()), plain.scale()));
    }

    /** An array of constants in their common type, or in the given one if they have none. */
    static Constant array(List<Expression> items, DataType otherwise) {
        List<Expression> elements = CommonTypes.unify("An array", items);
        DataType element = elements.isEmpty() ? DataType.NULL : elements.get(0).type();
        return new Constant(
                elements.stream()
                        .map(item -> item instanceof Constant constant ? constant.value() : Evaluators.valueOf(item))
                        .toList(),
                DataType.array(element.kind() == Kind.NULL ? otherwise : element));
    }

    private static DataType plainType(Object value) {
        DataType type = PLAIN_TYPES.get(value.getClass());
        checkArgument(type != null, "%s is not a boxed value", value.getClass());
        return type;
    }

    @Override
    public boolean isNullable(IntPredicate nullableColumns) {
        return value == null;
    }

    @Override
    public String toString() {
        if (value == null) {
            return "NULL";
        }
        String text = ValueText.format(type, value);
        return value instanceof Number || value instanceof Boolean ? text : "'" + text.replace("'", "''") + "'";
    }
}
