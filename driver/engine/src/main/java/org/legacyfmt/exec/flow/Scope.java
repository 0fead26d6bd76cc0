package org.legacyfmt.exec.flow;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.QueryMemory;
import org.legacyfmt.plan.Plan;

/** A part of a running statement that can be stopped by itself, and that owns what its operators open. Thread-safe. */
public final class Scope implements Cancellation, AutoCloseable {
    /** What all parts of a statement share. */
    public record Environment(
            int threads,
            boolean optimised,
            long memoryLimit,
            QueryMemory memory,
            TempFolder tempFolder,
            Starter starter) {}

    /** Starts the operator of any plan, so that operators need not know each other. */
    public interface Starter {
        Source start(Plan plan, Scope scope, boolean ordered);
    }

    /** What the leaves of a plan find out from the operators above them. Scans are told apart by identity. */
    private record Bindings(
            Map<Object, Supplier<Source>> tables, IdentityHashMap<Plan.Scan, List<DynamicFilter>> filters) {}

    private final Environment environment;
    private final Cancellation cancellation;
    private final @Nullable Scope parent;
    private final Bindings bindings;
    private final Map<Object, Runnable> cleanUps = new LinkedHashMap<>();
    private final AtomicInteger lanes;
    private volatile boolean stopped;

    private Scope(
            Environment environment,
            Cancellation cancellation,
            @Nullable Scope parent,
            Bindings bindings,
            AtomicInteger lanes) {
        this.environment = environment;
        this.lanes = lanes;
        this.cancellation = cancellation;
        this.parent = parent;
        this.bindings = bindings;
    }

    public static Scope root(Environment environment, Cancellation cancellation) {
        Scope root = new Scope(
                environment,
                cancellation,
                null,
                new Bindings(Map.of(), new IdentityHashMap<>()),
                new AtomicInteger(environment.threads()));
        root.onClose(environment.memory()::close);
        return root;
    }

    /** A scope that ends with this one, if not before. */
    public Scope child() {
        return child(bindings, lanes);
    }

    /** A child for a new pipeline, which has threads of its own and so starts without this one's limit on lanes. */
    Scope pipeline() {
        return child(bindings, new AtomicInteger(threads()));
    }

    /** A child in which a WITH query's id, or a work table's name, stands for rows that can be read many times. */
    public Scope withTable(Object name, Supplier<Source> rows) {
        Map<Object, Supplier<Source>> tables = new HashMap<>(bindings.tables());
        tables.put(name, rows);
        return child(new Bindings(tables, bindings.filters()), lanes);
    }

    public Source readTable(Object name) {
        return requireNonNull(bindings.tables().get(name)).get();
    }

    /** A child in which these very scans have further filters. */
    public Scope withFilters(IdentityHashMap<Plan.Scan, List<DynamicFilter>> more) {
        IdentityHashMap<Plan.Scan, List<DynamicFilter>> filters = new IdentityHashMap<>(bindings.filters());
        more.forEach((scan, added) -> filters.put(scan, concat(added, filtersOn(scan))));
        return child(new Bindings(bindings.tables(), filters), lanes);
    }

    public List<DynamicFilter> filtersOn(Plan.Scan scan) {
        return bindings.filters().getOrDefault(scan, List.of());
    }

    /**
     * Starts a plan. An operator that needs all its input, such as a sort, consumes that now.
     *
     * @param ordered false if the order of the rows cannot show in the statement's result, and so may vary
     */
    public Source start(Plan plan, boolean ordered) {
        return environment.starter().start(plan, this, ordered);
    }

    public int threads() {
        return environment.threads();
    }

    /** Keeps all but so many lanes of the enclosing pipeline, and at least one, from taking another morsel. */
    public void limitLanes(long count) {
        lanes.accumulateAndGet(Ints.saturatedCast(Math.max(1, count)), Math::min);
    }

    int lanes() {
        return Math.min(lanes.get(), Scheduler.share(threads()));
    }

    public boolean optimised() {
        return environment.optimised();
    }

    public long memoryLimit() {
        return environment.memoryLimit();
    }

    public QueryMemory memory() {
        return environment.memory();
    }

    public TempFolder tempFolder() {
        return environment.tempFolder();
    }

    public Account newAccount() {
        Account account = new Account(memory(), this);
        onClose(account::close);
        return account;
    }

    /** Actions run in the reverse order of these calls. */
    public synchronized void onClose(Runnable cleanUp) {
        cleanUps.put(cleanUp, cleanUp);
    }

    @Override
    public void check() {
        cancellation.check();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            if (scope.stopped) {
                throw new QueryException(SqlState.CANCELLED, "The statement was closed while it ran");
            }
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new QueryException(SqlState.CANCELLED, "The statement's thread was interrupted");
        }
    }

    /** Makes {@link #check()} throw, here and beneath. */
    public void stop() {
        stopped = true;
    }

    /** To be called only once no thread works in this scope. */
    @Override
    public void close() {
        stop();
        List<Runnable> actions;
        synchronized (this) {
            actions = Lists.reverse(new ArrayList<>(cleanUps.values()));
            cleanUps.clear();
        }
        if (parent != null) {
            parent.forget(this);
        }
        RuntimeException failure = null;
        for (Runnable action : actions) {
            try {
                action.run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized Scope child(Bindings childBindings, AtomicInteger childLanes) {
        Scope child = new Scope(environment, cancellation, this, childBindings, childLanes);
        cleanUps.put(child, child::close);
        return child;
    }

    private synchronized void forget(Scope child) {
        cleanUps.remove(child);
    }
}
