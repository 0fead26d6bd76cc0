package org.legacyfmt.q;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.VectorAttribute;

/** The columns of one share of a table. Nearly all shares of a table have equal ones. */
record ShareSchema(List<Field> fields, int keyCount, boolean hasRows) {
    /** @param type null if the column's file cannot be read */
    record Field(
            String name,
            @Nullable QColumnType type,
            VectorAttribute attribute,
            @Nullable String domain) {}
}
