package org.legacyfmt.benchmarks;

import com.google.common.base.Preconditions;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperEngine;
import org.legacyfmt.testing.q.Compression;

/**
 * Times whole runs of {@code legacyfmt export}, the JVM's start included: a wide table against Tableau's engine, and q
 * databases of two sizes in a 256 MB heap.
 */
record ExportSuite(Workspace workspace) implements Suite {
    private static final int RUNS = 3;
    private static final List<String> COLUMNS = List.of(
            "i AS id",
            "CAST(" + Noise.sql(1, 1_000_000) + " AS int) AS customer",
            "CAST(" + Noise.sql(2, 20_000) + " AS int) AS product",
            "CAST(1 + " + Noise.sql(3, 50) + " AS smallint) AS quantity",
            Noise.sql(4, 2_000_000_000) + " * 1000003 AS reference",
            "CAST(" + Noise.sql(5, 100_000) + " * 0.01 AS numeric(12, 2)) AS price",
            "CAST(" + Noise.sql(6, 30) + " * 0.01 AS numeric(4, 2)) AS discount",
            "CAST(" + Noise.sql(7, 1_000_000_000) + " AS double precision) / 7919 AS weight",
            "CAST(" + Noise.sql(8, 1000) + " AS double precision) / 10 AS score",
            "DATE '2015-01-01' + CAST(i / 4000 AS int) AS ordered",
            "DATE '2015-01-01' + CAST(" + Noise.sql(9, 3000) + " AS int) AS shipped",
            "TIMESTAMP '2015-01-01' + (i * 20 + " + Noise.sql(10, 20) + ") * INTERVAL '1 second' AS updated",
            Noise.sql(11, 2) + " = 0 AS returned",
            "'region ' || " + Noise.sql(12, 8) + " AS region",
            "'status ' || " + Noise.sql(13, 4) + " AS status",
            "'city ' || " + Noise.sql(14, 5000) + " AS city",
            "'user' || " + Noise.sql(15, 1_000_000) + " || '@example.com' AS email",
            "CASE WHEN " + Noise.sql(16, 4) + " = 0 THEN 'call ' || " + Noise.sql(17, 100_000) + " END AS note",
            "CASE WHEN " + Noise.sql(18, 10) + " > 0 THEN " + Noise.sql(19, 500) + " END AS campaign");

    private record Timing(double millis, long bytes) {}

    @Override
    public String heap() {
        return "1g";
    }

    @Override
    public void generate() throws IOException, SQLException {
        workspace.copyForHyperd(wide());
        for (Trades trades : growing()) {
            trades.q(workspace, Compression.NONE);
        }
    }

