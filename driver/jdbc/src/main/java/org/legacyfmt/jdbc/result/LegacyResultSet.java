package org.legacyfmt.jdbc.result;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.NumberConversions;
import org.legacyfmt.jdbc.type.ObjectConversions;
import org.legacyfmt.jdbc.type.TimeConversions;
import org.legacyfmt.jdbc.type.WallClock;
import org.legacyfmt.session.Rows;

/** A forward-only, read-only result. One thread reads it at a time; any thread may close it. */
public final class LegacyResultSet extends ReadOnlyResultSet {
    private final Rows rows;
    private final ResultOwner owner;
    private final LegacyResultSetMetaData metaData;
    private final RowCursor cursor;
    private final WallClock defaultClock = WallClock.of(null);
    private int fetchSize;
    private boolean wasNull;
    private volatile boolean closed;

    public LegacyResultSet(Rows rows, ResultOwner owner) throws SQLException {
        this.rows = rows;
        this.owner = owner;
        this.fetchSize = owner.fetchSize();
        this.metaData = new LegacyResultSetMetaData(rows.columns());
        this.cursor = new RowCursor(rows);
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        return cursor.next();
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : reader.getString(cursor.row());
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return !wasNull && reader.getBoolean(cursor.row());
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) getInteger(column, Byte.MAX_VALUE, "byte");
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) getInteger(column, Short.MAX_VALUE, "short");
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) getInteger(column, Integer.MAX_VALUE, "int");
    }

    @Override
    public long getLong(int column) throws SQLException {
        return getInteger(column, Long.MAX_VALUE, "long");
    }

    @Override
    public float getFloat(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? 0 : reader.getFloat(cursor.row());
    }

    @Override
    public double getDouble(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? 0 : reader.getDouble(cursor.row());
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : NumberConversions.toDecimal(reader.type(), boxed(reader));
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : ObjectConversions.toBytes(reader.type(), boxed(reader));
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : TimeConversions.toDate(reader.type(), boxed(reader), clock(calendar));
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : TimeConversions.toTime(reader.type(), boxed(reader), clock(calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : TimeConversions.toTimestamp(reader.type(), boxed(reader), clock(calendar));
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? null : LegacyArray.toObject(reader.type(), boxed(reader), defaultClock);
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> target) throws SQLException {
        ColumnReader reader = reader(column);
        SqlErrors.required(target, "class");
        return wasNull ? null : LegacyArray.toObject(reader.type(), boxed(reader), target, defaultClock);
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        return metaData.findColumn(label);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return metaData;
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        checkOpen();
        return owner.statement();
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return owner.holdability();
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    /** Rows always stream in batches, so the hint changes nothing. */
    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative(rows, "fetch size");
        fetchSize = rows;
    }

    /** Warnings are raised on the statement. */
    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        if (cursor.rowNumber() > Integer.MAX_VALUE) {
            throw SqlErrors.of(SqlState.NUMBER_OUT_OF_RANGE, "The row's number is outside the range of int");
        }
        return (int) cursor.rowNumber();
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return cursor.isBeforeFirst();
    }

    @Override
    public boolean isFirst() throws SQLException {
        checkOpen();
        return cursor.rowNumber() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        checkOpen();
        return cursor.isLast();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        checkOpen();
        return cursor.isAfterLast();
    }

    @Override
    public boolean isClosed() {
        return closed || owner.isClosed();
    }

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            SqlErrors.run(rows::close);
            owner.resultClosed(this);
        }
    }

    @Override
    void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.of(SqlState.OBJECT_CLOSED, "The result set is closed");
        }
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    /** There are no user-defined types to map. */
    @Override
    public @Nullable Object getObject(int column, Map<String, Class<?>> userTypes) throws SQLException {
        return getObject(column);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        BigDecimal value = getBigDecimal(column);
        return value == null ? null : SqlErrors.call(() -> value.setScale(scale, RoundingMode.HALF_UP));
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    @Override
    public @Nullable Clob getClob(int column) throws SQLException {
        return getObject(column, Clob.class);
    }

    @Override
    public @Nullable NClob getNClob(int column) throws SQLException {
        return getObject(column, NClob.class);
    }

    @Override
    public @Nullable URL getURL(int column) throws SQLException {
        return getObject(column, URL.class);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        Clob text = getClob(column);
        return text == null ? null : text.getAsciiStream();
    }

    @Deprecated
    @Override
    public @Nullable InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream; use getCharacterStream");
    }

    @Override
    public @Nullable Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("the type REF");
    }

    @Override
    public @Nullable RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("the type ROWID");
    }

    @Override
    public @Nullable SQLXML getSQLXML(int column) throws SQLException {
        throw SqlErrors.unsupported("the type XML");
    }

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
        return getBigDecimal(findColumn(label), scale);
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Time getTime(String label) throws SQLException {
        return getTime(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable InputStream getAsciiStream(String label) throws SQLException {
        return getAsciiStream(findColumn(label));
    }

    @Deprecated
    @Override
    public @Nullable InputStream getUnicodeStream(String label) throws SQLException {
        return getUnicodeStream(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(String label, Map<String, Class<?>> userTypes) throws SQLException {
        return getObject(findColumn(label), userTypes);
    }

    @Override
    public @Nullable Ref getRef(String label) throws SQLException {
        return getRef(findColumn(label));
    }

    @Override
    public @Nullable Blob getBlob(String label) throws SQLException {
        return getBlob(findColumn(label));
    }

    @Override
    public @Nullable Clob getClob(String label) throws SQLException {
        return getClob(findColumn(label));
    }

    @Override
    public @Nullable Array getArray(String label) throws SQLException {
        return getArray(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    @Override
    public @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
        return getTime(findColumn(label), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    @Override
    public @Nullable URL getURL(String label) throws SQLException {
        return getURL(findColumn(label));
    }

    @Override
    public @Nullable RowId getRowId(String label) throws SQLException {
        return getRowId(findColumn(label));
    }

    @Override
    public @Nullable NClob getNClob(String label) throws SQLException {
        return getNClob(findColumn(label));
    }

    @Override
    public @Nullable SQLXML getSQLXML(String label) throws SQLException {
        return getSQLXML(findColumn(label));
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getNString(findColumn(label));
    }

    @Override
    public @Nullable Reader getNCharacterStream(String label) throws SQLException {
        return getNCharacterStream(findColumn(label));
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> target) throws SQLException {
        return getObject(findColumn(label), target);
    }

    /** Also notes whether the column is NULL in this row. */
    private ColumnReader reader(int column) throws SQLException {
        checkOpen();
        ColumnReader reader = cursor.reader(column);
        wasNull = reader.isNull(cursor.row());
        return reader;
    }

    private long getInteger(int column, long max, String target) throws SQLException {
        ColumnReader reader = reader(column);
        return wasNull ? 0 : reader.getInteger(cursor.row(), max, target);
    }

    private Object boxed(ColumnReader reader) throws SQLException {
        return reader.boxed(cursor.row());
    }

    private WallClock clock(@Nullable Calendar calendar) {
        return calendar == null ? defaultClock : WallClock.of(calendar);
    }
}
