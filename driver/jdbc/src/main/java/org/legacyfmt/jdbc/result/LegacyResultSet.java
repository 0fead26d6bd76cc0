package org.legacyfmt.jdbc.result;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.NumberConversions;
import org.legacyfmt.jdbc.type.ObjectConversions;
import org.legacyfmt.jdbc.type.TimeConversions;
import org.legacyfmt.jdbc.type.WallClock;
import org.legacyfmt.session.Rows;

/** A forward-only, read-only result. One thread reads it at a time; any thread may close it. */
public final class LegacyResultSet extends DerivedGetters {
    private final Rows rows;
    private final ResultOwner owner;
    private final LegacyResultSetMetaData metaData;
    private final RowCursor cursor;
    private final WallClock defaultClock = WallClock.of(null);
    private boolean wasNull;
    private volatile boolean closed;

    public LegacyResultSet(Rows rows, ResultOwner owner) throws SQLException {
        this.rows = rows;
        this.owner = owner;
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