    @Override
    public void measure() throws Exception {
        Path out = Files.createTempDirectory(wide().getParent(), "export-");
        try {
            measureWide(out);
            measureGrowth(out);
        } finally {
            MoreFiles.deleteRecursively(out, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void measureWide(Path out) throws Exception {
        RatioTable.printHeader(
                "Export of " + RatioTable.number((double) wideRows()) + " rows of " + COLUMNS.size() + " columns",
                List.of("writer", "ms", "MB", "time ratio", "size ratio"));
        Path theirs = out.resolve("hyperd.parquet");
        Timing peer;
        try (HyperEngine engine = Engines.hyperd();
                Connection connection = engine.connect(workspace.copyForHyperd(wide()))) {
            peer = median(() -> {
                Files.deleteIfExists(theirs);
                long start = System.nanoTime();
                Engines.execute(
                        connection, "COPY orders TO " + Engines.literal(theirs) + " WITH (FORMAT => 'parquet')");
                return new Timing((System.nanoTime() - start) / 1e6, Files.size(theirs));
            });
        }
        print("Tableau's engine, COPY TO Parquet", peer, peer);
        Path folder = out.resolve("wide");
        for (String flag : List.of("--compression=zstd", "--compression=snappy")) {
            print("export " + flag, median(() -> exportAfresh(wide(), folder, "1g", flag)), peer);
            checkSameRows(folder.resolve("orders.parquet"), theirs);
        }
        for (String flag : List.of("--format=csv", "--format=jsonl")) {
            print("export " + flag, exportAfresh(wide(), folder, "1g", flag), peer);
            print("export " + flag + ", one thread", exportAfresh(wide(), folder, "1g", flag, "-o", "threads=1"), peer);
        }
    }

    private void measureGrowth(Path out) throws Exception {
        RatioTable.printHeader(
                "Export of q in a 256 MB heap", List.of("partitions", "rows", "ms", "MB", "ms to find it up to date"));
        Path folder = out.resolve("q");
        for (Trades trades : growing()) {
            Path database = trades.q(workspace, Compression.NONE);
            Timing first = exportAfresh(database, folder, "256m");
            Timing again = export(database, folder, "256m");
            long rows = trades.days() * trades.rowsPerDay();
            check("SELECT count(*) = " + rows + " FROM " + Engines.literal(folder.resolve("trade/*/*.parquet")));
            RatioTable.printRow(Stream.of(trades.days(), rows, first.millis(), first.bytes() / 1e6, again.millis())
                    .map(number -> RatioTable.number(number.doubleValue()))
                    .toList());
        }
    }

    /** Ten times the rows, and ten times the partitions. */
    private List<Trades> growing() {
        long busyDay = workspace.scaled(1_000_000);
        return List.of(
                new Trades(10, busyDay), new Trades(100, busyDay), new Trades(250, 5000), new Trades(2500, 5000));
    }

    private long wideRows() {
        return workspace.scaled(8_000_000);
    }

    private Path wide() throws IOException, SQLException {
        return workspace.data("wide.hyper", file -> {
            try (HyperEngine engine = Engines.hyperd();
                    Connection connection = engine.create(file)) {
                Engines.execute(
                        connection,
                        "CREATE TABLE orders AS SELECT " + String.join(", ", COLUMNS)
                                + " FROM generate_series(CAST(0 AS bigint), " + (wideRows() - 1) + ") s(i)");
            }
        });
    }

    private static Timing exportAfresh(Path database, Path folder, String heap, String... flags) throws Exception {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return export(database, folder, heap, flags);
    }

    private static Timing export(Path database, Path folder, String heap, String... flags) throws Exception {
        ProcessBuilder jvm = Jvm.launcher(
                        heap,
                        Stream.concat(Stream.of("export", database.toString(), folder.toString()), Stream.of(flags))
                                .toArray(String[]::new))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        Preconditions.checkState(jvm.start().waitFor() == 0, "The export of %s failed", database);
        double millis = (System.nanoTime() - start) / 1e6;
        try (Stream<Path> files = Files.walk(folder)) {
            return new Timing(
                    millis,
                    files.filter(Files::isRegularFile)
                            .mapToLong(file -> file.toFile().length())
                            .sum());
        }
    }

    private static void checkSameRows(Path ours, Path theirs) throws SQLException {
        String digest = "(SELECT [count(*), sum(hash(CAST(t AS varchar)))] FROM %s t)";
        check("SELECT " + digest.formatted(Engines.literal(ours)) + " = " + digest.formatted(Engines.literal(theirs)));
    }

    private static void check(String sql) throws SQLException {
        try (Connection duckDb = Engines.duckDb()) {
            Preconditions.checkState(Queries.rows(duckDb, sql).equals(List.of("true")), "Not true: %s", sql);
        }
    }

    private static Timing median(Callable<Timing> run) throws Exception {
        List<Timing> timings = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            timings.add(run.call());
        }
        timings.sort(Comparator.comparingDouble(Timing::millis));
        return timings.get(RUNS / 2);
    }

    private static void print(String writer, Timing timing, Timing peer) {
        RatioTable.printRow(List.of(
                writer,
                RatioTable.number(timing.millis()),
                RatioTable.number(timing.bytes() / 1e6),
                RatioTable.number(timing.millis() / peer.millis()),
                RatioTable.number((double) timing.bytes() / peer.bytes())));
    }
}
