package org.legacyfmt.q.storage;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The latest state of each domain of a database, so that statements share one dictionary. Thread-safe. */
public final class DomainFiles {
    private final Map<Path, Watched<Symbols>> latest = new HashMap<>();

    synchronized Optional<Symbols> known(Path file) {
        return Optional.ofNullable(latest.get(file)).map(Watched::value);
    }

    synchronized Symbols current(Path file, ReadContext context) {
        Watched<Symbols> symbols = Watched.refresh(latest.get(file), file, stamp -> Symbols.read(stamp, context));
        latest.put(file, symbols);
        return symbols.value();
    }
}
