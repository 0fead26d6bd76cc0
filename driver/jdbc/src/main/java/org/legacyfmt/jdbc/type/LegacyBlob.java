package org.legacyfmt.jdbc.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Bytes as a {@code Blob}. The JDK's {@code SerialBlob} finds patterns that are not there, and fails on a last chunk. */
public final class LegacyBlob extends LargeObject implements Blob {
    private final byte[] bytes;

    LegacyBlob(byte[] bytes) {
        super(bytes.length);
        this.bytes = bytes;
    }

    @Override
    public byte[] getBytes(long position, int count) throws SQLException {
        return Arrays.copyOfRange(bytes, start(position), end(position, count));
    }

    @Override
    public InputStream getBinaryStream() throws SQLException {
        return getBinaryStream(1, length());
    }

    @Override
    public InputStream getBinaryStream(long position, long count) throws SQLException {
        return new ByteArrayInputStream(bytes, start(position), end(position, count) - start(position));
    }

    @Override
    public long position(byte[] pattern, long start) throws SQLException {
        return find(
                new String(bytes, ISO_8859_1), new String(SqlErrors.required(pattern, "pattern"), ISO_8859_1), start);
    }

    @Override
    public long position(Blob pattern, long start) throws SQLException {
        return position(
                SqlErrors.required(pattern, "pattern").getBytes(1, Ints.saturatedCast(pattern.length())), start);
    }

    @Override
    public int setBytes(long position, byte[] source) throws SQLException {
        throw SqlErrors.readOnly();
    }

    @Override
    public int setBytes(long position, byte[] source, int offset, int count) throws SQLException {
        throw SqlErrors.readOnly();
    }

    @Override
    public OutputStream setBinaryStream(long position) throws SQLException {
        throw SqlErrors.readOnly();
    }
}
