package org.legacyfmt.benchmarks;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How the driver's time follows the rows and the heap, and how much of its work falls to one thread of sixteen. */
record ScalingSuite(Workspace workspace) implements Suite {
    private static final int MANY_THREADS = 16;
    private static final Pattern CHOSEN = Pattern.compile(String.join(
            "|",
            "group for each row",
            "large join",
            "whole sort",
            "rank by account",
            "running total",
            "median by product",
            "ASOF, five days",
            "window join",
            "moving average"));

    @Override
    public void generate() throws IOException, SQLException {
        for (Workspace scale : List.of(workspace, tenth())) {
            new Events(scale).hyperFile();
            new TickSuite(scale).folder();
        }
    }

    @Override
    public void measure() throws Exception {
        List<Probed> usual = probe(workspace, "1g", Engines.THREADS);
        List<Probed> fewRows = probe(tenth(), "1g", Engines.THREADS);
        List<Probed> largeHeap = probe(workspace, "8g", Engines.THREADS);
        List<Probed> manyThreads = probe(workspace, "8g", MANY_THREADS);
        RatioTable.printHeader(
                "Scaling",
                List.of(
                        "query",
                        "1 GiB heap, ms",
                        "over a tenth of the rows",
                        "8 GiB over 1 GiB",
                        "busiest of 16 threads, % of CPU time"));
        for (int query = 0; query < usual.size(); query++) {
            double millis = usual.get(query).millis();
            RatioTable.printRow(List.of(
                    usual.get(query).name(),
                    RatioTable.number(millis),
                    RatioTable.number(millis / fewRows.get(query).millis()),
                    RatioTable.number(largeHeap.get(query).millis() / millis),
                    RatioTable.number(100 * manyThreads.get(query).busiestShare())));
        }
    }

    private Workspace tenth() {
        return workspace.atScale(workspace.scale() / 10);
    }

    private record Probed(String name, double millis, double busiestShare) {}

    private static List<Probed> probe(Workspace workspace, String heap, int threads) throws Exception {
        ProcessBuilder jvm = Jvm.command(
                // The system's first touch of each page would count against the larger heap.
                List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch", "-XX:ActiveProcessorCount=" + threads),
                System.getProperty("java.class.path"),
                Probe.class,
                workspace.options().forChild("scaling"));
        return Jvm.output(jvm).stream()
                .map(Splitter.on('\t')::splitToList)
                .map(cells ->
                        new Probed(cells.get(0), Double.parseDouble(cells.get(1)), Double.parseDouble(cells.get(2))))
                .toList();
    }

    /** Prints a line of figures for each query, run with a thread for each processor. */
    public static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) throws Exception {
            Workspace workspace = new Workspace(BenchmarkOptions.parse(List.of(arguments)));
            run(workspace.options(), new Events(workspace).hyperFile(), "events.sql");
            run(workspace.options(), new TickSuite(workspace).folder(), "ticks.sql");
        }

        private static void run(BenchmarkOptions options, Path database, String script) throws Exception {
            String url = Engines.url(database, Runtime.getRuntime().availableProcessors());
            try (Connection connection = DriverManager.getConnection(url)) {
                for (NamedQuery query : options.choose(NamedQuery.load(script))) {
                    if (!options.queries().pattern().isEmpty()
                            || CHOSEN.matcher(query.name()).find()) {
                        Runs runs = new Runs(options.seconds());
                        double share = 0;
                        while (runs.wantsMore()) {
                            share = busiestShare(() -> runs.add(Race.query(connection, query.sql())));
                        }
                        System.out.println(query.name() + "\t" + runs.millis() + "\t" + share);
                    }
                }
            }
        }

        /** Samples while the query runs, because a thread that has ended no longer tells its time. */
        private static double busiestShare(Race.Contender query) throws Exception {
            Map<Long, Long> before = cpuNanosByThread();
            Map<Long, Long> latest = new HashMap<>();
            FutureTask<Answer> task = new FutureTask<>(query::run);
            new Thread(task).start();
            while (!task.isDone()) {
                cpuNanosByThread().forEach((thread, nanos) -> latest.merge(thread, nanos, Math::max));
                Thread.sleep(1);
            }
            task.get();
            latest.remove(Thread.currentThread().getId());
            LongSummaryStatistics spent = latest.entrySet().stream()
                    .mapToLong(thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
                    .summaryStatistics();
            return (double) spent.getMax() / spent.getSum();
        }

        private static Map<Long, Long> cpuNanosByThread() {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            return Arrays.stream(threads.getAllThreadIds())
                    .boxed()
                    .collect(Collectors.toMap(id -> id, threads::getThreadCpuTime));
        }
    }
}
