package org.legacyfmt.q;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.q.storage.PartitionKind;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.VectorAttribute;

/**
 * A column of a table, as its newest rows have it.
 *
 * @param storedName its name in a {@code .d} or a flat table; null for the virtual partition column
 * @param domain what it is enumerated over, if anything
 */
record QColumn(
        String name,
        @Nullable String storedName,
        QColumnType type,
        VectorAttribute attribute,
        @Nullable String domain) {
    static QColumn virtual(PartitionKind kind) {
        return new QColumn(kind.columnName(), null, kind.columnType(), VectorAttribute.NONE, null);
    }

    static QColumn stored(String name, StoredColumn column, QColumnType type) {
        return new QColumn(name, name, type, column.attribute(), column.domain().orElse(null));
    }

    static QColumn untyped(String name) {
        return new QColumn(name, name, QColumnType.UNTYPED, VectorAttribute.NONE, null);
    }

    QColumn renamed(String newName) {
        return new QColumn(newName, storedName, type, attribute, domain);
    }

    boolean isVirtual() {
        return storedName == null;
    }

    String remarks() {
        StringJoiner remarks = new StringJoiner("; ");
        if (storedName == null) {
            remarks.add("partition column");
        } else if (!storedName.equals(name)) {
            remarks.add("stored as " + storedName);
        }
        if (domain != null) {
            remarks.add((type.element() == QType.SYMBOL ? "enumerated over " : "row number in ") + domain);
        }
        if (attribute != VectorAttribute.NONE) {
            remarks.add(attribute.qName() + " (" + attribute.qName().charAt(0) + "#)");
        }
        return remarks.toString();
    }
}
