package org.legacyfmt.jdbc.type;

import java.sql.SQLException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;

/** What a read-only {@code Blob} and {@code Clob} share. They hold their values, so they outlive their rows. */
public abstract class LargeObject {
    private final int length;
    private volatile boolean freed;

    LargeObject(int length) {
        this.length = length;
    }

    public final long length() throws SQLException {
        if (freed) {
            throw SqlErrors.of(SqlState.OBJECT_CLOSED, "The large object has been freed");
        }
        return length;
    }

    public void truncate(long newLength) throws SQLException {
        throw SqlErrors.readOnly();
    }

    public final void free() {
        freed = true;
    }

    /** The index of a position that counts from 1, and may be just past the end. */
    final int start(long position) throws SQLException {
        if (position < 1 || position > length() + 1) {
            throw SqlErrors.invalidArgument("A value of length " + length + " has no position " + position);
        }
        return (int) position - 1;
    }

    /** The index after {@code count} units from a position, or fewer if the value ends first. */
    final int end(long position, long count) throws SQLException {
        SqlErrors.checkNotNegative(count, "length");
        int start = start(position);
        return start + (int) Math.min(count, length - start);
    }

    /** JDBC's answer to a search of the value, as text, from a position that may lie anywhere past the end. */
    final long find(String value, String wanted, long position) throws SQLException {
        int index = position > length() + 1 ? -1 : value.indexOf(wanted, start(position));
        return index < 0 ? -1 : index + 1L;
    }
}
