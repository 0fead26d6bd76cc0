package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.Optional;

/** Says what the enumerations of one table point into. */
public interface Domains {
    /** The start of a domain's file, which an append may rewrite. */
    int HEADER_BYTES = Symbols.HEADER;

    /** Whether the name is that of a table, so that the indices are row numbers. */
    boolean isTable(String name);

    /** The file of a domain, if there is one. */
    Optional<Path> file(String name);

    Domain symbols(String name);
}
