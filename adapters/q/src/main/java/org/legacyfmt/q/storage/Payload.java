package org.legacyfmt.q.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * Locates the columns in the third item of a message, without decoding them. One instance serves a whole walk.
 *
 * <pre>
 * one row             (09:30; `a; 1.5)               also a vector, or a dictionary of atoms
 * columns             (09:30 09:31; `a`b; 1.5 2.5)   also a dictionary of vectors
 * columns with atoms  (09:30 09:31; `a; 1.5 2.5)     the atom is repeated
 * table               ([] time; sym; price)          also a keyed one
 * </pre>
 *
 * A list of rows is read as one payload for each row.
 */
final class Payload {
    /** The length of a value that is no list. */
    private static final int SCALAR = -1;

    private final QFile file;
    private final SerializedValues values;
    private final List<Field> fields = new ArrayList<>();

    /** Where the vectors of column names start: none, one, or two for a keyed table. */
    private final List<Long> nameLists = new ArrayList<>();

    private int width;
    private int rows;

    /** How a column's values are stored. */
    enum Form {
        /** One value, for all rows. */
        SINGLE,
        VECTOR,
        ITEMS,
        /** A table, which is how q stores a list of like dictionaries. */
        TABLE
    }

    /** One column of the payload. */
    static final class Field {
        Form form = Form.SINGLE;
        QColumnType type = QColumnType.UNTYPED;

        /** Where the first element is if the type is of atoms, and otherwise the first value. */
        long start;

        long end;
        private int code;
        private int length;
    }

    Payload(QFile file, SerializedValues values) {
        this.file = file;
        this.values = values;
    }

    int width() {
        return width;
    }

    int rows() {
        return rows;
    }

    Field field(int column) {
        return fields.get(column);
    }

    List<Long> nameLists() {
        return nameLists;
    }

    /** Reads the value at the cursor. If that is not rows, it returns false and leaves the cursor anywhere. */
    boolean read() {
        clear();
        int type = values.peekType();
        if (type == TypeCodes.TABLE) {
            return readTable() && asColumns();
        }
        if (!TypeCodes.isDictionary(type)) {
            return readValues(false);
        }
        values.readType();
        if (values.peekType() == TypeCodes.TABLE) {
            return readTable() && values.peekType() == TypeCodes.TABLE && readTable() && asColumns();
        }
        int names = readNames();
        return names >= 0 && readValues(true) && names == width;
    }

    /** Reads one row of a list for which {@link #skipRows} has returned true. */
    void readRow() {
        clear();
        readFields();
        asRow();
    }

    /**
     * Steps over a list of rows: general lists that each hold an atom. Chars do not count, as a column of strings may
     * hold them. Returns false for any other value, and leaves the cursor anywhere.
     */
    boolean skipRows() {
        int count = values.readType() == TypeCodes.LIST ? values.readLength(1) : 0;
        for (int row = 0; row < count; row++) {
            int length = values.readType() == TypeCodes.LIST ? values.readLength(1) : 0;
            boolean holdsAtom = false;
            for (int item = 0; item < length; item++) {
                int code = values.peekType();
                holdsAtom |= code < 0 && code != -QType.CHAR.code();
                values.skip(0);
            }
            if (!holdsAtom || length > StoredTable.MAX_COLUMNS) {
                return false;
            }
        }
        return count > 0;
    }

    private void clear() {
        width = 0;
        nameLists.clear();
    }

    private boolean readTable() {
        values.readPartCount(values.readType());
        int expected = width + readNames();
        return values.peekType() == TypeCodes.LIST && readFields() && width == expected;
    }

    /** Returns how many they are, or -1 if the value is no vector of symbols. */
    private int readNames() {
        long start = values.position();
        if (values.peekType() != QType.SYMBOL.code()) {
            return -1;
        }
        nameLists.add(start);
        values.skip(0);
        return file.int32(start + 2);
    }

    private boolean readValues(boolean named) {
        int type = values.peekType();
        if (type == TypeCodes.LIST) {
            return readFields() && (isRow(named) ? asRow() : asColumns());
        }
        QType element = QType.ofCode(type);
        if (element != null && (named || element != QType.CHAR)) {
            return readVectorAsRow(element);
        }
        readField(addField());
        return asRow();
    }

