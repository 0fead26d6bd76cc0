package org.legacyfmt.q.layout;

import com.google.common.base.Suppliers;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.QFileNames;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;

/**
 * Walks the folders that belong to a database, and names all data in them that no table shows. Whatever is not part of
 * a table is a stray, and a stray is named as a whole if any file in it is data.
 */
final class UnreadFinder {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_ENTRIES = 10_000;
    private static final String OPEN_IT = "open it by its own path";
    private static final String OPEN_WITH_DOMAINS = OPEN_IT + ", with the option sym if it has no domain of its own";
    private static final String RESTORE_IT = "restore it from a copy";
    private static final String KEEP_IT = "keep it, or read it with another program";

    private final ReadContext context;
    private final List<Unread> found = new ArrayList<>();

    /** The real paths of the root and the segments, which are not strays of each other. */
    private final Set<Path> homes = new HashSet<>();

    /** The real paths of what is read, which a link may lead to a second time. Only a stray needs them. */
    private Supplier<Set<Path>> read = Set::of;

    private int entriesLeft;

    private UnreadFinder(ReadContext context) {
        this.context = context;
    }

    static List<Unread> inTable(Path table, ReadContext context) {
        UnreadFinder finder = new UnreadFinder(context);
        finder.visitTable(table);
        return List.copyOf(finder.found);
    }

    /** {@code shown} are the root's tables and variables. Children that the root does not own are left to the caller. */
    static List<Unread> inRoot(
            Path root,
            Predicate<Path> owned,
            List<Path> shown,
            PartitionIndex partitions,
            List<Path> segments,
            ReadContext context) {
        UnreadFinder finder = new UnreadFinder(context);
        Set<Path> known = new HashSet<>(shown);
        partitions.all().forEach(partition -> known.add(partition.folder()));
        finder.read = Suppliers.memoize(
                () -> known.stream().map(UnreadFinder::identity).collect(Collectors.toSet()));
        finder.homes.add(identity(root));
        segments.forEach(segment -> finder.homes.add(identity(segment)));

        shown.forEach(finder::visitTable);
        for (int position = 0; position < partitions.all().size(); position++) {
            finder.visitPartition(partitions.all().get(position).folder(), partitions.contents(position));
        }
        boolean rootIsSegment =
                segments.stream().anyMatch(segment -> identity(segment).equals(identity(root)));
        finder.forEachEntry(root, entry -> {
            if (!known.contains(entry) && owned.test(entry)) {
                finder.visitBesidePartitions(entry, !segments.isEmpty() && !rootIsSegment);
            }
        });
        for (Path segment : segments) {
            if (!identity(segment).equals(identity(root))) {
                finder.forEachEntry(segment, entry -> {
                    if (!known.contains(entry)) {
                        finder.visitBesidePartitions(entry, false);
                    }
                });
            }
        }
        finder.found.sort(Comparator.comparing(Unread::path));
        return List.copyOf(finder.found);
    }

    private void visitBesidePartitions(Path entry, boolean hiddenBySegments) {
        Path real = identity(entry);
        if (homes.contains(real)
                || (!FilePaths.name(entry).equals(RootFolder.DEFAULT_DOMAIN)
                        && read.get().contains(real))) {
            return;
        }
        if (homes.stream().anyMatch(home -> home.startsWith(real))) {
            // A link to a folder above would lead in a circle.
            if (!Files.isSymbolicLink(entry)
                    || !identity(entry.resolveSibling(".")).startsWith(real)) {
                forEachEntry(entry, inner -> visitBesidePartitions(inner, false));
            }
        } else if (hiddenBySegments && Partition.named(entry).isPresent()) {
            visitStray(
                    entry,
                    "it is a partition in a root whose par.txt puts the partitions elsewhere",
                    "add the line . to par.txt, or " + OPEN_IT);
        } else {
            visitStray(entry, "it is neither a partition nor a table of the database", OPEN_WITH_DOMAINS);
        }
    }

    private void visitPartition(Path partition, PartitionContents contents) {
        Set<Path> tables = new HashSet<>();
        Set<Path> levels = new HashSet<>();
        for (TableShare share : contents.shares().values()) {
            if (share.finished()) {
                tables.add(share.path());
            }
            for (Path up = share.path().getParent(); up != null && !up.equals(partition); up = up.getParent()) {
                levels.add(up);
            }
        }
        visitLevel(partition, tables, levels);
    }

