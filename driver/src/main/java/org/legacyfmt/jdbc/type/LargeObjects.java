package org.legacyfmt.jdbc.type;

import java.sql.Blob;
import java.sql.NClob;
import java.sql.SQLException;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import javax.sql.rowset.serial.SerialException;

/** Large objects in memory. They are apart so that only their use needs the module {@code java.sql.rowset}. */
final class LargeObjects {
    private LargeObjects() {}

    static Blob blob(byte[] bytes) throws SQLException {
        return new WholeBlob(bytes);
    }

    static NClob clob(String text) throws SQLException {
        return new WholeClob(text);
    }

    /** The JDK's class refuses to read nothing, which is how tools read the whole of an empty value. */
    private static final class WholeBlob extends SerialBlob {
        WholeBlob(byte[] bytes) throws SQLException {
            super(bytes);
        }

        @Override
        public byte[] getBytes(long position, int length) throws SerialException {
            return position == 1 && length() == 0 ? new byte[0] : super.getBytes(position, length);
        }
    }

    private static final class WholeClob extends SerialClob implements NClob {
        WholeClob(String text) throws SQLException {
            super(text.toCharArray());
        }

        @Override
        public String getSubString(long position, int length) throws SerialException {
            long available = length() - position + 1;
            return position >= 1 && available == 0
                    ? ""
                    : super.getSubString(position, (int) Math.min(length, available));
        }
    }
}
