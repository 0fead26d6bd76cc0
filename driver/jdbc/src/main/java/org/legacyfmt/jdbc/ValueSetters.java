package org.legacyfmt.jdbc;

import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.jdbc.common.SqlErrors;

/** The setters of a prepared statement, which all lead to {@link #set}. */
abstract class ValueSetters extends LegacyStatement implements PreparedStatement {
    ValueSetters(LegacyConnection connection) {
        super(connection);
    }

    /** Binds a value by its class. The calendar's zone, or else the JVM's, is the one in which a date is read. */
    abstract void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException;

    @Override
    public final void setNull(int index, int type) throws SQLException {
        set(index, null, null);
    }

    @Override
    public final void setNull(int index, int type, String typeName) throws SQLException {
        set(index, null, null);
    }

    @Override
    public final void setBoolean(int index, boolean value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setByte(int index, byte value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setShort(int index, short value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setInt(int index, int value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setLong(int index, long value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setFloat(int index, float value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setDouble(int index, double value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setNString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setDate(int index, @Nullable Date value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setTime(int index, @Nullable Time value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setURL(int index, @Nullable URL value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setArray(int index, @Nullable Array value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setBlob(int index, @Nullable Blob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setClob(int index, @Nullable Clob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setNClob(int index, @Nullable NClob value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType targetType) throws SQLException {
        setObject(index, value, codeOf(targetType));
    }

    @Override
    public final void setObject(int index, @Nullable Object value, SQLType targetType, int scaleOrLength)
            throws SQLException {
        setObject(index, value, codeOf(targetType), scaleOrLength);
    }

    @Override
    public final void setRef(int index, Ref value) throws SQLException {
        throw SqlErrors.unsupported("the type REF");
    }

    @Override
    public final void setRowId(int index, RowId value) throws SQLException {
        throw SqlErrors.unsupported("the type ROWID");
    }

    @Override
    public final void setSQLXML(int index, SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("the type XML");
    }

    private static int codeOf(SQLType type) throws SQLException {
        if (type instanceof JDBCType standard) {
            return standard.getVendorTypeNumber();
        }
        throw SqlErrors.unsupported("the type " + type);
    }
}
