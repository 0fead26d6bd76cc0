package org.legacyfmt.q;

import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;
import org.legacyfmt.q.storage.VectorAttribute;

/**
 * A column of a table.
 *
 * @param storedName its name in a {@code .d} or a flat table. A virtual column has the name that it would like
 * @param attribute as its newest rows have it
 * @param domain what its newest rows are enumerated over, if anything
 */
record QColumn(
        String name,
        Origin origin,
        String storedName,
        QColumnType type,
        VectorAttribute attribute,
        @Nullable String domain) {
    /** Where a column's values come from. */
    enum Origin {
        STORED(""),
        PARTITION("partition column"),
        NUMBER("partition column: the numbered folder within the partition"),
        SYMBOL("partition column: the folder within the table's"),
        SEGMENT("the segment's folder"),
        ROW_NUMBER("row number from 0, as q's i");

        private final String remarks;

        Origin(String remarks) {
            this.remarks = remarks;
        }

        /** Whether the value is the same throughout a piece, and known from its path. */
        boolean isLevel() {
            return this != STORED && this != ROW_NUMBER;
        }

        boolean isHidden() {
            return this == SEGMENT || this == ROW_NUMBER;
        }
    }

    static QColumn virtual(String name, Origin origin, QColumnType type) {
        return new QColumn(name, origin, name, type, VectorAttribute.NONE, null);
    }

    QColumn withName(String newName) {
        return new QColumn(newName, origin, storedName, type, attribute, domain);
    }

    QColumn withType(QColumnType newType) {
        return new QColumn(name, origin, storedName, newType, attribute, domain);
    }

    /** The table whose row numbers it holds, if it is a link or a foreign key. */
    Optional<String> linkedTable() {
        return Optional.ofNullable(domain).filter(name -> type.equals(QColumnType.atomsOf(QType.LONG)));
    }

    String remarks() {
        StringJoiner remarks = new StringJoiner("; ");
        if (origin != Origin.STORED) {
            remarks.add(origin.remarks);
        } else if (!storedName.equals(name)) {
            remarks.add("stored as " + storedName);
        }
        if (domain != null) {
            remarks.add((linkedTable().isPresent() ? "row number in " : "enumerated over ") + domain);
        }
        if (attribute != VectorAttribute.NONE) {
            remarks.add(attribute.qName() + " (" + attribute.qName().charAt(0) + "#)");
        }
        return remarks.toString();
    }
}
