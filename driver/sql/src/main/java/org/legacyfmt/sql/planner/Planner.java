package org.legacyfmt.sql.planner;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.exec.PlanText;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.Argument;
import org.legacyfmt.sql.Description;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;
import org.legacyfmt.sql.Query;
import org.legacyfmt.sql.bind.Binder;
import org.legacyfmt.sql.bind.Parameters;
import org.legacyfmt.sql.optimise.Optimiser;
import org.legacyfmt.sql.syntax.ParsedStatement;

/** Plans the statements of one connection. Thread-safe. */
public final class Planner {
    private static final int CACHED_CHARACTERS = 200_000;

    private final boolean optimised;

    /** Parsing depends on the text alone. Binding is done for each run, with its tables and its parameters' values. */
    private final Cache<String, ParsedStatement> parsed = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_CHARACTERS)
            .<String, ParsedStatement>weigher((sql, statement) -> sql.length() + 1000)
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

    /** Without optimisation, plans only serve to check the optimised ones. */
    public Planner(boolean optimised) {
        this.optimised = optimised;
    }

    public static int parameterCount(String sql) {
        return ParsedStatement.countParameters(sql);
    }

    /** Loads the classes that every statement needs. Loading more would only take a core from the first one. */
    public static void warmUp() {
        new Planner(true)
                .plan("SELECT a FROM (SELECT 1 AS a) t WHERE a > 0", List.of(), 0, new Nowhere(), Cancellation.NEVER);
    }

    /** With {@code maxRows} 0, the query gives all its rows. */
    public Query plan(
            String sql, List<Argument> arguments, long maxRows, Namespace namespace, Cancellation cancellation) {
        return PlanningStack.run(sql, () -> {
            ParsedStatement statement = parse(sql);
            Query bound = new ZoneChoice(
                            arguments, parameters -> Binder.bind(statement, namespace, parameters, cancellation))
                    .best();
            Query query = switch (statement.request()) {
                case ROWS -> bound;
                case PLAN -> Reports.ofPlan(PlanText.lines(finish(bound.plan(), cancellation)));
                case COLUMNS -> Reports.ofColumns(bound.columns());
            };
            Plan limited = maxRows == 0 ? query.plan() : new Plan.Limit(query.plan(), 0, maxRows);
            return new Query(finish(limited, cancellation), query.columns());
        });
    }

    public Description describe(String sql, Namespace namespace) {
        return PlanningStack.run(sql, () -> {
            ParsedStatement statement = parse(sql);
            Parameters unset = Parameters.unset(statement.parameterCount());
            Query bound = Binder.bind(statement, namespace, unset, Cancellation.NEVER);
            Query query = switch (statement.request()) {
                case ROWS -> bound;
                case PLAN -> Reports.ofPlan(List.of());
                case COLUMNS -> Reports.ofColumns(List.of());
            };
            return new Description(query.columns(), unset.expectedTypes());
        });
    }

    private ParsedStatement parse(String sql) {
        ParsedStatement statement = parsed.getIfPresent(sql);
        if (statement == null) {
            statement = new ParsedStatement(sql);
            parsed.put(sql, statement);
        }
        return statement;
    }

    private Plan finish(Plan plan, Cancellation cancellation) {
        return optimised ? Optimiser.optimise(plan, cancellation) : Optimiser.runnable(plan);
    }
}
