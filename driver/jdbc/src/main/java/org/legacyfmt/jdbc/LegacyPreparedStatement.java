package org.legacyfmt.jdbc;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.result.LegacyResultSetMetaData;
import org.legacyfmt.jdbc.type.ParameterValues;
import org.legacyfmt.jdbc.type.WallClock;
import org.legacyfmt.session.Session;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Description;

/** A prepared statement. It is planned when it runs, as each parameter keeps its own type and the files may change. */
public final class LegacyPreparedStatement extends StreamSetters {
    private final Session session;
    private final String sql;
    private final int parameterCount;
    private final BoundValues parameters;

    LegacyPreparedStatement(LegacyConnection connection, String sql) throws SQLException {
        super(connection);
        this.session = connection.session();
        this.sql = sql;
        this.parameterCount = SqlErrors.call(() -> session.parameterCount(sql));
        this.parameters = new BoundValues(parameterCount);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        checkOpen();
        return run(sql, parameters.values());
    }

    @Override
    public boolean execute() throws SQLException {
        executeQuery();
        return true;
    }

    @Override
    public ResultSet executeQuery(String otherSql) throws SQLException {
        checkOpen();
        throw SqlErrors.invalidArgument("A prepared statement runs only the SQL that it was prepared with");
    }

    @Override
    public int executeUpdate() throws SQLException {
        throw refuseWrite();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        throw refuseWrite();
    }

    @Override
    public void addBatch() throws SQLException {
        throw refuseWrite();
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        ResultSet current = getResultSet();
        return current == null || current.isClosed()
                ? new LegacyResultSetMetaData(describe().columns())
                : current.getMetaData();
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new LegacyParameterMetaData(
                parameterCount == 0 ? List.of() : describe().parameterTypes());
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        parameters.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value, int targetType) throws SQLException {
        checkOpen();
        if (value instanceof Timestamp && targetType == Types.TIMESTAMP) {
            set(index, value, null);
        } else {
            parameters.set(index, Argument.of(convert(value, targetType)));
        }
    }

    /** The last argument is the length of a stream, or the scale to which a decimal is rounded. */
    @Override
    public void setObject(int index, @Nullable Object value, int targetType, int scaleOrLength) throws SQLException {
        checkOpen();
        if ((targetType == Types.DECIMAL || targetType == Types.NUMERIC)
                && convert(value, targetType).value() instanceof BigDecimal decimal) {
            set(index, decimal.scale() <= scaleOrLength ? decimal : round(decimal, scaleOrLength), null);
        } else {
            setObject(index, read(value, scaleOrLength), targetType);
        }
    }

    @Override
    void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException {
        checkOpen();
        parameters.set(
                index, SqlErrors.call(() -> ParameterValues.argument(read(value, WHOLE), WallClock.of(calendar))));
    }

    private static Constant convert(@Nullable Object value, int targetType) throws SQLException {
        return SqlErrors.call(
                () -> ParameterValues.convert(ParameterValues.forType(read(value, WHOLE), targetType), targetType));
    }

    private static BigDecimal round(BigDecimal decimal, int scale) throws SQLException {
        SqlErrors.checkNotNegative(scale, "scale");
        return decimal.setScale(scale, RoundingMode.HALF_UP);
    }

    private Description describe() throws SQLException {
        return SqlErrors.call(() -> session.describe(sql));
    }
}
