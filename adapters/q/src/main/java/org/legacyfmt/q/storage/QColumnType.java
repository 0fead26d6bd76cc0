package org.legacyfmt.q.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.type.DataType;

/** What a column holds: atoms of one type, vectors of one type, or anything. */
public record QColumnType(Form form, QType element) {
    /** Items of several types, or items that are lists, dictionaries or tables. They are shown as JSON. */
    public static final QColumnType MIXED = new QColumnType(Form.MIXED, QType.CHAR);

    /** A list column in which nothing but empty lists has been seen. */
    public static final QColumnType UNTYPED = new QColumnType(Form.UNTYPED, QType.CHAR);

    public static final QColumnType STRING = vectorsOf(QType.CHAR);

    /** Shared, since walking a log asks for the type of every atom. */
    private static final Map<QType, QColumnType> ATOMS =
            new EnumMap<>(Maps.toMap(List.of(QType.values()), element -> new QColumnType(Form.ATOM, element)));

    /** The shape of each row's value. */
    public enum Form {
        ATOM,
        VECTOR,
        MIXED,
        UNTYPED
    }

    public static QColumnType atomsOf(QType element) {
        return requireNonNull(ATOMS.get(element));
    }

    static QColumnType vectorsOf(QType element) {
        return new QColumnType(Form.VECTOR, element);
    }

    /** The type of a list column that holds nothing but one item of the given type code. */
    static QColumnType ofItem(int code, boolean empty) {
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
    QColumnType merge(QColumnType other) {
        if (form == Form.UNTYPED) {
            return other;
        }
        return other.form == Form.UNTYPED || equals(other) ? this : MIXED;
    }

    /** The narrowest type that holds every value of both exactly, if there is one. JSON is not counted as such. */
    public Optional<QColumnType> widen(QColumnType other) {
        if (equals(other) || (other.form == Form.UNTYPED && holdsLists())) {
            return Optional.of(this);
        }
        if (form == Form.UNTYPED && other.holdsLists()) {
            return Optional.of(other);
        }
        if (form != other.form) {
            return isText() && other.isText() ? Optional.of(STRING) : Optional.empty();
        }
        return form == Form.ATOM || (isArray() && other.isArray())
                ? element.widen(other.element).map(wider -> new QColumnType(form, wider))
                : Optional.empty();
    }

    /** Whether a column of this type can give values that are stored as the other: by widening, or as JSON. */
    public boolean canShow(QColumnType stored) {
        return form == Form.MIXED
                || (isText() && stored.form == Form.MIXED)
                || widen(stored).filter(this::equals).isPresent();
    }

    public DataType sqlType() {
        if (isArray()) {
            return DataType.array(element.sqlType());
        }
        return form == Form.VECTOR && element == QType.BYTE ? DataType.VARBINARY : element.sqlType();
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
    public QColumnType withListsAsJson() {
        return form == Form.VECTOR && element != QType.CHAR ? MIXED : this;
    }

    boolean isJson() {
        return form == Form.MIXED || form == Form.UNTYPED;
    }

    boolean isText() {
        return !isJson() && sqlType().kind().isText();
    }

    private boolean isArray() {
        return form == Form.VECTOR && element != QType.CHAR && element != QType.BYTE;
    }

    private boolean holdsLists() {
        return form != Form.ATOM || isText();
    }
}
