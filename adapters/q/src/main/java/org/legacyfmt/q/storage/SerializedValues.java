package org.legacyfmt.q.storage;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.StoredText;

/**
 * A cursor over serialized values, which follow the bytes {@code ff 01}. Each starts with its signed type.
 *
 * <pre>
 * atom          element
 * vector, list  attribute:1 count:4 elements or values
 * enumeration   domain NUL attribute:1 count:4 32-bit indices
 * dictionary    keys values
 * table         attribute:1 dictionary
 * </pre>
 */
final class SerializedValues {
    static final int MAGIC_LENGTH = 2;

    /** The type, the attribute and the count. */
    static final int LIST_HEADER = 6;

    private static final byte[] MAGIC = {(byte) 0xff, 1};

    private final QFile file;
    private long position;

    SerializedValues(QFile file, long position) {
        this.file = file;
        this.position = position;
    }

    static boolean isSerialized(QFile file) {
        return file.startsWith(MAGIC);
    }

    long position() {
        return position;
    }

    void seek(long offset) {
        position = offset;
    }

    int peekType() {
        return (byte) file.unsignedByte(position);
    }

    /** The number of items or rows of the value at the cursor, or -1 if it is no list or table. */
    int peekLength() {
        long start = position;
        int type = readType();
        for (int depth = 0; type == TypeCodes.TABLE; depth++) {
            // A table is as long as its first column.
            Allowance.checkDepth(file.path(), depth);
            readPartCount(type);
            skip(depth);
            type = readType() == TypeCodes.LIST && readLength(1) > 0 ? readType() : -1;
        }
        if (TypeCodes.isEnumeration(type)) {
            skipSymbol();
        }
        int length = type >= TypeCodes.LIST && type < TypeCodes.ANYMAP ? readLength(1) : -1;
        position = start;
        return length;
    }

    int readType() {
        return (byte) file.unsignedByte(position++);
    }

    /** Attributes beyond the four, such as the step of a dictionary, mean nothing to a reader. */
    VectorAttribute readAttribute() {
        return VectorAttribute.ofCode(file.unsignedByte(position++)).orElse(VectorAttribute.NONE);
    }

    /** Reads the count of elements that take at least {@code width} bytes each, and checks that they fit. */
    int readCount(int width) {
        int count = file.int32(position);
        position += Integer.BYTES;
        file.checkRegion(position, count, Math.max(width, 1), "a list");
        return count;
    }

    /** Steps over a symbol and returns its length. */
    long skipSymbol() {
        long start = position;
        skipSymbols(1);
        return position - 1 - start;
    }

    String readSymbol(Charset charset, String place, Allowance allowance) {
        long start = position;
        long length = skipSymbol();
        allowance.takeValue();
        allowance.take(length);
        return StoredText.decode(charset, file.copy(start, (int) length), 0, (int) length, place);
    }

    /** Steps over an item of a list column, and returns what it says about the column's type. */
    QColumnType skipItem() {
        int type = peekType();
        boolean empty = type == TypeCodes.LIST && file.int32(position + 2) == 0;
        skip(0);
        return QColumnType.ofItem(type, empty);
    }

    void skip(int depth) {
        Allowance.checkDepth(file.path(), depth);
        int type = readType();
        QType element = QType.ofCode(Math.abs(type));
        if (element != null) {
            skipElements(element, type < 0 ? 1 : readLength(element.width()));
        } else if (TypeCodes.isEnumeration(type)) {
            skipSymbol();
            skipElements(QType.INT, readLength(Integer.BYTES));
        } else if (TypeCodes.isPrimitive(type)) {
            skipElements(QType.BYTE, 1);
        } else {
            for (int parts = readPartCount(type); parts > 0; parts--) {
                skip(depth + 1);
            }
        }
    }

    void collect(ItemCollector items, ColumnTarget target) {
        if (peekType() == QType.CHAR.code()) {
            position++;
            int length = readLength(1);
            items.addVector(file, position, QType.CHAR, length);
            position += length;
        } else {
            items.add(read(target, items.allowance(), 0));
        }
    }

