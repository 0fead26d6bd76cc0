package org.legacyfmt.q.storage;

import com.google.common.primitives.ImmutableLongArray;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Locates serialized columns by walking over them, without keeping their values. */
final class SerializedColumns {
    private static final int UNTIL_END = -1;

    private final QFile file;
    private final SerializedValues values;
    private final Charset charset;
    private final Allowance allowance;

    SerializedColumns(QFile file, SerializedValues values, Charset charset) {
        this.file = file;
        this.values = values;
        this.charset = charset;
        this.allowance = Allowance.forItems(file.path());
    }

    /** Locates the column that a whole file is. */
    static StoredColumn readFile(QFile file, ReadContext context) {
        SerializedValues values = new SerializedValues(file, SerializedValues.MAGIC_LENGTH);
        SerializedColumns columns = new SerializedColumns(file, values, context.charset());
        if (isOpenEnded(file)) {
            boolean symbols = values.peekType() != TypeCodes.LIST;
            values.seek(Symbols.HEADER);
            StoredColumn column = columns.walk(symbols, VectorAttribute.NONE, UNTIL_END);
            int storedCount = file.int32(Symbols.HEADER - Integer.BYTES);
            if (column.rows() < storedCount) {
                throw file.damaged(
                        file.size(), "it is cut off after " + column.rows() + " of " + storedCount + " items");
            }
            return column;
        }
        StoredColumn column = columns.next(0);
        columns.checkAtEnd();
        return column;
    }

    /** Whether a serialized file holds symbols or a general list, to which q appends without keeping the count. */
    static boolean isOpenEnded(QFile file) {
        int type = file.unsignedByte(SerializedValues.MAGIC_LENGTH);
        return type == TypeCodes.LIST || type == QType.SYMBOL.code();
    }

    /** Locates the columns of a table, or else the one column that a list or an atom is, and adds their names to a list. */
    List<StoredColumn> columns(String nameOfList, List<String> names) {
        int type = values.peekType();
        if (type == TypeCodes.TABLE) {
            values.readType();
            return table(names, 0);
        }
        names.add(nameOfList);
        return List.of(type < 0 ? atom() : next(0));
    }

    private StoredColumn atom() {
        long start = values.position();
        QType element = QType.ofCode(-values.peekType());
        if (element == null || element == QType.SYMBOL) {
            values.seek(element == null ? start : start + 1);
            return walk(element != null, VectorAttribute.NONE, 1);
        }
        values.skip(0);
        return new VectorColumn(file.source(), start + 1, 1, element, null, VectorAttribute.NONE, false);
    }

    StoredColumn next(int depth) {
        Allowance.checkDepth(file.path(), depth);
        allowance.takeValue();
        long start = values.position();
        int type = values.readType();
        if (type == TypeCodes.TABLE) {
            List<StoredColumn> columns = table(new ArrayList<>(), depth + 1);
            return new TableColumn(
                    file.source(), start, columns.isEmpty() ? 0 : columns.get(0).rows());
        }
        String domain = TypeCodes.isEnumeration(type) ? readName() : null;
        QType element = domain == null ? QType.ofCode(type) : QType.INT;
        if (element == null && type != TypeCodes.LIST) {
            throw file.damaged(start, "a column is a value of type " + type + ", not a list");
        }
        VectorAttribute attribute = values.readAttribute();
        if (element == null || element == QType.SYMBOL) {
            return walk(element != null, attribute, values.readCount(1));
        }
        int rows = values.readCount(element.width());
        long offset = values.position();
        values.seek(offset + (long) rows * element.width());
        return new VectorColumn(file.source(), offset, rows, element, domain, attribute, false);
    }

    /** Locates the columns of the table whose type has just been read, and adds their names to a list. */
    List<StoredColumn> table(List<String> names, int depth) {
        values.readPartCount(TypeCodes.TABLE);
        expect(QType.SYMBOL.code(), "the names of a table's columns");
        int count = values.readLength(1);
        StoredTable.checkColumnCount(file.path(), count);
        for (int i = 0; i < count; i++) {
            names.add(readName());
        }
        expect(TypeCodes.LIST, "the list of a table's columns");
        if (values.readLength(1) != count) {
            throw file.damaged(values.position(), "a table has " + count + " names, but not as many columns");
        }
        List<StoredColumn> columns = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            columns.add(next(depth));
        }
        return columns;
    }

    void expect(int type, String what) {
        int found = values.readType();
        if (found != type) {
            throw file.damaged(values.position() - 1, "a value of type " + found + " stands in place of " + what);
        }
    }

    void checkAtEnd() {
        if (values.position() != file.size()) {
            throw file.damaged(values.position(), (file.size() - values.position()) + " bytes follow its value");
        }
    }

    private String readName() {
        return values.readSymbol(charset, file.path().toString(), allowance);
    }

    private StoredColumn walk(boolean symbols, VectorAttribute attribute, int count) {
        ImmutableLongArray.Builder marks = ImmutableLongArray.builder();
        QColumnType type = symbols ? QColumnType.atomsOf(QType.SYMBOL) : QColumnType.UNTYPED;
        long rows = 0;
        for (; count == UNTIL_END ? hasMore(symbols) : rows < count; rows++) {
            if (rows % SequentialColumn.ROWS_PER_MARK == 0) {
                allowance.take(Long.BYTES);
                marks.add(values.position());
            }
            if (symbols) {
                values.skipSymbol();
            } else {
                type = type.merge(values.skipItem());
            }
        }
        return new SequentialColumn(
                file.source(),
                rows,
                type,
                attribute,
                marks.add(values.position()).build());
    }

    private boolean hasMore(boolean symbols) {
        return symbols ? file.findNul(values.position()) >= 0 : values.position() < file.size();
    }
}
