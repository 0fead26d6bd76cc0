package org.legacyfmt.jdbc.type;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Ints;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Text as a {@code Clob}. */
public final class LegacyClob extends LargeObject implements NClob {
    private final String text;

    LegacyClob(String text) {
        super(text.length());
        this.text = text;
    }

    @Override
    public String getSubString(long position, int count) throws SQLException {
        return text.substring(start(position), end(position, count));
    }

    @Override
    public Reader getCharacterStream() throws SQLException {
        return getCharacterStream(1, length());
    }

    @Override
    public Reader getCharacterStream(long position, long count) throws SQLException {
        return new StringReader(text.substring(start(position), end(position, count)));
    }

    @Override
    public InputStream getAsciiStream() throws SQLException {
        String whole = getSubString(1, text.length());
        if (!US_ASCII.newEncoder().canEncode(whole)) {
            throw SqlErrors.of(SqlState.INVALID_CAST, "The value is not ASCII; use getCharacterStream");
        }
        return new ByteArrayInputStream(whole.getBytes(US_ASCII));
    }

    @Override
    public long position(String pattern, long start) throws SQLException {
        return find(text, SqlErrors.required(pattern, "pattern"), start);
    }

    @Override
    public long position(Clob pattern, long start) throws SQLException {
        return position(
                SqlErrors.required(pattern, "pattern").getSubString(1, Ints.saturatedCast(pattern.length())), start);
    }

    @Override
    public int setString(long position, String source) throws SQLException {
        throw SqlErrors.readOnly();
    }

    @Override
    public int setString(long position, String source, int offset, int count) throws SQLException {
        throw SqlErrors.readOnly();
    }

    @Override
    public OutputStream setAsciiStream(long position) throws SQLException {
        throw SqlErrors.readOnly();
    }

    @Override
    public Writer setCharacterStream(long position) throws SQLException {
        throw SqlErrors.readOnly();
    }
}
