package org.legacyfmt.q.storage;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.StoredText;

/**
 * The header of a column file, in any of its generations.
 *
 * <pre>
 * fe 20   type:1 attribute:1 0:4 count:8                                      from 3.0
 * fd 20   0:14 domain NUL, zeros up to 4080, then as above with fd            from 3.6; 64-bit indices
 * fe      domain NUL, padded so that attribute and count end the header       3.0 to 3.5; 32-bit indices
 * ff 20   ?:6 type:2 attribute:2 count:4                                      2.x
 * ff      domain NUL-padded to 7, then as above with type 0                   2.x; 32-bit indices
 * </pre>
 *
 * @param length where the elements start
 * @param domain null unless the column is an enumeration
 */
record ColumnHeader(
        int length,
        int type,
        int attribute,
        long storedCount,
        @Nullable String domain,
        QType indexType) {
    static final int PAGE = 4096;

    private static final int SHORT = 16;
    private static final int MAX_DOMAIN = 255;

    static StoredColumn readColumn(FileStamp stamp, ReadContext context) {
        try (QFile file = QFile.open(stamp, context)) {
            file.checkRegion(0, Symbols.HEADER, 1, "the header");
            file.preloadStart(PAGE);
            if (SerializedValues.isSerialized(file)) {
                return SerializedColumns.readFile(file, context);
            }
            return read(file, context.charset()).column(file);
        }
    }

    private static ColumnHeader read(QFile file, Charset charset) {
        file.checkRegion(0, SHORT, 1, "the header");
        int generation = file.unsignedByte(0);
        boolean named = file.unsignedByte(1) > ' ';
        if (generation < 0xfd || (named ? generation == 0xfd : file.unsignedByte(1) != ' ')) {
            throw file.damaged(0, "it does not start as a q column");
        }
        if (generation == 0xff) {
            return readVersion2(file, named, charset);
        }
        if (named) {
            int nameLength = nameLength(file, 1, MAX_DOMAIN);
            int length = (nameLength + 6) / 8 * 8 + SHORT;
            return endingAt(file, length, TypeCodes.ENUMERATION, name(file, 1, nameLength, charset), QType.INT);
        }
        int length = generation == 0xfd ? PAGE : SHORT;
        file.checkRegion(0, length, 1, "the header");
        int type = file.unsignedByte(length - SHORT + 2);
        boolean enumerated = length == PAGE && TypeCodes.isEnumeration(type);
        String domain = enumerated ? name(file, SHORT, nameLength(file, SHORT, MAX_DOMAIN), charset) : null;
        return endingAt(file, length, type, domain, QType.LONG);
    }

    private static ColumnHeader endingAt(QFile file, int length, int type, @Nullable String domain, QType indexType) {
        file.checkRegion(0, length, 1, "the header");
        int attribute = file.unsignedByte(length - SHORT + 3);
        return new ColumnHeader(length, type, attribute, file.int64(length - Long.BYTES), domain, indexType);
    }

    private static ColumnHeader readVersion2(QFile file, boolean named, Charset charset) {
        ByteBuffer header = file.view(0, SHORT);
        int type = header.getShort(8);
        int attribute = header.getShort(10);
        int count = header.getInt(12);
        if (named && type != 0) {
            throw FormatException.unsupported(file.path(), "a kdb+ 2.x enumeration whose domain has a long name");
        }
        String domain = named ? name(file, 1, nameLength(file, 1, 7), charset) : null;
        return new ColumnHeader(SHORT, type, attribute, count, domain, QType.INT);
    }

    private static int nameLength(QFile file, int start, int limit) {
        for (int length = 0; length <= limit; length++) {
            if (file.unsignedByte(start + length) == 0) {
                return length;
            }
        }
        throw file.damaged(start, "the name of its domain has no end");
    }

    private static String name(QFile file, int start, int length, Charset charset) {
        return StoredText.decode(
                charset, file.copy(start, length), 0, length, file.path().toString());
    }

    private StoredColumn column(QFile file) {
        VectorAttribute known = VectorAttribute.ofCode(attribute)
                .orElseThrow(() -> FormatException.damaged(file.path(), "its header has the attribute " + attribute));
        QType element = domain == null ? QType.ofCode(type) : indexType;
        if (element != null && element != QType.SYMBOL) {
            long rows = rows(file, known, element.width());
            return new VectorColumn(file.source(), length, rows, element, domain, known, known.hasIndex());
        }
        long rows = rows(file, known, Long.BYTES);
        QType nested = QType.ofCode(type - TypeCodes.ANYMAP);
        if (nested != null && nested != QType.SYMBOL) {
            return new NestedColumn(file.source(), length, rows, nested);
        }
        if (rows == 0 || (type == TypeCodes.ANYMAP && length == PAGE)) {
            return new AnymapColumn(file.source(), rows);
        }
        if (type > TypeCodes.ANYMAP && type < TypeCodes.TABLE) {
            return new UnsupportedColumn(file.source(), rows, type);
        }
        throw FormatException.unsupported(file.path(), "a column of type " + type);
    }

    /** q often leaves the count zero or stale. It is kept right only when an index follows the elements. */
    private long rows(QFile file, VectorAttribute known, int width) {
        file.checkRegion(length, storedCount, width, "the count in its header");
        long room = file.size() - length;
        if (known.hasIndex()) {
            return storedCount;
        }
        if (room % width != 0) {
            throw file.damaged(file.size() - room % width, "it ends within an element of " + width + " bytes");
        }
        return room / width;
    }
}
