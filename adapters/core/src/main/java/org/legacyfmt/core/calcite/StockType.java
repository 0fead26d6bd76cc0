package org.legacyfmt.core.calcite;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;

/**
 * How stock Calcite sees a stored type.
 *
 * @param converter from a boxed value to Calcite's internal form of {@code sqlType}
 */
record StockType(RelDataType sqlType, UnaryOperator<Object> converter) {
    static final int MILLI_SCALE = 3;

    private static final int MAX_YEAR = 9999;
    private static final int INTERVAL_DAY_DIGITS = 9;

    /** {@code place} names the column in errors. */
    static StockType of(DataType type, Conversion conversion, RelDataTypeFactory types, String place) {
        return new Mapper(conversion, types, place).map(type);
    }

    @Nullable
    Object convert(@Nullable Object value) {
        return value == null ? null : converter.apply(value);
    }

    private record Mapper(Conversion conversion, RelDataTypeFactory types, String place) {
        StockType map(DataType type) {
            return switch (type.kind()) {
                case BOOLEAN -> simple(SqlTypeName.BOOLEAN, value -> value);
                case TINYINT -> simple(SqlTypeName.TINYINT, value -> ((Long) value).byteValue());
                case SMALLINT -> simple(SqlTypeName.SMALLINT, value -> ((Long) value).shortValue());
                case INTEGER -> simple(SqlTypeName.INTEGER, value -> ((Long) value).intValue());
                case BIGINT -> simple(SqlTypeName.BIGINT, value -> value);
                case REAL -> simple(SqlTypeName.REAL, value -> ((Double) value).floatValue());
                case DOUBLE -> simple(SqlTypeName.DOUBLE, value -> value);
                case DECIMAL -> decimal(type);
                case VARBINARY -> simple(SqlTypeName.VARBINARY, value -> new ByteString((byte[]) value));
                case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, DURATION -> temporal(type);
                case ARRAY -> array(map(type.element()));
                case NULL, CHAR, VARCHAR, JSON, GEOGRAPHY, UUID, INTERVAL, ROW -> text(type);
            };
        }

        private StockType decimal(DataType type) {
            RelDataTypeSystem system = types.getTypeSystem();
            if (type.precision() <= system.getMaxPrecision(SqlTypeName.DECIMAL)
                    && type.scale() <= system.getMaxScale(SqlTypeName.DECIMAL)) {
                return new StockType(
                        types.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale()), value -> value);
            }
            return conversion == Conversion.TRUNCATE
                    ? simple(SqlTypeName.DOUBLE, value -> ((BigDecimal) value).doubleValue())
                    : text(type);
        }

        private StockType temporal(DataType type) {
            if (conversion == Conversion.TEXT) {
                return text(type);
            }
            if (type.scale() > MILLI_SCALE && conversion == Conversion.EXACT) {
                return type.kind() == Kind.DURATION
                        ? simple(SqlTypeName.BIGINT, value -> ((Duration) value).toNanos())
                        : text(type);
            }
            int scale = Math.min(type.scale(), MILLI_SCALE);
            return switch (type.kind()) {
                case DATE -> simple(SqlTypeName.DATE, value -> date(type, (LocalDate) value));
                case TIME ->
                    new StockType(types.createSqlType(SqlTypeName.TIME, scale), value -> time(type, (Duration) value));
                case DURATION ->
                    new StockType(
                            types.createSqlIntervalType(new SqlIntervalQualifier(
                                    TimeUnit.DAY, INTERVAL_DAY_DIGITS, TimeUnit.SECOND, scale, SqlParserPos.ZERO)),
                            value -> ((Duration) value).dividedBy(Duration.ofMillis(1)));
                default ->
                    new StockType(
                            types.createSqlType(SqlTypeName.TIMESTAMP, scale),
                            value -> timestamp(type, (LocalDateTime) value));
            };
        }

        private int date(DataType type, LocalDate date) {
            checkRange(date.getYear() >= 1 && date.getYear() <= MAX_YEAR, type, date);
            return (int) date.toEpochDay();
        }

        private int time(DataType type, Duration time) {
            checkRange(!time.isNegative() && time.toDays() == 0, type, time);
            return (int) time.toMillis();
        }

        private long timestamp(DataType type, LocalDateTime time) {
            checkRange(time.getYear() >= 1 && time.getYear() <= MAX_YEAR, type, time);
            return time.toInstant(ZoneOffset.UTC).toEpochMilli();
        }

        /** Calcite would print such a value as another one. */
        private void checkRange(boolean inRange, DataType type, Object value) {
            if (!inRange) {
                throw new FormatException(
                        Fault.BAD_VALUE,
                        place + " holds " + ValueText.format(type, value)
                                + ", which is beyond Calcite's range; set the operand conversion to text");
            }
        }

        private StockType array(StockType element) {
            RelDataType elementType = types.createTypeWithNullability(element.sqlType(), true);
            return new StockType(types.createArrayType(elementType, -1), value -> {
                List<@Nullable Object> items = new ArrayList<>();
                ((List<?>) value).forEach(item -> items.add(element.convert(item)));
                return items;
            });
        }

        private StockType text(DataType type) {
            return simple(SqlTypeName.VARCHAR, value -> ValueText.format(type, value));
        }

        private StockType simple(SqlTypeName name, UnaryOperator<Object> converter) {
            return new StockType(types.createSqlType(name), converter);
        }
    }
}
