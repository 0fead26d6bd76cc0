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

/** The domains as one statement sees them: each in one state, which later states may only extend. Thread-safe. */
public final class StatementDomains {
    private final DomainFiles files;
    private final List<Path> roots;
    private final Set<String> partitionedTables;
    private final ReadContext context;
    private final Map<String, Optional<Path>> inRoots = new ConcurrentHashMap<>();
    private final Map<Path, Symbols> pinned = new HashMap<>();

    /** {@code roots} are the folders in which domains are looked for, in order. */
    public StatementDomains(DomainFiles files, List<Path> roots, Layout layout, ReadContext context) {
        this.files = files;
        this.roots = roots;
        this.partitionedTables = layout.partitions().tables().keySet();
        this.context = context;
    }

    public Domains of(StoredTable table) {
        return new Domains() {
            @Override
            public boolean isTable(String name) {
                return findFile(table, name).isEmpty() && isTableName(table, name);
            }

            @Override
            public Symbols symbols(String name) {
                return pin(findFile(table, name).orElseThrow(() -> missing(table, name)));
            }
        };
    }

    private Optional<Path> findFile(StoredTable table, String name) {
        QFileNames.check(name, table.path());
        Optional<Path> inRoot = inRoots.computeIfAbsent(name, this::findInRoots);
        if (inRoot.isPresent() || table.columnNames().contains(name)) {
            return inRoot;
        }
        return Optional.of(table.path().resolve(name)).filter(Files::isRegularFile);
    }

    private Optional<Path> findInRoots(String name) {
        return roots.stream()
                .map(root -> root.resolve(name))
                .filter(file -> Files.isRegularFile(file) && FileKind.of(file, context) != FileKind.TABLE)
                .findFirst();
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
        return FormatException.damaged(
                table.path(), "its symbols are in the domain " + name + ", but " + roots.get(0) + " has no such file");
    }
}