    private void visitLevel(Path folder, Set<Path> tables, Set<Path> levels) {
        forEachEntry(folder, entry -> {
            if (tables.contains(entry)) {
                visitTable(entry);
            } else if (levels.contains(entry)) {
                visitLevel(entry, tables, levels);
            } else if (Files.isDirectory(entry)
                    && Partition.named(entry).isEmpty()
                    && entries(entry).isEmpty()) {
                add(
                        entry,
                        "it is an empty folder where a table would be, so the table's files may be lost",
                        RESTORE_IT);
            } else {
                visitStray(entry, "it lies in a partition, but is no share of a table", OPEN_WITH_DOMAINS);
            }
        });
    }

    /** A table that cannot be opened says so when it is read, and has no strays. */
    private void visitTable(Path path) {
        if (!Files.isDirectory(path)) {
            return;
        }
        SplayedTable table;
        try {
            table = SplayedTable.open(path, context.beginningNow());
        } catch (FormatException reportedByQueries) {
            return;
        }
        forEachEntry(path, entry -> {
            if (!table.isMadeOf(entry)) {
                visitStray(entry, "it lies in a table's folder, but the .d does not name it", OPEN_WITH_DOMAINS);
            }
        });
    }

    /** The reason and the advice are for sound data of q's. Anything else has its own. */
    private void visitStray(Path path, String reason, String advice) {
        String name = FilePaths.name(path);
        if (Files.isDirectory(path)) {
            entriesLeft = MAX_ENTRIES;
            if (SplayedTable.isSplayed(path)) {
                add(path, reason, advice);
            } else if (entries(path).stream().anyMatch(file -> FileKind.of(file, context) == FileKind.VECTOR)) {
                add(path, "it has column files but no .d, so it is damaged or still being written", "restore the .d");
            } else if (mayHoldData(path, 1)) {
                add(path, reason, advice);
            }
        } else if (!Files.exists(path)) {
            if (Files.isSymbolicLink(path)) {
                add(path, "it is a link to something that does not exist", "mount or restore what it leads to");
            }
        } else if (!name.equals(RootFolder.DEFAULT_DOMAIN) && !QFileNames.isCompanionOfAFile(path)) {
            switch (FileKind.of(path, context)) {
                case TABLE, SEALED, SYMBOLS, VECTOR, VALUE, LOG -> add(path, reason, advice);
                case CUT -> add(path, FileKind.CUT_DESCRIPTION, RESTORE_IT);
                case FORBIDDEN -> add(path, "it may not be read", "grant the permission");
                case OTHER -> otherData(path).ifPresent(kind -> add(path, "it is " + kind, KEEP_IT));
            }
        }
    }

    /** A depth-first search for one file of data. A folder that passes the bounds may hold one. */
    private boolean mayHoldData(Path folder, int depth) {
        for (Path entry : entries(folder)) {
            context.cancellation().check();
            if (depth > MAX_DEPTH || entriesLeft-- <= 0) {
                return true;
            }
            boolean data = Files.isDirectory(entry)
                    ? !homes.contains(identity(entry)) && mayHoldData(entry, depth + 1)
                    : FileKind.of(entry, context) != FileKind.OTHER
                            || otherData(entry).isPresent();
            if (data) {
                return true;
            }
        }
        return false;
    }

    private static Optional<String> otherData(Path file) {
        return ForeignData.kindOfAny(FilePaths.name(file))
                .filter(kind -> Files.isRegularFile(file) && FileStamp.of(file).size() > 0);
    }

    /** What cannot be looked at is named with the cause, unless it was removed during the search. */
    private void forEachEntry(Path folder, Consumer<Path> action) {
        attempt(folder, () -> entries(folder).forEach(entry -> attempt(entry, () -> action.accept(entry))));
    }

    private void attempt(Path path, Runnable look) {
        context.cancellation().check();
        try {
            look.run();
        } catch (FormatException e) {
            if (!Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
                add(path, String.valueOf(e.getMessage()), KEEP_IT);
            }
        }
    }

    private void add(Path path, String reason, String advice) {
        found.add(new Unread(path, FilePaths.size(path, context.cancellation()), reason, advice));
    }

    private static List<Path> entries(Path folder) {
        return FilePaths.listUnsorted(folder, entry -> !ForeignData.isLitter(FilePaths.name(entry)));
    }

    private static Path identity(Path path) {
        return Files.exists(path) ? FilePaths.real(path) : path;
    }
}
