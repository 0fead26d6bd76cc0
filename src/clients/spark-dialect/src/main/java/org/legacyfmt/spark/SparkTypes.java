package org.legacyfmt.spark;

import org.apache.spark.sql.types.DataTypes;
import org.legacyfmt.core.type.DataType;

/** The Spark type of each SQL type. What Spark has no exact type for is the text that {@code getString} gives. */
final class SparkTypes {
    private SparkTypes() {}

    static org.apache.spark.sql.types.DataType of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case TINYINT, SMALLINT, INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DECIMAL -> decimal(type);
            case REAL -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case VARBINARY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIME -> DataTypes.createDayTimeIntervalType();
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIMESTAMP_TZ -> DataTypes.TimestampType;
            case ARRAY -> array(type.element());
            case NULL, CHAR, VARCHAR, JSON, GEOGRAPHY, UUID, DURATION, INTERVAL, ROW -> DataTypes.StringType;
        };
    }

    private static org.apache.spark.sql.types.DataType decimal(DataType type) {
        int precision =
                Math.max(type.precision() == 0 ? DataType.MAX_DECIMAL_PRECISION : type.precision(), type.scale());
        return precision > DataType.MAX_DECIMAL_PRECISION
                ? DataTypes.StringType
                : DataTypes.createDecimalType(precision, type.scale());
    }

    /** Spark converts elements by their Java class alone, and knows none of ours for times, moments or arrays. */
    private static org.apache.spark.sql.types.DataType array(DataType element) {
        return switch (element.kind()) {
            case ARRAY, TIMESTAMP_TZ -> DataTypes.StringType;
            case TIME -> DataTypes.createArrayType(DataTypes.StringType);
            default -> DataTypes.createArrayType(of(element));
        };
    }
}
