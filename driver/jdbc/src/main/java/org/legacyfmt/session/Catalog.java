package org.legacyfmt.session;

import java.util.List;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.sql.Names;

/**
 * A database under the name that SQL knows it by.
 *
 * @param format the format's name, for people
 */
public record Catalog(String name, String format, Database database) {
    /** The catalogs that a name in SQL means. */
    static List<Catalog> matching(List<Catalog> catalogs, String name) {
        List<Catalog> fits = Names.matching(catalogs, Catalog::name, name);
        return fits.isEmpty()
                ? catalogs.stream()
                        .filter(catalog -> catalog.database().otherSpellings().contains(name))
                        .toList()
                : fits;
    }

    Catalog withName(String newName) {
        return new Catalog(newName, format, database);
    }
}
