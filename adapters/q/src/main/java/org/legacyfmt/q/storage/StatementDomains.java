package org.legacyfmt.q.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** The domains as one statement sees them: each in one state, which later states may only extend. Thread-safe. */
public final class StatementDomains {
    private final DomainFiles.Baseline baseline;
    private final List<Path> roots;
    private final Set<String> partitionedTables;
    private final ReadContext context;
    private final Map<Path, Boolean> isDomain = new ConcurrentHashMap<>();
    private final Map<Path, Pinned> pinned = new HashMap<>();

    private record Pinned(DomainFingerprint state, Domain domain) {}

    /** {@code roots} are the folders in which domains are looked for, in order. */
    public StatementDomains(
            DomainFiles.Baseline baseline, List<Path> roots, Set<String> partitionedTables, ReadContext context) {
        this.baseline = baseline;
        this.roots = roots;
        this.partitionedTables = partitionedTables;
        this.context = context;
    }

    /** A table's domains are looked for in {@code first}, in the roots, in its own folder, and in {@code last}. */
    public Domains of(StoredTable table, List<Path> first, List<Path> last) {
        return new Domains() {
            @Override
            public boolean isTable(String name) {
                return file(name).isEmpty() && isTableName(table, name);
            }

            @Override
            public Domain symbols(String name) {
                return pin(file(name).orElseThrow(() -> missing(table, name)));
            }

            @Override
            public Optional<Path> file(String name) {
                QFileNames.check(name, table.path());
                return findIn(first, name)
                        .or(() -> findIn(roots, name))
                        .or(() -> table.columnNames().contains(name)
                                ? Optional.empty()
                                : findIn(List.of(table.path()), name))
                        .or(() -> findIn(last, name));
            }
        };
    }

    private Optional<Path> findIn(List<Path> folders, String name) {
        for (Path folder : folders) {
            Path file = folder.resolve(name);
            if (isDomain.computeIfAbsent(
                    file, key -> Files.isRegularFile(file) && FileKind.of(file, context) != FileKind.TABLE)) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    private boolean isTableName(StoredTable table, String name) {
        return partitionedTables.contains(name)
                || Stream.concat(
                                roots.stream().map(root -> root.resolve(name)),
                                Stream.of(table.path().resolveSibling(name)))
                        .anyMatch(path -> SplayedTable.isSplayed(path) || FileKind.of(path, context) == FileKind.TABLE);
    }

    private synchronized Domain pin(Path file) {
        Pinned first = pinned.get(file);
        if (first != null) {
            first.state().checkOnlyAppended();
            return first.domain();
        }
        DomainFingerprint state = baseline.checkedState(file, context);
        Domain domain = DomainLoader.load(state, context);
        pinned.put(file, new Pinned(state, domain));
        return domain;
    }

    private FormatException missing(StoredTable table, String name) {
        return new FormatException(
                Fault.UNREADABLE,
                table.path() + " needs the domain " + name + ", which is missing: " + roots.get(0)
                        + " has no such file; if it is elsewhere, name its folder in the option sym");
    }
}
