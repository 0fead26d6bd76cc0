package org.legacyfmt.session;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.MessageText;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.ForeignData;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.session.UnreadSearch.Sighting;

/** Finds the databases at a connection's paths and directly in them, and names them. For one use. */
final class CatalogFinder {
    private final OpenContext context;
    private final boolean needsDatabase;
    private final List<Path> roots = new ArrayList<>();
    private final List<Container> containers = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** If it needs no database, it also accepts a path that has only containers with other files in them. */
    CatalogFinder(OpenContext context, boolean needsDatabase) {
        this.context = context;
        this.needsDatabase = needsDatabase;
    }

    /** Names that the user chose are kept, and the others give way to them. */
    Discovery find(String path, Map<String, String> attachments) {
        List<Catalog> catalogs = new ArrayList<>(at(UserPath.existing(path)));
        Map<Integer, String> chosen = new HashMap<>();
        attachments.forEach((name, attachedPath) -> {
            List<Catalog> attached = at(UserPath.existing(attachedPath));
            if (!attached.isEmpty()) {
                chosen.put(catalogs.size(), name);
            }
            catalogs.addAll(attached);
        });
        return new Discovery(
                List.copyOf(roots),
                withUniqueNames(catalogs, chosen),
                List.copyOf(containers),
                List.copyOf(warnings),
                context);
    }

    /** Whether a path opens as a database or as a part of one, or would if it were sound. */
    static boolean recognises(Path path, OpenContext context) {
        try {
            return FormatSchemaFactory.installed().stream()
                    .anyMatch(format -> format.openContainer(path, context).isPresent()
                            || !format.open(path, context).isEmpty());
        } catch (FormatException e) {
            return e.fault() != FormatException.Fault.UNREADABLE;
        }
    }

    /** The path's own databases, then those among its children, then auxiliary ones, and last the children that would not open. */
    private List<Catalog> at(Path path) {
        int earlierContainers = containers.size();
        List<Catalog> own = new ArrayList<>();
        for (FormatSchemaFactory format : FormatSchemaFactory.installed()) {
            own.addAll(open(format, path, Database::name));
        }
        roots.add(own.isEmpty() ? path : own.get(0).database().path());
        List<Catalog> found = new ArrayList<>(own);
        List<Catalog> unreadable = new ArrayList<>();
        for (Path child : children(path)) {
            if (own.stream().noneMatch(catalog -> catalog.database().owns(child))) {
                addChild(child, found, unreadable);
            }
        }
        dropPartsOfOthers(found, own.size());
        List<Container> added = containers.subList(earlierContainers, containers.size());
        if (found.isEmpty()
                && (needsDatabase
                        || added.stream().allMatch(each -> each.otherFiles().isEmpty()))) {
            throw unreadable.isEmpty()
                    ? FormatException.notADatabase(path, identify(path, added))
                    : ((UnreadableDatabase) unreadable.get(0).database()).failure();
        }
        found.sort(Comparator.comparing(catalog -> catalog.database().isAuxiliary()));
        found.addAll(unreadable);
        return found;
    }

    /** A child such as a q segment opens like a database, but is a part of another that lies beside it. */
    private static void dropPartsOfOthers(List<Catalog> found, int firstChild) {
        Set<Path> parts = new HashSet<>();
        for (Catalog catalog : found) {
            Database database = catalog.database();
            database.externalFolders().stream()
                    .map(FilePaths::real)
                    .filter(folder -> !folder.equals(FilePaths.real(database.path())))
                    .forEach(parts::add);
        }
        if (!parts.isEmpty()) {
            found.subList(firstChild, found.size())
                    .removeIf(catalog ->
                            parts.contains(FilePaths.real(catalog.database().path())));
        }
    }

    private void addChild(Path child, List<Catalog> found, List<Catalog> unreadable) {
        for (FormatSchemaFactory format : FormatSchemaFactory.installed()) {
            try {
                // A file that belongs to a folder database opens that database again.
                found.addAll(open(format, child, Database::nameInFolder).stream()
                        .filter(catalog -> catalog.database().path().startsWith(child)
                                || found.stream().noneMatch(known -> isSame(known.database(), catalog.database())))
                        .toList());
            } catch (FormatException e) {
                if (e.fault() == FormatException.Fault.BAD_OPTION) {
                    throw e;
                }
                warnings.add(String.valueOf(e.getMessage()));
                Database database = new UnreadableDatabase(child, e);
                unreadable.add(new Catalog(database.name(), format.formatName(), database));
                return;
            }
        }
    }

