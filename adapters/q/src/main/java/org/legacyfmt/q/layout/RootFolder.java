package org.legacyfmt.q.layout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.q.storage.FileKind;
import org.legacyfmt.q.storage.QFileNames;
import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.SplayedTable;
import org.legacyfmt.q.storage.Watched;

/** The folder of a database. Thread-safe. */
public final class RootFolder {
    public static final String DEFAULT_DOMAIN = "sym";

    /** A name with a partition's name in it, as in {@code 2015.01.01.bak}, {@code old_2015.01} or {@code 7.tmp}. */
    private static final Pattern LIKE_A_PARTITION = Pattern.compile(".*\\d{4}\\.\\d\\d.*|\\d+\\W.*", Pattern.DOTALL);

    private final Path root;
    private final Segments segments;
    private final PartitionWatcher watcher;
    private final Map<Path, Listing> listings = new HashMap<>();
    private final Map<Path, Watched<FileKind>> kinds = new HashMap<>();

    /** Those of the latest layout, for {@link #owns}. */
    private volatile @Nullable Set<Path> partitionFolders;

    private @Nullable PartitionIndex latestIndex;

    /** {@code names} are all those in the folder, in the order in which the file system gave them. */
    private record Listing(List<String> names, List<Partition> partitions, List<Path> others) {}

    public RootFolder(Path root, Segments segments) {
        this.root = root;
        this.segments = segments;
        this.watcher = new PartitionWatcher(root);
    }

    /** Whether a folder has a {@code par.txt}, a table directly or in a partition, or saved variables. */
    public static boolean isRoot(Path folder, ReadContext context) {
        if (Files.isRegularFile(folder.resolve(Segments.FILE))) {
            return true;
        }
        boolean hasVariable = false;
        for (Path entry : QFileNames.list(folder)) {
            FileKind kind = FileKind.of(entry, context);
            if (kind.mayBeTable()
                    || SplayedTable.isSplayed(entry)
                    || (Partition.named(entry).isPresent() && PartitionContents.holdsTable(entry, context))) {
                return true;
            }
            hasVariable |= isVariable(entry, kind);
        }
        return hasVariable && !hasLostItsList(folder, context);
    }

    /** Whether a folder holds columns without a {@code .d}, and lies where the tables of a database do. */
    public static boolean hasLostItsList(Path folder, ReadContext context) {
        Path parent = folder.getParent();
        return parent != null
                && (Partition.named(parent).isPresent() || Files.isRegularFile(parent.resolve(DEFAULT_DOMAIN)))
                && SplayedTable.hasColumns(folder, context);
    }

    /** The folders that {@code par.txt} names. Fails if one does not exist. */
    public List<Path> segments(Charset charset) {
        return segments.read(root, charset);
    }

    /**
     * Whether a child of the root is part of the database, rather than something that merely lies there. Each such child
     * is read or is named as unread.
     */
    public boolean owns(Path child, ReadContext context) {
        String name = FilePaths.name(child);
        if (partitionFolders(context).contains(child)) {
            return true;
        }
        if (Files.isRegularFile(child)) {
            // Logs are a database of their own.
            FileKind kind = FileKind.of(child, context);
            return name.equals(Segments.FILE) || (kind != FileKind.OTHER && kind != FileKind.LOG);
        }
        List<Path> named = segments(context.charset());
        return name.endsWith("$")
                || !Files.exists(child)
                || SplayedTable.isSplayed(child)
                || SplayedTable.hasColumns(child, context)
                || isStrayPartition(child, context)
                || named.stream().anyMatch(segment -> segment.normalize().startsWith(child.normalize()));
    }