    /** q stores a row whose atoms are all of one type as a vector. */
    private boolean readVectorAsRow(QType element) {
        values.readType();
        int count = values.readLength(element.width());
        if (count > StoredTable.MAX_COLUMNS) {
            return false;
        }
        for (int column = 0; column < count; column++) {
            Field field = addField();
            field.form = Form.SINGLE;
            field.type = QColumnType.atomsOf(element);
            field.start = values.position();
            values.skipElements(element, 1);
            field.end = values.position();
        }
        rows = Math.min(count, 1);
        return true;
    }

    private boolean readFields() {
        values.readType();
        int count = values.readLength(1);
        if (count > StoredTable.MAX_COLUMNS - width) {
            return false;
        }
        for (int column = 0; column < count; column++) {
            readField(addField());
        }
        return true;
    }

    private Field addField() {
        if (width == fields.size()) {
            fields.add(new Field());
        }
        return fields.get(width++);
    }

    /** Steps over a value, and notes what it is and, for a general list, what its items are. */
    private void readField(Field field) {
        field.start = values.position();
        field.code = values.peekType();
        field.length = values.peekLength();
        if (field.code == TypeCodes.LIST) {
            values.readPartCount(values.readType());
            field.type = QColumnType.UNTYPED;
            for (int item = 0; item < field.length; item++) {
                field.type = field.type.merge(values.skipItem());
            }
        } else {
            values.skip(0);
        }
        field.end = values.position();
    }

    /**
     * Tells a row from columns by the first item, as kdb+tick does. A string stands first in a row if it cannot be a
     * column of chars. An atom stands first among columns only before a vector of symbols, the {@code sym} column.
     */
    private boolean isRow(boolean named) {
        if (width == 0) {
            return false;
        }
        boolean anyScalar = false;
        boolean onlyStrings = true;
        for (int column = 0; column < width; column++) {
            anyScalar |= field(column).length == SCALAR;
            onlyStrings &= field(column).code == QType.CHAR.code();
        }
        if (named && anyScalar) {
            return true;
        }
        if (field(0).length == SCALAR) {
            return width == 1 || field(1).code != QType.SYMBOL.code() || commonLength() == SCALAR;
        }
        return field(0).code == QType.CHAR.code() && (anyScalar || onlyStrings || commonLength() == SCALAR);
    }

    /** The length of all the lists, or {@link #SCALAR} if they differ or there is none. */
    private int commonLength() {
        int common = SCALAR;
        for (int column = 0; column < width; column++) {
            int length = field(column).length;
            if (length != SCALAR && common != SCALAR && length != common) {
                return SCALAR;
            }
            common = Math.max(common, length);
        }
        return common;
    }

    private boolean asRow() {
        for (int column = 0; column < width; column++) {
            asSingle(field(column));
        }
        rows = 1;
        return true;
    }

    private boolean asColumns() {
        rows = width == 0 ? 0 : commonLength();
        for (int column = 0; column < width; column++) {
            Field field = field(column);
            QType element = QType.ofCode(field.code);
            if (field.length == SCALAR) {
                asSingle(field);
            } else if (field.code == TypeCodes.TABLE) {
                field.form = Form.TABLE;
                field.type = QColumnType.MIXED;
            } else if (TypeCodes.isEnumeration(field.code)) {
                return false;
            } else {
                field.form = element == null ? Form.ITEMS : Form.VECTOR;
                field.type = element == null ? field.type : QColumnType.atomsOf(element);
                field.start += SerializedValues.LIST_HEADER;
            }
        }
        return rows != SCALAR;
    }

    private void asSingle(Field field) {
        QType atom = QType.ofCode(-field.code);
        field.form = Form.SINGLE;
        if (atom != null) {
            field.type = QColumnType.atomsOf(atom);
            field.start++;
        } else if (field.code == TypeCodes.UNARY_PRIMITIVE && file.unsignedByte(field.start + 1) == 0) {
            field.type = QColumnType.UNTYPED;
        } else {
            field.type = QColumnType.ofItem(field.code, field.length == 0);
        }
    }
}
