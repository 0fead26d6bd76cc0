package org.legacyfmt.session;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.io.FilePaths;

/** Finds the databases at a connection's paths, and names them. */
final class CatalogFinder {
    private final OpenContext context;
    private final Set<String> warnings = new LinkedHashSet<>();

    private final List<Catalog> skipped = new ArrayList<>();

    CatalogFinder(OpenContext context) {
        this.context = context;
    }

    /** Returns at least one catalog. Names that the user chose are kept, and the others give way to them. */
    List<Catalog> find(String path, Map<String, String> attachments) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(attachments.keySet());
        List<Catalog> catalogs = new ArrayList<>();
        at(UserPath.existing(path)).forEach(catalog -> catalogs.add(withFreeName(catalog, taken)));
        attachments.forEach((name, attachedPath) -> {
            List<Catalog> attached = at(UserPath.existing(attachedPath));
            catalogs.add(attached.get(0).withName(name));
            attached.stream().skip(1).forEach(catalog -> catalogs.add(withFreeName(catalog, taken)));
        });
        return List.copyOf(catalogs);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    List<Catalog> skipped() {
        return List.copyOf(skipped);
    }

    /** Whether a path opens as a database or as a part of one, or would if it were sound. */
    boolean recognises(Path path) {
        try {
            return Formats.ALL.stream()
                    .anyMatch(format -> !format.open(path, context).isEmpty());
        } catch (FormatException e) {
            return e.fault() != FormatException.Fault.UNREADABLE;
        }
    }

    /** The path's own databases, then those among its children, and last the children that would not open. */
    private List<Catalog> at(Path path) {
        List<Catalog> own = new ArrayList<>();
        for (FormatSchemaFactory format : Formats.ALL) {
            own.addAll(open(format, path));
        }
        List<Catalog> found = new ArrayList<>(own);
        List<Catalog> unreadable = new ArrayList<>();
        for (Path child : children(path)) {
            if (own.stream().noneMatch(catalog -> catalog.database().owns(child))) {
                addChild(child, found, unreadable);
            }
        }
        if (found.isEmpty()) {
            throw unreadable.isEmpty()
                    ? FormatException.notADatabase(path, identify(path))
                    : ((UnreadableDatabase) unreadable.get(0).database()).failure();
        }
        found.addAll(unreadable);
        return found;
    }

    private void addChild(Path child, List<Catalog> found, List<Catalog> unreadable) {
        boolean opens = false;
        for (FormatSchemaFactory format : Formats.ALL) {
            try {
                List<Catalog> opened = open(format, child);
                opens |= !opened.isEmpty();
                // A file that belongs to a folder database opens that database again.
                found.addAll(opened.stream()
                        .filter(catalog -> catalog.database().path().startsWith(child)
                                || found.stream().noneMatch(known -> isSame(known.database(), catalog.database())))
                        .toList());
            } catch (FormatException e) {
                if (e.fault() == FormatException.Fault.BAD_OPTION) {
                    throw e;
                }
                unreadable.add(refused(child, format, e));
                return;
            }
        }
        if (!opens) {
            Formats.ALL.forEach(format -> format.identifyLookAlike(child)
                    .filter(LookAlike::isDatabase)
                    .map(lookAlike -> FormatException.notADatabase(child, lookAlike.description()))
                    .ifPresent(refusal -> skipped.add(refused(child, format, refusal))));
        }
    }

    private Catalog refused(Path path, FormatSchemaFactory format, FormatException refusal) {
        warnings.add(String.valueOf(refusal.getMessage()));
        Database database = new UnreadableDatabase(path, refusal);
        return new Catalog(database.name(), format.formatName(), database);
    }

    private List<Catalog> open(FormatSchemaFactory format, Path path) {
        List<Catalog> catalogs = new ArrayList<>();
        for (Database database : format.open(path, context)) {
            try (FormatSchema snapshot = database.snapshot(Cancellation.NEVER)) {
                warnings.addAll(snapshot.warnings());
            }
            catalogs.add(new Catalog(database.name(), format.formatName(), database));
        }
        return catalogs;
    }

    private static boolean isSame(Database left, Database right) {
        return left.path().equals(right.path());
    }

    private static Catalog withFreeName(Catalog catalog, Set<String> taken) {
        String wanted = catalog.name().isEmpty() ? "database" : catalog.name();
        String name = wanted;
        for (int suffix = 2; !taken.add(name); suffix++) {
            name = wanted + "_" + suffix;
        }
        return catalog.withName(name);
    }

    /** The files and folders in a folder by name, without hidden ones such as {@code .DS_Store} and {@code ._x}. */
    private static List<Path> children(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        return FilePaths.list(path, child -> !FilePaths.name(child).startsWith("."));
    }

    private static String identify(Path path) {
        return Formats.ALL.stream()
                .flatMap(format -> format.identifyLookAlike(path).stream())
                .map(LookAlike::description)
                .findFirst()
                .orElseGet(() -> describeUnknown(path));
    }

    private static String describeUnknown(Path path) {
        String formats =
                Formats.ALL.stream().map(FormatSchemaFactory::formatName).collect(Collectors.joining(", "));
        if (Files.isDirectory(path)) {
            return children(path).isEmpty()
                    ? "it is an empty folder"
                    : "neither the folder nor anything directly in it is in one of the formats " + formats;
        }
        return path.toFile().length() == 0 ? "it is an empty file" : "its content is in none of the formats " + formats;
    }
}