    public synchronized DatabaseLayout layout(ReadContext context) {
        SortedMap<String, Path> tables = new TreeMap<>();
        SortedMap<String, Path> variables = new TreeMap<>();
        Listing listing = listing(root);
        for (Path entry : listing.others()) {
            context.cancellation().check();
            FileKind kind = kindOf(entry, context);
            // Listing what may be a table lets a query say why it cannot be read.
            if (kind == FileKind.TABLE
                    || ((kind == FileKind.SEALED || kind == FileKind.FORBIDDEN) && !isDefaultDomain(entry))
                    || (kind == FileKind.OTHER && SplayedTable.isSplayed(entry))) {
                tables.put(FilePaths.name(entry), entry);
            } else if (isVariable(entry, kind)) {
                variables.put(FilePaths.name(entry), entry);
            }
        }
        List<Path> named = segments(context.charset());
        List<Partition> folders = named.isEmpty()
                ? listing.partitions()
                : named.stream()
                        .flatMap(segment -> listing(segment).partitions().stream())
                        .toList();
        StatementPartitions partitions = watcher.refresh(folders, context);
        PartitionIndex index = partitions.index();
        if (!index.equals(latestIndex)) {
            latestIndex = index;
            partitionFolders = index.all().stream().map(Partition::folder).collect(Collectors.toUnmodifiableSet());
        }
        List<String> warnings = new ArrayList<>();
        Path list = root.resolve(Segments.FILE);
        if (named.isEmpty() && index.all().isEmpty() && Files.exists(list)) {
            warnings.add(list + " names no segment, so any partitioned tables are missing");
        }
        List<Path> shown = ImmutableList.copyOf(Iterables.concat(tables.values(), variables.values()));
        return new DatabaseLayout(
                tables,
                variables,
                partitions,
                named,
                List.copyOf(warnings),
                () -> UnreadFinder.inRoot(root, child -> owns(child, context), shown, index, named, context));
    }

    private Set<Path> partitionFolders(ReadContext context) {
        if (partitionFolders == null) {
            layout(context);
        }
        return requireNonNull(partitionFolders);
    }

    /** A folder with a domain of its own is a database, whatever its name. */
    private static boolean isStrayPartition(Path folder, ReadContext context) {
        boolean likePartition = Partition.named(folder).isPresent()
                || LIKE_A_PARTITION.matcher(FilePaths.name(folder)).matches();
        return likePartition
                && !Files.exists(folder.resolve(DEFAULT_DOMAIN))
                && PartitionContents.holdsTable(folder, context);
    }

    private static boolean isVariable(Path file, FileKind kind) {
        return kind.isVariable() && !isDefaultDomain(file);
    }

    private static boolean isDefaultDomain(Path file) {
        return FilePaths.name(file).equals(DEFAULT_DOMAIN);
    }

    /** The names are read for every statement, because a folder's time never changes on some mounts. */
    private Listing listing(Path folder) {
        // This is the cheapest way to the names. It gives no cause if it fails, but the listing below does.
        String[] found = folder.toFile().list();
        List<String> names = found == null ? List.of() : Arrays.asList(found);
        Listing earlier = listings.get(folder);
        if (found != null && earlier != null && earlier.names().equals(names)) {
            return earlier;
        }
        List<Partition> partitions = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path entry : QFileNames.list(folder)) {
            Partition.named(entry)
                    .filter(partition -> !Files.isRegularFile(entry) && !SplayedTable.isSplayed(entry))
                    .ifPresentOrElse(partitions::add, () -> others.add(entry));
        }
        kinds.keySet().removeIf(Files::notExists);
        Listing listing = new Listing(names, partitions, others);
        listings.put(folder, listing);
        return listing;
    }

    private FileKind kindOf(Path entry, ReadContext context) {
        if (!Files.isRegularFile(entry)) {
            return FileKind.OTHER;
        }
        try {
            Watched<FileKind> kind = Watched.refresh(kinds.get(entry), entry, stamp -> FileKind.of(entry, context));
            if (kind.value() != FileKind.FORBIDDEN) {
                kinds.put(entry, kind);
            }
            return kind.value();
        } catch (FormatException e) {
            return Files.exists(entry) ? FileKind.FORBIDDEN : FileKind.OTHER;
        }
    }
}
