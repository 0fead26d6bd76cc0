package org.legacyfmt.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.Cursor;
import org.legacyfmt.exec.Engine;
import org.legacyfmt.exec.Settings;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Description;
import org.legacyfmt.sql.Names;
import org.legacyfmt.sql.planner.Planner;

/**
 * A connection without JDBC: its catalogs, and queries that give typed batches. Thread-safe.
 *
 * <p>It fails with {@link QueryException} or {@link FormatException}.
 */
public final class Session implements AutoCloseable {
    /** More would bury the other warnings. {@code information_schema.unread} lists them all. */
    private static final int MAX_UNREAD_WARNINGS = 20;

    private final Discovery discovery;
    private final List<Catalog> catalogs;
    private final TempFolder tempFolder;
    private final Engine engine;
    private final Planner planner;
    private final Presentation presentation;
    private final Set<RunningQuery> running = ConcurrentHashMap.newKeySet();
    private volatile SearchPath searchPath;
    private volatile boolean closed;

    /** Starts to load the planner in the background. Otherwise the first statement waits for that. */
    public static void warmUp() {
        WarmUp.start();
    }

    /** Opens the databases at a path, which may start with {@code ~/} or {@code file:}. */
    public Session(String path, Options options) {
        this(path, options, options.tempFolder(), true);
    }

    /**
     * Takes over a temporary folder, which the caller can thus remove even while the databases are being opened.
     *
     * @param needsDatabase false to accept a path that has only {@link #embeddedFiles}, and so no catalog
     */
    public Session(String path, Options options, TempFolder tempFolder, boolean needsDatabase) {
        Settings settings = options.engineSettings();
        planner = new Planner(settings.optimised());
        presentation = options.presentation();
        this.tempFolder = tempFolder;
        engine = new Engine(settings, tempFolder);
        try {
            Map<String, String> values = new HashMap<>(options.checkedValues());
            values.put(OpenContext.PATH, UserPath.existing(path).toString());
            OpenContext context = new OpenContext(values, engine.cache(), tempFolder, engine::parallelFor);
            // Refuses an unknown character set now, even if no format at this path would use it.
            context.charset();
            discovery = new CatalogFinder(context, needsDatabase).find(path, options.attachments());
        } catch (RuntimeException | Error e) {
            Closing.all(List.of(engine::close, tempFolder::close));
            throw e;
        }
        catalogs = discovery.catalogs();
        searchPath =
                new SearchPath(catalogs.isEmpty() ? noCatalog(discovery.roots().get(0)) : catalogs.get(0), null);
    }

    /** The file or folder that was opened. */
    public Path path() {
        return discovery.roots().get(0);
    }

    public List<Catalog> catalogs() {
        return catalogs;
    }

    /**
     * The damage that was met on opening, and the data that is not read. This searches the folders, and so may take
     * long, but it unpacks nothing, and reads an auxiliary database only if that is the current one.
     */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(discovery.warnings());
        try (Snapshots snapshots = snapshots(Cancellation.NEVER)) {
            List<Unread> unread =
                    snapshots.unread(catalog -> catalog.database().member().isEmpty()
                            && (!catalog.database().isAuxiliary() || catalog.equals(currentCatalog())));
            unread.stream().limit(MAX_UNREAD_WARNINGS).map(Unread::message).forEach(warnings::add);
            if (unread.size() > MAX_UNREAD_WARNINGS) {
                warnings.add((unread.size() - MAX_UNREAD_WARNINGS)
                        + " more places hold data that is not read; information_schema.unread lists them");
            }
        }
        return warnings;
    }

    /** Those of the {@link #warnings} that cost no data, such as of names that could not be read. */
    public List<String> notices() {
        return discovery.containers().stream()
                .flatMap(container -> container.warnings().stream())
                .toList();
    }

    /** The unread files in containers, which can be copied out. Each is also among {@link Snapshots#unread()}. */
    public List<EmbeddedFile> embeddedFiles() {
        return discovery.containers().stream()
                .flatMap(container -> container.otherFiles().stream())
                .toList();
    }

    /** Whether a file is a database or a part of one, open or not. */
    public boolean isDatabaseFile(Path file) {
        return CatalogFinder.recognises(file.toAbsolutePath(), discovery.context());
    }

    public Presentation presentation() {
        return presentation;
    }

    public SearchPath searchPath() {
        return searchPath;
    }

    public Catalog currentCatalog() {
        return searchPath.catalog();
    }

    public String currentSchema() {
        try (Snapshots snapshots = snapshots(Cancellation.NEVER)) {
            return snapshots.currentSchema(currentCatalog());
        }
    }

    public synchronized void useCatalog(String name) {
        Catalog catalog = findCatalog(catalogs, name);
        if (!catalog.equals(currentCatalog())) {
            searchPath = new SearchPath(catalog, null);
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
            searchPath = new SearchPath(currentCatalog(), fits.get(0));
        }
    }

    /** The databases as they are now. The caller closes the result. */
    public Snapshots snapshots(Cancellation cancellation) {
        return snapshots(searchPath, cancellation);
    }

    private Snapshots snapshots(SearchPath from, Cancellation cancellation) {
        Cancellation guarded = whileOpen(cancellation);
        guarded.check();
        return new Snapshots(discovery, from, guarded);
    }

    /**
     * Starts a query on the databases as they are now.
     *
     * @param maxRows 0 for all
     */
    public Rows query(String sql, List<Argument> arguments, long maxRows, Cancellation cancellation) {
        return query(sql, searchPath, arguments, maxRows, cancellation);
    }

    /** The same, with unqualified names looked up by an earlier search path. */
    public Rows query(String sql, SearchPath from, List<Argument> arguments, long maxRows, Cancellation cancellation) {

        RunningQuery query =
                new RunningQuery(whileOpen(cancellation), stop -> snapshots(from, stop), presentation, running::remove);
        running.add(query);
        query.start((namespace, stop) -> planner.plan(sql, arguments, maxRows, namespace, stop), engine);
        return query;
    }

    /** Runs a plan over tables of {@link Snapshots} that the caller keeps open until it has closed the cursor. */
    public Cursor execute(Plan plan) {
        return engine.execute(plan, whileOpen(Cancellation.NEVER));
    }

    /** How many threads one statement may use. */
    public int threads() {
        return engine.threads();
    }

    public int parameterCount(String sql) {

        return Planner.parameterCount(sql);
    }

    /** The columns and parameters of a query, without running it. */
    public Description describe(String sql, SearchPath from) {

        try (Snapshots snapshots = snapshots(from, Cancellation.NEVER)) {
            Description description = planner.describe(sql, snapshots);
            return new Description(presentation.apply(description.columns()), description.parameterTypes());
        }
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
        List<Catalog> fits = Catalog.matching(catalogs, name);
        if (fits.isEmpty()) {
            List<String> names = catalogs.stream().map(Catalog::name).toList();
            throw new QueryException(
                    SqlState.UNKNOWN_CATALOG,
                    "There is no catalog \"" + name + "\"" + Spelling.suggestion(name, names));
        }
        return fits.get(0);
    }

    /** Stands in for the current catalog where there is none, so that a query is told why. */
    private static Catalog noCatalog(Path path) {
        Database refusing = new UnreadableDatabase(path, FormatException.notADatabase(path, "it has no table"));
        return new Catalog(refusing.name(), "", refusing);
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
