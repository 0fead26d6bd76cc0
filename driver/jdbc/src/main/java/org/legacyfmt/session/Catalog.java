package org.legacyfmt.session;

import org.legacyfmt.core.calcite.Database;

/**
 * A database under the name that SQL knows it by.
 *
 * @param format the format's name, for people
 */
public record Catalog(String name, String format, Database database) {
    Catalog withName(String newName) {
        return new Catalog(newName, format, database);
    }
}
