package org.legacyfmt.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.core.io.OpenContext;

/** A bounded breadth-first search of a connection's folders for data that belongs to none of its catalogs. */
final class UnreadSearch {
    /**
     * Data that was found. Its size is left to the caller, since adding up a folder can take long.
     *
     * @param opens whether it is a database that would open by its own path
     */
    record Sighting(Path path, String reason, String advice, boolean opens) {}

    private record Folder(Path path, int depth) {}

    static final int MAX_DEPTH = 8;
    static final int MAX_ENTRIES = 10_000;

    private static final String OPEN_IT = "open it by its own path";
    private static final String KEEP_IT = "keep it, or read it with another program";

    private final Discovery discovery;
    private final OpenContext context;
    private final Cancellation cancellation;

    /** By real path, as is {@link #visited}, so that a link neither repeats data nor leads in a circle. */
    private final ListMultimap<Path, Database> openDatabases = ArrayListMultimap.create();

    private final Set<Path> visited = new HashSet<>();
    private final Deque<Folder> pending = new ArrayDeque<>();
    private final List<Sighting> sightings = new ArrayList<>();
    private int entriesLeft = MAX_ENTRIES;

    UnreadSearch(Discovery discovery, Cancellation cancellation) {
        this.discovery = discovery;
        // What is opened only to be named must not push the statements' data out of the cache.
        this.context = new OpenContext(
                discovery.context().options(), Cache.NONE, discovery.context().tempFolder());
        this.cancellation = cancellation;
    }

    List<Sighting> run() {
        for (Catalog catalog : discovery.catalogs()) {
            Database database = catalog.database();
            if (database instanceof UnreadableDatabase || !Files.isDirectory(database.path())) {
                visited.add(identity(database.path()));
            } else {
                openDatabases.put(identity(database.path()), database);
                database.externalFolders().forEach(folder -> visited.add(identity(folder)));
            }
        }
        discovery.containers().forEach(container -> visited.add(identity(container.path())));
        for (Path root : discovery.roots()) {
            if (Files.isDirectory(root)) {
                pending.add(new Folder(root, 0));
            }
            // A link to a folder above would bring in all that lies around the path.
            for (Path above = identity(root); above != null; above = above.getParent()) {
                visited.add(above);
            }
        }
        while (!pending.isEmpty()) {
            Folder folder = pending.remove();
            try {
                search(folder);
            } catch (FormatException e) {
                addFailure(folder.path(), e);
            }
        }
        sightings.sort(Comparator.comparing(Sighting::path));
        return sightings;
    }

    private void search(Folder folder) {
        List<Database> owners = openDatabases.get(identity(folder.path()));
        for (Path entry : FilePaths.list(folder.path(), child -> !ForeignData.isLitter(FilePaths.name(child)))) {
            cancellation.check();
            if (owners.stream().anyMatch(owner -> owns(owner, entry))
                    || !Files.exists(entry)
                    || !visited.add(identity(entry))) {
                continue;
            }
            Folder inner = new Folder(entry, folder.depth() + 1);
            if (openDatabases.containsKey(identity(entry))) {
                pending.add(inner);
            } else if (inner.depth() > MAX_DEPTH || entriesLeft-- <= 0) {
                String bound = inner.depth() > MAX_DEPTH ? MAX_DEPTH + " levels" : MAX_ENTRIES + " files and folders";
                sightings.add(new Sighting(
                        folder.path(), "it may hold data, but the search ends after " + bound, OPEN_IT, false));
                return;
            } else {
                examine(inner, owners);
            }
        }
    }

    private void examine(Folder entry, List<Database> databasesAround) {
        Path path = entry.path();
        try {
            Optional<Sighting> data = asDatabase(path, databasesAround).or(() -> asOtherData(path));
            data.ifPresent(sightings::add);
            if (data.isEmpty() && Files.isDirectory(path)) {
                pending.add(entry);
            }
        } catch (FormatException e) {
            addFailure(path, e);
        }
    }

    private Optional<Sighting> asDatabase(Path path, List<Database> databasesAround) {
        for (FormatSchemaFactory format : FormatSchemaFactory.installed()) {
            Optional<Container> container = format.openContainer(path, context);
            List<Database> databases = container.map(Container::databases).orElseGet(() -> format.open(path, context));
            if (container.isPresent() && databases.isEmpty()) {
                return Optional.of(new Sighting(path, container.get().explainEmptiness(), OPEN_IT, false));
            }
            for (Database database : databases) {
                if (databasesAround.stream().anyMatch(around -> isSame(around, database))) {
                    String reason = "it is in the format " + format.formatName() + ", but no part of the database";
                    return Optional.of(new Sighting(path, reason, "open a copy of it in another folder", false));
                }
                if (!openDatabases.containsKey(identity(database.path()))) {
                    String reason = "it is a database of its own, in the format " + format.formatName();
                    return Optional.of(new Sighting(path, reason, OPEN_IT, true));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Sighting> asOtherData(Path path) {
        return FormatSchemaFactory.installed().stream()
                .flatMap(format -> format.identifyLookAlike(path).stream())
                .filter(LookAlike::isDatabase)
                .map(LookAlike::description)
                .findFirst()
                .or(() -> ForeignData.kindOf(FilePaths.name(path))
                        .filter(kind ->
                                Files.isRegularFile(path) && FileStamp.of(path).size() > 0)
                        .map(kind -> "it is " + kind))
                .map(reason -> new Sighting(path, reason, KEEP_IT, false));
    }

    /** What was removed during the search holds no data. */
    private void addFailure(Path path, FormatException failure) {
        if (!Files.notExists(path)) {
            sightings.add(new Sighting(path, String.valueOf(failure.getMessage()), KEEP_IT, false));
        }
    }

    /** The database may know its folder by another link than the search does. */
    private static boolean owns(Database owner, Path entry) {
        return owner.owns(owner.path().resolve(requireNonNull(entry.getFileName())));
    }

    private static boolean isSame(Database left, Database right) {
        return identity(left.path()).equals(identity(right.path()));
    }

    private static Path identity(Path path) {
        try {
            return FilePaths.real(path);
        } catch (FormatException unreachable) {
            return path;
        }
    }
}
