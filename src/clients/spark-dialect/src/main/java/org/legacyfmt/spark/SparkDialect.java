package org.legacyfmt.spark;

import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.jdbc.JdbcSQLQueryBuilder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.legacyfmt.core.type.TypedColumns;
import scala.Option;

/**
 * Tells Spark the types of our columns, and takes over only the work that means the same here. Without a dialect, Spark
 * assumes that every expression does.
 */
public final class SparkDialect extends JdbcDialect {
    private static final long serialVersionUID = 1;
    private static final String TYPE_KEY = "legacyfmt.type";

    /** Spark 3 lacks the hooks that tell a column's type and convert its values. */
    private static final boolean HAS_HOOKS = hasHooks();

    @Override
    public boolean canHandle(String url) {
        return HAS_HOOKS && url.regionMatches(true, 0, "jdbc:legacyfmt:", 0, "jdbc:legacyfmt:".length());
    }

    /** Only this hook sees the column itself, so it leaves the type for {@link #getCatalystType}, which Spark calls next. */
    @Override
    public void updateExtraColumnMeta(
            Connection connection, ResultSetMetaData columns, int column, MetadataBuilder metadata) {
        try {
            TypedColumns types = columns.unwrap(TypedColumns.class);
            metadata.putString(
                    TYPE_KEY, SparkTypes.of(types.dataType(column - 1)).json());
        } catch (SQLException e) {
            throw new IllegalStateException("The dialect and the driver come from different jars", e);
        }
    }

    @Override
    public Option<DataType> getCatalystType(int sqlType, String typeName, int size, MetadataBuilder metadata) {
        DataType type = DataType.fromJson(metadata.build().getString(TYPE_KEY));
        metadata.remove(TYPE_KEY);
        return Option.apply(type);
    }

    @Override
    public Date convertJavaDateToDate(Date date) {
        return SparkValues.date(date);
    }

    @Override
    public Timestamp convertJavaTimestampToTimestamp(Timestamp timestamp) {
        return SparkValues.moment(timestamp);
    }

    @Override
    public LocalDateTime convertJavaTimestampToTimestampNTZ(Timestamp timestamp) {
        return SparkValues.reading(timestamp);
    }

    @Override
    public long getDayTimeIntervalAsMicros(String time) {
        return SparkValues.micros(time);
    }

    @Override
    public Option<String> compileExpression(Expression expression) {
        return Option.apply(PushDown.compile(expression).orElse(null));
    }

    @Override
    public JdbcSQLQueryBuilder getJdbcSQLQueryBuilder(JDBCOptions options) {
        return new TopNQueryBuilder(this, options);
    }

    @Override
    public boolean supportsLimit() {
        return true;
    }

    private static boolean hasHooks() {
        return Arrays.stream(JdbcDialect.class.getMethods())
                .anyMatch(method -> method.getName().equals("updateExtraColumnMeta"));
    }
}
