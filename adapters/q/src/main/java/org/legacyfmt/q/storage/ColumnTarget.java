package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.Optional;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.StoredText;

/**
 * What a stored column is read as.
 *
 * @param type the type of the table's column, which an older partition may store as another
 * @param place names the file, the table and the column in errors
 */
public record ColumnTarget(QColumnType type, String place, Domains domains, ReadContext context) {
    /** For a file that belongs to no root, such as a log. */
    public static ColumnTarget withoutDomains(QColumnType type, String place, ReadContext context) {
        Domains none = new Domains() {
            @Override
            public Optional<Path> file(String name) {
                return Optional.empty();
            }

            @Override
            public boolean isTable(String name) {
                return false;
            }

            @Override
            public Domain symbols(String name) {
                throw new FormatException(
                        Fault.UNSUPPORTED, place + " holds an enumeration over " + name + ", but has no domains");
            }
        };
        return new ColumnTarget(type, place, none, context);
    }

    String decodeText(byte[] bytes, int start, int end) {
        return StoredText.decode(context.charset(), bytes, start, end, place);
    }

    /** Fails unless the bytes are text in the character set. */
    void checkText(byte[] bytes, int start, int end) {
        decodeText(bytes, start, end);
    }

    FormatException otherType(String stored) {
        return new FormatException(
                Fault.UNSUPPORTED,
                place + " is stored as " + stored + ", which does not fit the column's type, " + type.qName());
    }
}
