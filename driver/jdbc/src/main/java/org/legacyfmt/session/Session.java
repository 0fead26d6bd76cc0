package org.legacyfmt.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.Engine;
import org.legacyfmt.exec.Settings;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Description;
import org.legacyfmt.sql.Planner;

/**
 * A connection without JDBC: its catalogs, and queries that give typed batches. Thread-safe.
 *
 * <p>It fails with {@link QueryException} or {@link org.legacyfmt.core.FormatException}.
 */
public final class Session implements AutoCloseable {
    private final List<Catalog> catalogs;
    private final CatalogFinder finder;
    private final TempFolder tempFolder;
    private final Engine engine;
    private final Planner planner;
    private final Presentation presentation;
    private final Set<RunningQuery> running = ConcurrentHashMap.newKeySet();
    private volatile Position position;
    private volatile boolean closed;

    /** Starts to load the planner in the background. Opening a session does so too, but later. */
    public static void warmUp() {
        WarmUp.start();
    }

    /** Opens the databases at a path, which may start with {@code ~/} or {@code file:}. */
    public Session(String path, Options options) {
        this(path, options, options.tempFolder());
    }

    /** Takes over a temporary folder, which the caller can thus remove even while the databases are being opened. */
    public Session(String path, Options options, TempFolder tempFolder) {
        WarmUp.start();
        Settings settings = options.engineSettings();
        planner = new Planner(settings.optimised());
        presentation = options.presentation();
        this.tempFolder = tempFolder;
        engine = new Engine(settings, tempFolder);
        try {
            OpenContext context = new OpenContext(options.checkedValues(), engine.cache(), tempFolder);
            // Refuses an unknown character set now, even if no format at this path would use it.
            context.charset();
            finder = new CatalogFinder(context);
            catalogs = finder.find(path, options.attachments());

        } catch (RuntimeException | Error e) {
            Closing.all(List.of(engine::close, tempFolder::close));
            throw e;
        }
        position = new Position(catalogs.get(0), null);
    }

    public List<Catalog> catalogs() {
        return catalogs;
    }

    /** What was amiss with the databases when they were opened. */
    public List<String> warnings() {
        return finder.warnings();
    }

    /** The databases in the folder that are in no format of ours, and so are not among the catalogs. */
    public List<Catalog> skipped() {
        return finder.skipped();
    }

    /** Whether a file is a database or a part of one, open or not. */
    public boolean isDatabaseFile(Path file) {
        return finder.recognises(file.toAbsolutePath());
    }

    public Presentation presentation() {
        return presentation;
    }

    public Catalog currentCatalog() {
        return position.catalog();
    }

    public String currentSchema() {
        try (Snapshots snapshots = snapshots(Cancellation.NEVER)) {
            return snapshots.currentSchema(currentCatalog());
        }
    }

    public synchronized void useCatalog(String name) {
        Catalog catalog = findCatalog(catalogs, name);
        if (!catalog.equals(currentCatalog())) {
            position = new Position(catalog, null);
        }
    }

    public synchronized void useSchema(String name) {
        try (Snapshots snapshots = snapshots(Cancellation.NEVER)) {
            List<String> schemas = snapshots.schemas(currentCatalog());
            List<String> fits = Names.matching(schemas, schema -> schema, name);
            if (fits.size() != 1) {
                throw new QueryException(
                        SqlState.UNKNOWN_SCHEMA,
                        "There is no schema \"" + name + "\"" + Spelling.suggestion(name, schemas));
            }
            position = new Position(currentCatalog(), fits.get(0));
        }
    }

    /** The databases as they are now. The caller closes the result. */
    public Snapshots snapshots(Cancellation cancellation) {
        Cancellation guarded = whileOpen(cancellation);
        guarded.check();
        return new Snapshots(catalogs, position, guarded);
    }

    /**
     * Starts a query on the databases as they are now.
     *
     * @param maxRows 0 for all
     */
    public Rows query(String sql, List<Argument> arguments, long maxRows, Cancellation cancellation) {
        WarmUp.await(whileOpen(cancellation));
        RunningQuery query = new RunningQuery(whileOpen(cancellation), this::snapshots, presentation, running::remove);
        running.add(query);
        query.start((namespace, stop) -> planner.plan(sql, arguments, maxRows, namespace, stop), engine);
        return query;
    }

    public int parameterCount(String sql) {
        awaitPlanner();
        return Planner.parameterCount(sql);
    }

    /** The columns and parameters of a query, without running it. */
    public Description describe(String sql) {
        awaitPlanner();
        try (Snapshots snapshots = snapshots(Cancellation.NEVER)) {
            Description description = planner.describe(sql, snapshots);
            return new Description(presentation.apply(description.columns()), description.parameterTypes());
        }
    }

    /** Must come before any use of the SQL layer that does not go through this class. */
    public void awaitPlanner() {
        WarmUp.await(whileOpen(Cancellation.NEVER));
    }

    public boolean isClosed() {
        return closed;
    }

    /** Stops running queries, and returns once their files are closed and the temporary folder is gone. */
    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            List<Runnable> steps = new ArrayList<>();
            running.forEach(query -> steps.add(query::close));
            steps.add(engine::close);
            steps.add(tempFolder::close);
            Closing.all(steps);
        }
    }

    static Catalog findCatalog(List<Catalog> catalogs, String name) {
        List<Catalog> fits = Names.matching(catalogs, Catalog::name, name);
        if (fits.isEmpty()) {
            List<String> names = catalogs.stream().map(Catalog::name).toList();
            throw new QueryException(
                    SqlState.UNKNOWN_CATALOG,
                    "There is no catalog \"" + name + "\"" + Spelling.suggestion(name, names));
        }
        return fits.get(0);
    }

    private Cancellation whileOpen(Cancellation cancellation) {
        return () -> {
            if (closed) {
                throw new QueryException(SqlState.CONNECTION_CLOSED, "The connection is closed");
            }
            cancellation.check();
        };
    }
}
