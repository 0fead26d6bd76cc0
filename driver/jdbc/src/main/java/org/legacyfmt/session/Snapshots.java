package org.legacyfmt.session;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;

/** The catalogs as one statement sees them. Each is looked at when it is first needed, and only once. Thread-safe. */
public final class Snapshots implements Namespace, AutoCloseable {
    private final Discovery discovery;
    private final List<Catalog> catalogs;
    private final SearchPath searchPath;
    private final Cancellation cancellation;
    private final Map<String, FormatSchema> taken = new HashMap<>();
    private final Map<String, FormatException> failures = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<FormatTable> views;
    private boolean closed;

    Snapshots(Discovery discovery, SearchPath searchPath, Cancellation cancellation) {
        this.discovery = discovery;
        this.catalogs = discovery.catalogs();
        this.searchPath = searchPath;
        this.cancellation = cancellation;
        this.views = new InformationSchema(this, cancellation).views();
    }

    public List<Catalog> catalogs() {
        return catalogs;
    }

    /** Throws {@link FormatException} if the database cannot be read. */
    public synchronized FormatSchema of(Catalog catalog) {
        if (closed) {
            throw new QueryException(SqlState.CANCELLED, "The statement was closed");
        }
        cancellation.check();
        FormatException failure = failures.get(catalog.name());
        if (failure != null) {
            throw failure;
        }
        try {
            return taken.computeIfAbsent(
                    catalog.name(), name -> catalog.database().snapshot(cancellation));
        } catch (FormatException e) {
            failures.put(catalog.name(), e);
            throw e;
        }
    }

    /** Leaves out, with a warning, each catalog that cannot be read, so that one among several hides no other. */
    public List<Catalog> readable(List<Catalog> wanted) {
        List<Catalog> readable = new ArrayList<>();
        for (Catalog catalog : wanted) {
            try {
                of(catalog).warnings().forEach(this::warn);
                readable.add(catalog);
            } catch (FormatException e) {
                if (wanted.size() == 1) {
                    throw e;
                }
                warn(e);
            }
        }
        return readable;
    }

    /** Why a catalog cannot be read, or else the damage that its snapshot could read past, such as a lost commit. */
    public List<FormatException> faults(Catalog catalog) {
        try {
            return of(catalog).warnings().stream()
                    .map(warning -> new FormatException(FormatException.Fault.DAMAGED, warning))
                    .toList();
        } catch (FormatException e) {
            return List.of(e);
        }
    }

    /** All the data at the connection's paths that no table shows, but for catalogs that have {@link #faults}. */
    public List<Unread> unread() {
        return unread(catalog -> true);
    }

    List<Unread> unread(Predicate<Catalog> lookedInto) {
        List<Unread> unread = new ArrayList<>();
        for (Catalog catalog : catalogs) {
            if (lookedInto.test(catalog) && failure(catalog).isEmpty()) {
                unread.addAll(unreadIn(catalog));
            }
        }
        // A database knows best why a place in it is not read.
        Set<Path> named = unread.stream().map(Unread::path).collect(Collectors.toSet());
        for (Unread other : discovery.unreadOutsideCatalogs(cancellation)) {
            if (!other.within().isEmpty() || !named.contains(other.path())) {
                unread.add(other);
            }
        }
        return unread.stream().distinct().toList();
    }

    /** A database that cannot tell what it passes over may pass over anything. */
    private List<Unread> unreadIn(Catalog catalog) {
        try {
            return of(catalog).unread();
        } catch (FormatException e) {
            return List.of(asUnread(catalog, e));
        }
    }

    Unread asUnread(Catalog catalog, FormatException failure) {
        Database database = catalog.database();
        return new Unread(
                database.path(),
                database.member().map(Database.Member::name).orElse(""),
                database.member()
                        .map(Database.Member::bytes)
                        .orElseGet(() -> FilePaths.size(database.path(), cancellation)),
                String.valueOf(failure.getMessage()),
                "keep it, or get a sound copy");
    }

    Optional<FormatException> failure(Catalog catalog) {
        try {
            of(catalog);
            return Optional.empty();
        } catch (FormatException e) {
            return Optional.of(e);
        }
    }

    List<Container> containers() {
        return discovery.containers();
    }

    /** A catalog's schemas, {@code information_schema} included. */
    public List<String> schemas(Catalog catalog) {
        Set<String> names = new LinkedHashSet<>(of(catalog).schemaNames());
        names.add(InformationSchema.NAME);
        return List.copyOf(names);
    }

    /** A catalog's tables, those of {@code information_schema} included. */
    public List<NamedTable> tables(Catalog catalog) {
        return named(catalog, Iterables.concat(of(catalog).formatTables(), views));
    }

    List<NamedTable> views(Catalog catalog) {
        return named(catalog, views);
    }

    private static List<NamedTable> named(Catalog catalog, Iterable<FormatTable> tables) {
        return Streams.stream(tables)
                .map(table -> new NamedTable(catalog.name(), table))
                .toList();
    }

    @Override
    public String currentCatalog() {
        return searchPath.catalog().name();
    }

    @Override
    public String currentSchema() {
        return currentSchema(searchPath.catalog());
    }

    /** The schema that is current in a catalog. */
    String currentSchema(Catalog catalog) {
        String chosen = searchPath.schema();
        if (chosen != null && catalog.equals(searchPath.catalog())) {
            return chosen;
        }
        return schemas(catalog).get(0);
    }

    @Override
    public NamedTable resolve(List<String> name) {
        NamedTable table = new NameResolver(this, searchPath.catalog(), name).resolve();
        if (!views.contains(table.table())) {
            of(Session.findCatalog(catalogs, table.catalog())).warnings().forEach(this::warn);
        }
        table.table().warnings().forEach(this::warn);
        return table;
    }

    /** What the user should know about the tables that were named or listed. */
    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Notes that something unreadable was left out of a listing. */
    public void warn(FormatException failure) {
        warn(String.valueOf(failure.getMessage()));
    }

    private synchronized void warn(String message) {
        warnings.add(message);
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            Closing.all(taken.values().stream()
                    .<Runnable>map(snapshot -> snapshot::close)
                    .toList());
        } finally {
            taken.clear();
        }
    }
}
