package org.legacyfmt.q.storage;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;

/** The folder of a database. It is listed again only when it has changed. Thread-safe. */
public final class RootFolder {
    public static final String DEFAULT_DOMAIN = "sym";

    private final Path root;
    private final Segments segments;
    private final PartitionWatcher watcher;
    private final Map<Path, Watched<Listing>> listings = new HashMap<>();
    private final Map<Path, Watched<FileKind>> kinds = new HashMap<>();
    private final Map<Path, Watched<Boolean>> withColumns = new HashMap<>();
    private List<Path> homes = List.of();

    private record Listing(List<Partition> partitions, List<Path> others) {}

    public RootFolder(Path root, Segments segments) {
        this.root = root;
        this.segments = segments;
        this.watcher = new PartitionWatcher(root);
    }

    /** Whether a folder has a {@code par.txt}, or holds a table directly or in a partition. */
    public static boolean isRoot(Path folder, ReadContext context) {
        if (Files.isRegularFile(folder.resolve(Segments.FILE))) {
            return true;
        }
        for (Path entry : QFileNames.list(folder)) {
            if (FileKind.of(entry, context).mayBeTable()
                    || SplayedTable.isSplayed(entry)
                    || (Partition.named(entry).isPresent() && PartitionWatcher.holdsTable(entry))) {
                return true;
            }
        }
        return false;
    }

    /** Fails if {@code par.txt} names a folder that does not exist. */
    public void checkSegments(Charset charset) {
        segments.read(root, charset);
    }

    /** Whether a child of the root is part of the database, rather than something that merely lies there. */
    public boolean owns(Path child, ReadContext context) {
        if (Files.isRegularFile(child)) {
            return FilePaths.name(child).equals(Segments.FILE) || FileKind.of(child, context) != FileKind.OTHER;
        }
        return FilePaths.name(child).endsWith("$")
                || Partition.named(child)
                        .filter(partition -> !partition.kind().isNumber() || PartitionWatcher.holdsTable(child))
                        .isPresent()
                || SplayedTable.isSplayed(child)
                || segments.read(root, context.charset()).stream()
                        .anyMatch(segment -> segment.normalize().startsWith(child.normalize()));
    }

    public synchronized Layout layout(ReadContext context) {
        SortedMap<String, Path> tables = new TreeMap<>();
        List<String> warnings = new ArrayList<>();
        for (Path entry : listing(root).others()) {
            context.cancellation().check();
            if (isTable(entry, context)) {
                tables.put(FilePaths.name(entry), entry);
            } else if (hasLostItsList(entry, context)) {
                warnings.add(SplayedTable.warnOfLostList(entry));
            }
        }
        List<Path> named = segments.read(root, context.charset());
        List<Path> current = named.isEmpty() ? List.of(root) : named;
        if (!current.equals(homes)) {
            homes = current;
            watcher.invalidate();
        }
        List<Listing> found = homes.stream().map(this::listing).toList();
        Partitions partitions = watcher.current(
                () -> found.stream()
                        .flatMap(listing -> listing.partitions().stream())
                        .toList(),
                context);
        tables.keySet().removeAll(partitions.tables().keySet());
        Path list = root.resolve(Segments.FILE);
        if (named.isEmpty() && partitions.all().isEmpty() && Files.exists(list)) {
            warnings.add(list + " names no segment, so any partitioned tables are missing");
        }
        warnings.addAll(watcher.warnings());
        return new Layout(tables, partitions, List.copyOf(warnings));
    }

    private Listing listing(Path folder) {
        Watched<Listing> listing = Watched.refresh(listings.get(folder), folder, stamp -> list(folder));
        listings.put(folder, listing);
        return listing.value();
    }

    private Listing list(Path folder) {
        watcher.invalidate();
        List<Partition> partitions = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path entry : QFileNames.list(folder)) {
            Partition.named(entry)
                    .filter(partition -> !Files.isRegularFile(entry) && !SplayedTable.isSplayed(entry))
                    .ifPresentOrElse(partitions::add, () -> others.add(entry));
        }
        kinds.keySet().removeIf(Files::notExists);
        withColumns.keySet().removeIf(Files::notExists);
        return new Listing(partitions, others);
    }

    private boolean hasLostItsList(Path entry, ReadContext context) {
        try {
            Watched<Boolean> found =
                    Watched.refresh(withColumns.get(entry), entry, stamp -> SplayedTable.hasColumns(entry, context));
            withColumns.put(entry, found);
            return found.value();
        } catch (FormatException goneSinceTheListing) {
            return false;
        }
    }

    private boolean isTable(Path entry, ReadContext context) {
        if (!Files.isRegularFile(entry)) {
            return SplayedTable.isSplayed(entry);
        }
        try {
            Watched<FileKind> kind = Watched.refresh(kinds.get(entry), entry, stamp -> FileKind.of(entry, context));
            if (kind.value() != FileKind.FORBIDDEN) {
                kinds.put(entry, kind);
            }
            return switch (kind.value()) {
                case TABLE -> true;
                // Listing what may be a table lets a query say why it cannot be read.
                case SEALED, FORBIDDEN -> !FilePaths.name(entry).equals(DEFAULT_DOMAIN);
                case SYMBOLS, OTHER -> false;
            };
        } catch (FormatException e) {
            return Files.exists(entry);
        }
    }
}
