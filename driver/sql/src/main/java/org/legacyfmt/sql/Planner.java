package org.legacyfmt.sql;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.PlanText;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.bind.Binder;
import org.legacyfmt.sql.bind.BoundQuery;
import org.legacyfmt.sql.bind.Vocabulary;
import org.legacyfmt.sql.lower.Aggregates;
import org.legacyfmt.sql.lower.Lowering;
import org.legacyfmt.sql.lower.Parameters;
import org.legacyfmt.sql.lower.SessionFunctions;
import org.legacyfmt.sql.lower.Windows;
import org.legacyfmt.sql.optimise.Optimiser;
import org.legacyfmt.sql.syntax.ParsedStatement;

/** Plans the statements of one connection. Thread-safe. */
public final class Planner {
    private static final int CACHED_CHARACTERS = 200_000;

    private final boolean optimised;

    /** Binding is the costly step, and depends on nothing but the tables' columns. The rest is done for each run. */
    private final Cache<String, BoundQuery> bound = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_CHARACTERS)
            .<String, BoundQuery>weigher((sql, query) -> sql.length() + 1000)
            .build();

    /** For a query that names nothing. */
    private static final class Nowhere implements Namespace {
        @Override
        public NamedTable resolve(List<String> name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String currentCatalog() {
            throw new UnsupportedOperationException();
        }

        @Override
        public String currentSchema() {
            throw new UnsupportedOperationException();
        }
    }

    private record Resolved(BoundQuery query, List<NamedTable> tables) {}

    /** Without optimisation, plans only serve to check the optimised ones. */
    public Planner(boolean optimised) {
        this.optimised = optimised;
    }

    public static int parameterCount(String sql) {
        return ParsedStatement.parameterCount(sql);
    }

    /** Loads the classes that every statement needs. */
    public static void warmUp() {
        new Planner(true)
                .plan(
                        "SELECT a, count(*) FROM (SELECT 1 AS a) t WHERE a > 0 GROUP BY a ORDER BY a LIMIT 1",
                        List.of(),
                        0,
                        new Nowhere(),
                        Cancellation.NEVER);
    }

    /** With {@code maxRows} 0, the query gives all its rows. */
    public Query plan(
            String sql, List<Argument> arguments, long maxRows, Namespace namespace, Cancellation cancellation) {
        return PlanningStack.run(sql, () -> {
            Resolved resolved = resolve(sql, namespace, cancellation);
            BoundQuery query = resolved.query();
            Plan plan = new ZoneChoice(
                            arguments,
                            parameters -> Lowering.plan(query, resolved.tables(), namespace, parameters, cancellation))
                    .bestPlan();
            List<ResultColumn> columns = columns(query, plan);
            if (query.isExplain()) {
                return new Query(limited(explanation(finish(plan, cancellation)), maxRows), columns);
            }
            return new Query(finish(limited(plan, maxRows), cancellation), columns);
        });
    }

    public Description describe(String sql, Namespace namespace) {
        return PlanningStack.run(sql, () -> {
            Resolved resolved = resolve(sql, namespace, Cancellation.NEVER);
            Parameters unset = Parameters.unset(parameterCount(sql));
            Plan plan = Lowering.plan(resolved.query(), resolved.tables(), namespace, unset, Cancellation.NEVER);
            return new Description(columns(resolved.query(), plan), unset.expectedTypes());
        });
    }

    private Resolved resolve(String sql, Namespace namespace, Cancellation cancellation) {
        BoundQuery cached = bound.getIfPresent(sql);
        if (cached != null) {
            List<NamedTable> tables = tablesOf(cached, namespace);
            if (cached.tables().stream().allMatch(use -> use.fits(tables.get(use.index())))) {
                return new Resolved(cached, tables);
            }
        }
        Vocabulary vocabulary = new Vocabulary(Aggregates.names(), Windows.names(), SessionFunctions.names());
        BoundQuery query = Binder.bind(sql, namespace, vocabulary, cancellation);
        bound.put(sql, query);
        return new Resolved(query, tablesOf(query, namespace));
    }

    private static List<NamedTable> tablesOf(BoundQuery query, Namespace namespace) {
        return query.tables().stream()
                .map(use -> namespace.resolve(use.typedName()))
                .toList();
    }

    private Plan finish(Plan plan, Cancellation cancellation) {
        return optimised ? Optimiser.optimise(plan, cancellation) : Optimiser.runnable(plan);
    }

    private static Plan limited(Plan plan, long maxRows) {
        return maxRows == 0 ? plan : new Plan.Limit(plan, 0, maxRows);
    }

    private static Plan explanation(Plan plan) {
        return new Plan.Values(
                List.of(DataType.VARCHAR),
                PlanText.lines(plan).stream()
                        .<List<@Nullable Object>>map(List::of)
                        .toList());
    }

    private static List<ResultColumn> columns(BoundQuery query, Plan plan) {
        if (query.isExplain()) {
            return List.of(new ResultColumn("plan", DataType.VARCHAR, false, List.of()));
        }
        return Streams.zip(
                        query.outputs().stream(),
                        plan.types().stream(),
                        (output, type) -> new ResultColumn(output.label(), type, output.nullable(), output.origin()))
                .toList();
    }
}
