package org.legacyfmt.q.storage;

import org.legacyfmt.core.type.DataType;

/** What a column holds: atoms of one type, vectors of one type, or anything. */
public record ColumnType(Form form, QType element) {
    /** Items of several types, or items that are lists, dictionaries or tables. They are shown as JSON. */
    public static final ColumnType MIXED = new ColumnType(Form.MIXED, QType.CHAR);

    /** A list column in which nothing but empty lists has been seen. */
    public static final ColumnType UNTYPED = new ColumnType(Form.UNTYPED, QType.CHAR);

    static final ColumnType STRING = vectorsOf(QType.CHAR);

    /** The shape of each row's value. */
    public enum Form {
        ATOM,
        VECTOR,
        MIXED,
        UNTYPED
    }

    public static ColumnType atomsOf(QType element) {
        return new ColumnType(Form.ATOM, element);
    }

    static ColumnType vectorsOf(QType element) {
        return new ColumnType(Form.VECTOR, element);
    }

    /** The type of a list column that holds nothing but one item of the given type code. */
    static ColumnType ofItem(int code, boolean empty) {
        QType element = TypeCodes.isEnumeration(code) ? QType.SYMBOL : QType.ofCode(code);
        if (element != null) {
            return vectorsOf(element);
        }
        if (code == -QType.CHAR.code()) {
            return STRING;
        }
        return empty && (code == TypeCodes.LIST || code == TypeCodes.ANYMAP) ? UNTYPED : MIXED;
    }

    /** The type of a list column that holds the items of both. */
    ColumnType merge(ColumnType other) {
        if (form == Form.UNTYPED) {
            return other;
        }
        return other.form == Form.UNTYPED || equals(other) ? this : MIXED;
    }

    public DataType sqlType() {
        if (form != Form.VECTOR || element == QType.CHAR) {
            return element.sqlType();
        }
        return element == QType.BYTE ? DataType.VARBINARY : DataType.array(element.sqlType());
    }

    public String qName() {
        return switch (form) {
            case ATOM -> element.qName();
            case VECTOR -> element == QType.CHAR ? "string" : element.qName() + " list";
            case MIXED, UNTYPED -> "mixed";
        };
    }

    public boolean isNullable() {
        return form != Form.ATOM || (element != QType.BOOLEAN && element != QType.BYTE);
    }

    /** The type with JSON in place of any list that is not a string. */
    public ColumnType withListsAsJson() {
        return form == Form.VECTOR && element != QType.CHAR ? MIXED : this;
    }

    boolean isJson() {
        return form == Form.MIXED || form == Form.UNTYPED;
    }

    boolean isText() {
        return !isJson() && sqlType().kind().isText();
    }
}