    Value read(ColumnTarget target, Allowance allowance, int depth) {
        Allowance.checkDepth(file.path(), depth);
        allowance.takeValue();
        long start = position;
        int type = readType();
        QType element = QType.ofCode(Math.abs(type));
        if (element == QType.SYMBOL) {
            return readNames(type < 0, target, allowance);
        }
        if (element != null) {
            return readElements(element, type < 0, allowance);
        }
        if (TypeCodes.isEnumeration(type)) {
            String domain = readSymbol(target.context().charset(), target.place(), allowance);
            Value.Simple indices = readElements(QType.INT, false, allowance);
            return indices.size() == 0 || target.domains().isTable(domain)
                    ? indices
                    : Value.Names.resolve(indices, target.domains().symbols(domain), target.place(), allowance);
        }
        if (TypeCodes.isPrimitive(type)) {
            return Value.Code.primitive(type, file.unsignedByte(position++));
        }
        List<Value> parts = new ArrayList<>();
        for (int count = readPartCount(type); count > 0; count--) {
            parts.add(read(target, allowance, depth + 1));
        }
        return assemble(type, parts, start, target);
    }

    private Value assemble(int type, List<Value> parts, long start, ColumnTarget target) {
        if (type == TypeCodes.LIST) {
            return new Value.Items(parts);
        }
        if (type == TypeCodes.TABLE) {
            return Value.Table.checked(parts.get(0), parts.get(1), file, start);
        }
        if (TypeCodes.isDictionary(type)) {
            return Value.Dictionary.checked(parts.get(0), parts.get(1), file, start);
        }
        return type == TypeCodes.LAMBDA && parts.get(0) instanceof Value.Simple source
                ? new Value.Code(target.decodeText(source.bytes(), 0, source.bytes().length))
                : Value.Code.ofType(type);
    }

    /** Reads what precedes the values that a value is made of, and returns how many they are. */
    int readPartCount(int type) {
        if (type == TypeCodes.LIST) {
            return readLength(1);
        }
        if (type == TypeCodes.TABLE) {
            position++;
            if (!TypeCodes.isDictionary(readType())) {
                throw file.damaged(position - 1, "a table holds no dictionary of columns");
            }
            return 2;
        }
        if (TypeCodes.isDictionary(type)) {
            return 2;
        }
        if (type == TypeCodes.PROJECTION || type == TypeCodes.COMPOSITION) {
            return readCount(1);
        }
        if (type < TypeCodes.LAMBDA || type > TypeCodes.LAST_DERIVED_FUNCTION) {
            throw FormatException.unsupported(file.path(), "a value of type " + type + " at byte " + (position - 1));
        }
        if (type == TypeCodes.LAMBDA) {
            skipSymbol();
        }
        return 1;
    }

    /** Steps over an attribute and reads a count. */
    int readLength(int width) {
        position++;
        return readCount(width);
    }

    void skipElements(QType element, int count) {
        if (element == QType.SYMBOL) {
            skipSymbols(count);
        } else {
            file.checkRegion(position, count, element.width(), "a value");
            position += (long) count * element.width();
        }
    }

    private void skipSymbols(int count) {
        if (count > 0) {
            long end = file.findNul(position, count);
            if (end < 0) {
                throw file.damaged(position, "a symbol has no end");
            }
            position = end + 1;
        }
    }

    private Value.Names readNames(boolean atom, ColumnTarget target, Allowance allowance) {
        List<String> names = new ArrayList<>();
        for (int count = atom ? 1 : readLength(1); count > 0; count--) {
            names.add(readSymbol(target.context().charset(), target.place(), allowance));
        }
        return new Value.Names(names, atom);
    }

    private Value.Simple readElements(QType element, boolean atom, Allowance allowance) {
        int count = atom ? 1 : readLength(element.width());
        allowance.takeElements(element, count);
        byte[] bytes = file.copy(position, count * element.width());
        position += bytes.length;
        return new Value.Simple(element, bytes, atom);
    }
}