    private List<Catalog> open(FormatSchemaFactory format, Path path, Function<Database, String> naming) {
        Optional<Container> container = format.openContainer(path, context);
        List<Database> databases;
        if (container.isPresent()) {
            containers.add(container.get());
            warnings.addAll(container.get().warnings());
            databases = container.get().databases();
        } else {
            databases = format.open(path, context);
            for (Database database : databases) {
                try (FormatSchema snapshot = database.snapshot(Cancellation.NEVER)) {
                    warnings.addAll(snapshot.warnings());
                }
            }
        }
        return databases.stream()
                .map(database -> new Catalog(
                        naming.apply(database),
                        database.member().map(Database.Member::format).orElse(format.formatName()),
                        database))
                .toList();
    }

    private static boolean isSame(Database left, Database right) {
        return left.path().equals(right.path());
    }

    /** The chosen names are by position among the catalogs. */
    private static List<Catalog> withUniqueNames(List<Catalog> catalogs, Map<Integer, String> chosen) {
        List<String> wanted = new ArrayList<>(chosen.values());
        for (int i = 0; i < catalogs.size(); i++) {
            if (!chosen.containsKey(i)) {
                wanted.add(
                        catalogs.get(i).name().isEmpty()
                                ? "database"
                                : catalogs.get(i).name());
            }
        }
        Iterator<String> others = UniqueNames.ignoringCase(wanted).listIterator(chosen.size());
        List<Catalog> named = new ArrayList<>();
        for (Catalog catalog : catalogs) {
            String name = chosen.get(named.size());
            named.add(catalog.withName(name == null ? others.next() : name));
        }
        return List.copyOf(named);
    }

    /** The files and folders in a folder by name, without hidden ones and litter. */
    private static List<Path> children(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        return FilePaths.list(
                path, child -> !FilePaths.name(child).startsWith(".") && !ForeignData.isLitter(FilePaths.name(child)));
    }

    /** Says what a path is that has no database. */
    private String identify(Path path, List<Container> containersThere) {
        if (!Files.isDirectory(path) && !containersThere.isEmpty()) {
            return containersThere.get(0).explainEmptiness();
        }
        String description = FormatSchemaFactory.installed().stream()
                .flatMap(format -> format.identifyLookAlike(path).stream())
                .map(LookAlike::description)
                .findFirst()
                .orElseGet(() -> describeUnknown(path));
        return description + whereTheDataLies(path);
    }

    private String whereTheDataLies(Path folder) {
        Discovery nothing = new Discovery(List.of(folder), List.of(), List.of(), List.of(), context);
        List<Sighting> sightings = new UnreadSearch(nothing, Cancellation.NEVER).run();
        List<Sighting> databases = sightings.stream().filter(Sighting::opens).toList();
        if (!databases.isEmpty()) {
            return (databases.size() == 1 ? "; open the database at " : "; open one of the databases at ")
                    + abridge(databases, found -> found.path().toString());
        }
        return sightings.isEmpty()
                ? ""
                : "; it holds " + abridge(sightings, found -> found.path() + " (" + found.reason() + ")");
    }

    private static String abridge(List<Sighting> sightings, Function<Sighting, String> text) {
        return MessageText.list(sightings.stream().map(text).toList());
    }

    private static String describeUnknown(Path path) {
        String formats = FormatSchemaFactory.installed().stream()
                .map(FormatSchemaFactory::formatName)
                .collect(Collectors.joining(", "));
        if (Files.isDirectory(path)) {
            return FilePaths.list(path, child -> !ForeignData.isLitter(FilePaths.name(child)))
                            .isEmpty()
                    ? "it is an empty folder"
                    : "neither the folder nor anything directly in it is in one of the formats " + formats;
        }
        return path.toFile().length() == 0 ? "it is an empty file" : "its content is in none of the formats " + formats;
    }
}
