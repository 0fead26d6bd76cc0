package org.legacyfmt.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;

/** The setters that take a stream. It is read at once, as a query needs the whole value. */
abstract class StreamSetters extends ValueSetters {
    static final long WHOLE = Long.MAX_VALUE;

    StreamSetters(LegacyConnection connection) {
        super(connection);
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(ascii(value), WHOLE), null);
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        set(index, read(ascii(value), length), null);
    }

    @Override
    public final void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(ascii(value), length), null);
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setClob(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Override
    public final void setNClob(int index, @Nullable Reader value) throws SQLException {
        set(index, read(value, WHOLE), null);
    }

    @Override
    public final void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, read(value, length), null);
    }

    @Deprecated
    @Override
    public final void setUnicodeStream(int index, @Nullable InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream; use setCharacterStream");
    }

    /** Gives up to {@code length} bytes of a stream or characters of a reader, and anything else as it is. */
    static @Nullable Object read(@Nullable Object value, long length) throws SQLException {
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

    private static @Nullable Reader ascii(@Nullable InputStream bytes) {
        return bytes == null ? null : new InputStreamReader(bytes, US_ASCII.newDecoder());
    }
}
