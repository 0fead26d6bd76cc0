package org.legacyfmt.core.calcite;

import java.util.Optional;

/**
 * What a path is that resembles a format but does not open.
 *
 * @param description goes after the path in a message: {@code it is an SQLite 3 database}
 * @param isDatabase whether it holds tables, so that leaving it out of a folder of databases loses data
 */
public record LookAlike(String description, boolean isDatabase) {
    public static Optional<LookAlike> database(String description) {
        return Optional.of(new LookAlike(description, true));
    }

    public static Optional<LookAlike> other(String description) {
        return Optional.of(new LookAlike(description, false));
    }
}
