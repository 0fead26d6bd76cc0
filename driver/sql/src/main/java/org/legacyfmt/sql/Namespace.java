package org.legacyfmt.sql;

import java.util.List;

/** The tables that one statement can name. */
public interface Namespace {
    /**
     * Finds the table that a name of one to three parts means. Parts match in any case, the exact spelling first.
     *
     * @throws org.legacyfmt.error.QueryException if it fits no table, or several
     */
    NamedTable resolve(List<String> name);

    String currentCatalog();

    String currentSchema();
}
