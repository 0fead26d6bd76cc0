package org.legacyfmt.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.hyper.HyperEngine;

/** Times queries on the driver and its peers, checks the answers, and prints each ratio to the faster peer. */
final class Contest implements AutoCloseable {
    private static final String DRIVER = "legacyfmt";

    /** Elapsed and CPU milliseconds of the driver, and the least of each among its peers. */
    private record Result(String name, double millis, double cpuMillis, double peerMillis, double peerCpuMillis) {
        double ratio() {
            return millis / peerMillis;
        }
    }

    private final BenchmarkOptions options;
    private final Map<String, Connection> engines = new LinkedHashMap<>();
    private final List<String> faults = new ArrayList<>();
    private @Nullable HyperEngine hyperd;

    Contest(Workspace workspace, Path database) throws SQLException {
        this.options = workspace.options();
        engines.put(DRIVER, Engines.legacyfmt(database));
    }

    void againstHyperd(Path file) throws SQLException {
        if (options.withPeers()) {
            hyperd = Engines.hyperd();
            engines.put("hyperd", hyperd.connect(file));
        }
    }

    void againstDuckDb(Path file) throws SQLException {
        if (options.withPeers()) {
            engines.put("DuckDB", Engines.duckDb(file));
        }
    }

    /** Runs the queries in {@code script}.sql, and then those that were written after tuning. */
    void runTunedAndHeldOut(String title, String script) throws Exception {
        run(title, NamedQuery.load(script + ".sql"));
        run(title + ", held out", NamedQuery.load(script + "-held-out.sql"));
    }

    /** Prints one table. A query that fails does not stop the others: {@link #close} reports it. */
    void run(String title, List<NamedQuery> all) throws Exception {
        List<NamedQuery> queries = options.choose(all);
        if (queries.isEmpty()) {
            return;
        }
        List<String> headings = new ArrayList<>(List.of("query"));
        engines.keySet().forEach(engine -> headings.add(engine + ", ms"));
        headings.addAll(List.of("ratio", "CPU, ms", "CPU ratio"));
        RatioTable.printHeader(title, headings);
        List<Result> results = new ArrayList<>();
        for (NamedQuery query : queries) {
            try {
                results.add(time(query));
            } catch (SQLException | IllegalStateException e) {
                faults.add(query.name() + ": " + e.getMessage());
                RatioTable.printRow(List.of(query.name(), "failed"));
            }
        }
        if (options.withPeers() && !results.isEmpty()) {
            summarise(results, queries.size());
        }
    }

    /** The engines take turns, so that a busy moment slows them alike. */
    private Result time(NamedQuery query) throws Exception {
        Map<String, Runs> runs = new LinkedHashMap<>();
        engines.keySet().stream()
                .filter(engine -> query.sqlFor(engine).isPresent())
                .forEach(engine -> runs.put(engine, new Runs(options.seconds())));
        Answer first = null;
        while (runs.values().stream().anyMatch(Runs::wantsMore)) {
            for (Map.Entry<String, Runs> entry : runs.entrySet()) {
                if (entry.getValue().wantsMore()) {
                    Answer answer = ask(entry.getKey(), query, entry.getValue());
                    first = first == null ? answer : first;
                    first.checkAgainst(answer, "compared with " + entry.getKey());
                }
            }
        }
        List<String> cells = new ArrayList<>(List.of(query.name()));
        for (String engine : engines.keySet()) {
            Runs times = runs.get(engine);
            cells.add(times == null ? "" : RatioTable.number(times.millis()));
        }
        Runs ours = requireNonNull(runs.remove(DRIVER));
        Result result = new Result(
                query.name(), ours.millis(), ours.cpuMillis(), least(runs, Runs::millis), least(runs, Runs::cpuMillis));
        DoubleStream.of(result.ratio(), result.cpuMillis(), result.cpuMillis() / result.peerCpuMillis())
                .forEach(figure -> cells.add(Double.isFinite(figure) ? RatioTable.number(figure) : ""));
        RatioTable.printRow(cells);
        return result;
    }

    private Answer ask(String engine, NamedQuery query, Runs runs) throws Exception {
        try {
            return runs.add(Race.query(
                    requireNonNull(engines.get(engine)), query.sqlFor(engine).orElseThrow()));
        } catch (SQLException e) {
            throw new SQLException(engine + " says: " + e.getMessage(), e);
        }
    }

    private static double least(Map<String, Runs> runs, ToDoubleFunction<Runs> time) {
        return runs.values().stream().mapToDouble(time).min().orElse(Double.NaN);
    }

    private static void summarise(List<Result> results, int asked) {
        Result worst = Collections.max(results, Comparator.comparingDouble(Result::ratio));
        System.out.printf(
                Locale.ROOT,
                "%n%d of %d queries: geometric mean %.2f, ratio of the totals %.2f (%.2f in CPU time), worst %.2f (%s).%n",
                results.size(),
                asked,
                Math.exp(total(results, result -> Math.log(result.ratio())) / results.size()),
                total(results, Result::millis) / total(results, Result::peerMillis),
                total(results, Result::cpuMillis) / total(results, Result::peerCpuMillis),
                worst.ratio(),
                worst.name());
    }

    private static double total(List<Result> results, ToDoubleFunction<Result> figure) {
        return results.stream().mapToDouble(figure).sum();
    }

    /** Closes the engines, and then fails if any query did, or if any answers disagreed. */
    @Override
    public void close() throws SQLException {
        try {
            for (Connection connection : engines.values()) {
                connection.close();
            }
        } finally {
            if (hyperd != null) {
                hyperd.close();
            }
        }
        Preconditions.checkState(faults.isEmpty(), "%s queries failed:\n%s", faults.size(), String.join("\n", faults));
    }
}
