package org.legacyfmt.cli.parquet;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;

/** A column, an array's element or a row's field, and the Parquet type that holds it. Every field is optional. */
record ParquetField(String name, DataType type) {
    /** The width of a UUID, and of a decimal of more than 18 digits. */
    static final int FIXED_BYTES = 16;

    private static final int INT_DIGITS = 9;
    private static final int LONG_DIGITS = 18;

    /** Parquet's own INTERVAL has no sign and only milliseconds, so a calendar interval is a struct. */
    private static final List<ParquetField> INTERVAL_FIELDS = List.of(
            new ParquetField("months", DataType.INTEGER),
            new ParquetField("days", DataType.INTEGER),
            new ParquetField("time", DataType.temporal(Kind.DURATION, ValueConversion.MICRO_SCALE)),
            new ParquetField("nanoseconds", DataType.SMALLINT));

    /** The values of a row's or an interval's {@link #children}. */
    static List<?> fieldValues(Object value) {
        if (value instanceof Interval interval) {
            long nanos = interval.time().toNanosPart() % 1000;
            return List.of(
                    (long) interval.months(),
                    (long) interval.days(),
                    interval.time().minusNanos(nanos),
                    nanos);
        }
        return (List<?>) value;
    }

    List<ParquetField> children() {
        return switch (type.kind()) {
            case ARRAY -> List.of(new ParquetField("element", type.element()));
            case ROW ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i ->
                                new ParquetField("f" + (i + 1), type.children().get(i)))
                        .toList();
            case INTERVAL -> INTERVAL_FIELDS;
            default -> List.of();
        };
    }

    /** Times are in microseconds, which every reader has, unless they need nanoseconds. */
    boolean isInNanoseconds() {
        return ValueConversion.hasNanoseconds(type);
    }

    Type parquetType() {
        Type[] children = children().stream().map(ParquetField::parquetType).toArray(Type[]::new);
        TimeUnit unit = isInNanoseconds() ? TimeUnit.NANOS : TimeUnit.MICROS;
        return switch (type.kind()) {
            case NULL -> leaf(PrimitiveTypeName.INT32, LogicalTypeAnnotation.unknownType());
            case BOOLEAN -> leaf(PrimitiveTypeName.BOOLEAN, null);
            case TINYINT -> leaf(PrimitiveTypeName.INT32, LogicalTypeAnnotation.intType(Byte.SIZE));
            case SMALLINT -> leaf(PrimitiveTypeName.INT32, LogicalTypeAnnotation.intType(Short.SIZE));
            case INTEGER -> leaf(PrimitiveTypeName.INT32, null);
            // Parquet has no type for a timespan. The Arrow schema in the footer says that it is one.
            case BIGINT, DURATION -> leaf(PrimitiveTypeName.INT64, null);
            case DECIMAL -> leaf(decimalStorage(), LogicalTypeAnnotation.decimalType(type.scale(), precision()));
            case REAL -> leaf(PrimitiveTypeName.FLOAT, null);
            case DOUBLE -> leaf(PrimitiveTypeName.DOUBLE, null);
            case CHAR, VARCHAR, GEOGRAPHY -> leaf(PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType());
            case JSON -> leaf(PrimitiveTypeName.BINARY, LogicalTypeAnnotation.jsonType());
            case VARBINARY -> leaf(PrimitiveTypeName.BINARY, null);
            case UUID -> leaf(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, LogicalTypeAnnotation.uuidType());
            case DATE -> leaf(PrimitiveTypeName.INT32, LogicalTypeAnnotation.dateType());
            case TIME -> leaf(PrimitiveTypeName.INT64, LogicalTypeAnnotation.timeType(false, unit));
            case TIMESTAMP -> leaf(PrimitiveTypeName.INT64, LogicalTypeAnnotation.timestampType(false, unit));
            case TIMESTAMP_TZ -> leaf(PrimitiveTypeName.INT64, LogicalTypeAnnotation.timestampType(true, unit));
            case ARRAY -> Types.optionalList().element(children[0]).named(name);
            case ROW, INTERVAL -> Types.optionalGroup().addFields(children).named(name);
        };
    }

    int precision() {
        return type.precision() == 0 ? DataType.MAX_DECIMAL_PRECISION : type.precision();
    }

    private PrimitiveTypeName decimalStorage() {
        if (precision() <= INT_DIGITS) {
            return PrimitiveTypeName.INT32;
        }
        return precision() <= LONG_DIGITS ? PrimitiveTypeName.INT64 : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    }

    private Type leaf(PrimitiveTypeName storage, @Nullable LogicalTypeAnnotation meaning) {
        return Types.optional(storage)
                .length(storage == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? FIXED_BYTES : 0)
                .as(meaning)
                .named(name);
    }
}
