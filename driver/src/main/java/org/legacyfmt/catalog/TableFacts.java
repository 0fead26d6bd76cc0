package org.legacyfmt.catalog;

import static com.google.common.base.Strings.emptyToNull;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatTable;

/** What JDBC's metadata and {@code information_schema} both say of a table. */
public final class TableFacts {
    public static final String TABLE = "TABLE";
    public static final String SYSTEM_TABLE = "SYSTEM TABLE";

    private TableFacts() {}

    public static String type(FormatTable table) {
        return table.isSystem() ? SYSTEM_TABLE : TABLE;
    }

    /** The remarks of an unreadable table say why it is so. */
    public static @Nullable String remarks(FormatTable table) {
        try {
            return emptyToNull(table.remarks());
        } catch (FormatException e) {
            return e.getMessage();
        }
    }
}
