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
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.jdbc.common.SqlErrors;

/** The getters that are another getter under a different name or in a different wrapping. */
abstract class DerivedGetters extends LabelledGetters {
    @Override
    public final @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public final @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public final @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public final @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    /** There are no user-defined types to map. */
    @Override
    public final @Nullable Object getObject(int column, Map<String, Class<?>> userTypes) throws SQLException {
        return getObject(column);
    }

    @Deprecated
    @Override
    public final @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        BigDecimal value = getBigDecimal(column);
        return value == null ? null : SqlErrors.call(() -> value.setScale(scale, RoundingMode.HALF_UP));
    }

    @Override
    public final @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public final @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    @Override
    public final @Nullable Clob getClob(int column) throws SQLException {
        return getObject(column, Clob.class);
    }

    @Override
    public final @Nullable NClob getNClob(int column) throws SQLException {
        return getObject(column, NClob.class);
    }

    @Override
    public final @Nullable URL getURL(int column) throws SQLException {
        return getObject(column, URL.class);
    }

    @Override
    public final @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public final @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public final @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public final @Nullable InputStream getAsciiStream(int column) throws SQLException {
        Clob text = getClob(column);
        return text == null ? null : text.getAsciiStream();
    }

    @Deprecated
    @Override
    public final @Nullable InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream; use getCharacterStream");
    }

    @Override
    public final @Nullable Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("the type REF");
    }

    @Override
    public final @Nullable RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("the type ROWID");
    }

    @Override
    public final @Nullable SQLXML getSQLXML(int column) throws SQLException {
        throw SqlErrors.unsupported("the type XML");
    }
}
