package org.legacyfmt.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.result.LegacyResultSetMetaData;
import org.legacyfmt.jdbc.type.ParameterValues;
import org.legacyfmt.jdbc.type.WallClock;
import org.legacyfmt.session.SearchPath;
import org.legacyfmt.session.Session;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Description;

/**
 * A prepared statement. It is planned when it runs, as each parameter keeps its own type and the files may change, but
 * always in the catalog and schema in which it was prepared. Streams are read at once: a query needs the whole value.
 */
public final class LegacyPreparedStatement extends LegacyStatement implements PreparedStatement {
    private final Session session;
    private final String sql;
    private final SearchPath searchPath;
    private final int parameterCount;
    private final BoundValues parameters;

    private static final long WHOLE = Long.MAX_VALUE;

    LegacyPreparedStatement(LegacyConnection connection, String sql, int holdability) throws SQLException {
        super(connection, holdability);
        this.searchPath = connection.session().searchPath();
        this.session = connection.session();
        this.sql = sql;
        this.parameterCount = SqlErrors.call(() -> session.parameterCount(sql));
        this.parameters = new BoundValues(parameterCount);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        checkOpen();
        return run(sql, searchPath, parameters.values());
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

    /** Binds a value by its class. The calendar's zone, or else the JVM's, is the one in which a date is read. */
    private void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException {
        checkOpen();
        parameters.set(
                index, SqlErrors.call(() -> ParameterValues.argument(read(value, WHOLE), WallClock.of(calendar))));
    }

    @Override
    public void setNull(int index, int type) throws SQLException {
        set(index, null, null);
    }

    @Override
    public void setNull(int index, int type, String typeName) throws SQLException {
        set(index, null, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setURL(int index, @Nullable URL value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBlob(int index, @Nullable Blob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setClob(int index, @Nullable Clob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setNClob(int index, @Nullable NClob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType targetType) throws SQLException {
        setObject(index, value, codeOf(targetType));
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType targetType, int scaleOrLength)
            throws SQLException {
        setObject(index, value, codeOf(targetType), scaleOrLength);
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw SqlErrors.unsupported("the type REF");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw SqlErrors.unsupported("the type ROWID");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("the type XML");
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(ascii(value), WHOLE), null);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        set(index, read(ascii(value), length), null);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(ascii(value), length), null);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setClob(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public void setNClob(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, @Nullable InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream; use setCharacterStream");
    }

    /** Gives up to {@code length} bytes of a stream or characters of a reader, and anything else as it is. */
    private static @Nullable Object read(@Nullable Object value, long length) throws SQLException {
        try {
            if (value instanceof InputStream bytes) {
                SqlErrors.checkNotNegative(length, "length");
                return bytes.readNBytes(Ints.saturatedCast(length));
            }
            if (value instanceof Reader characters) {
                SqlErrors.checkNotNegative(length, "length");
                StringWriter text = new StringWriter();
                characters.transferTo(text);
                return text.getBuffer()
                        .substring(0, (int) Math.min(length, text.getBuffer().length()));
            }
            return value;
        } catch (IOException e) {
            throw SqlErrors.of(SqlState.IO_ERROR, "Cannot read the parameter's stream: " + e, e);
        }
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
        return SqlErrors.call(() -> session.describe(sql, searchPath));
    }

    private static int codeOf(SQLType type) throws SQLException {
        if (type instanceof JDBCType standard) {
            return standard.getVendorTypeNumber();
        }
        throw SqlErrors.unsupported("the type " + type);
    }

    private static @Nullable Reader ascii(@Nullable InputStream bytes) {
        return bytes == null ? null : new InputStreamReader(bytes, US_ASCII.newDecoder());
    }
}
