package org.legacyfmt.q.storage;

import java.util.Locale;
import java.util.Optional;
import org.legacyfmt.core.type.Kind;

/** What q knows about the order of a vector, in the order of the stored codes. */
public enum VectorAttribute {
    NONE,
    SORTED,
    UNIQUE,
    PARTED,
    GROUPED;

    static Optional<VectorAttribute> ofCode(int code) {
        return code >= 0 && code <= GROUPED.ordinal() ? Optional.of(values()[code]) : Optional.empty();
    }

    /** Whether an index follows the elements in a column file. */
    boolean hasIndex() {
        return this != NONE && this != SORTED;
    }

    /** Whether a filter can use it. Sorted text, guids and JSON cannot, because q's order need not be SQL's. */
    public boolean servesLookups(QColumnType type) {
        return this == SORTED
                ? type.form() == QColumnType.Form.ATOM && type.sqlType().kind().storage() != Kind.Storage.BYTES
                : this == PARTED || this == GROUPED;
    }

    public String qName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
