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
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/** The domains as one statement sees them: each in one state, which later states may only extend. Thread-safe. */
public final class StatementDomains {
    private final DomainFiles files;
    private final List<Path> roots;
    private final Set<String> partitionedTables;
    private final ReadContext context;
    private final Map<Path, Boolean> isDomain = new ConcurrentHashMap<>();
    private final Map<Path, Symbols> pinned = new HashMap<>();

    /** {@code roots} are the folders in which domains are looked for, in order. */
    public StatementDomains(DomainFiles files, List<Path> roots, Set<String> partitionedTables, ReadContext context) {
        this.files = files;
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
            public Symbols symbols(String name) {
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

    /** A running q appends symbols all day, which does no harm. A domain that is written anew changes every meaning. */
    private synchronized Symbols pin(Path file) {
        Symbols first = pinned.get(file);
        if (first != null && first.stamp().isCurrent()) {
            return first;
        }
        Optional<Symbols> earlier = first == null ? files.known(file) : Optional.of(first);
        Symbols now = files.current(file, context);
        boolean changed = first != null || context.isNewer(now.stamp());
        if (changed
                && earlier.filter(state -> isBasis(state, first))
                        .filter(now::continues)
                        .isEmpty()) {
            throw FormatException.changed(file);
        }
        pinned.putIfAbsent(file, now);
        return first == null ? now : first;
    }

    /** Whether a state is one that this statement's columns may refer to. */
    private boolean isBasis(Symbols state, @Nullable Symbols first) {
        return first != null || !context.isNewer(state.stamp());
    }

    private FormatException missing(StoredTable table, String name) {
        return new FormatException(
                Fault.UNREADABLE,
                table.path() + " needs the domain " + name + ", which is missing: " + roots.get(0)
                        + " has no such file; if it is elsewhere, name its folder in the option sym");
    }
}
