package org.legacyfmt.session;

import static com.google.common.base.Strings.emptyToNull;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;

/** What JDBC's metadata and {@code information_schema} both say of a table. */
public final class TableFacts {
    private TableFacts() {}

    public static String type(FormatTable table) {
        return name(table.type());
    }

    public static String name(TableType type) {
        return type.name().replace('_', ' ');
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
