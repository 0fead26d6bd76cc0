package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Trades in daily partitions, sorted by symbol, as a q database and as Parquet. */
record Trades(int days, long rowsPerDay) {
    static final LocalDate FIRST_DAY = LocalDate.of(2015, 1, 1);

    private static final int SYMBOLS = 500;
    private static final int FIRST_SYMBOL = 100;
    private static final int CLIENTS = 1_000_000;
    private static final int TAGS = 5000;
    private static final int SECTORS = 12;
    private static final long NANOS_PER_DAY = Duration.ofDays(1).toNanos();

    static Trades usual(Workspace workspace) {
        return new Trades(50, workspace.scaled(1_000_000));
    }

    Path q(Workspace workspace, Compression compression) throws IOException, SQLException {
        String name = "trades-" + days + "-" + (compression.equals(Compression.NONE) ? "plain" : "lz4");
        return workspace.data(name, root -> writeQ(new QWriter(root).compression(compression)));
    }

    /** A connection to DuckDB in which the tables are views of Parquet files. */
    Connection duckDb(Workspace workspace) throws IOException, SQLException {
        Path folder = parquet(workspace);
        Connection connection = Engines.duckDb();
        for (String table : List.of("trade", "listing")) {
            Engines.execute(
                    connection,
                    "CREATE VIEW " + table + " AS FROM " + Engines.literal(folder.resolve(table + ".parquet")));
        }
        return connection;
    }

    Path parquet(Workspace workspace) throws IOException, SQLException {
        String columns = String.join(
                ", ",
                "DATE '" + FIRST_DAY + "' + CAST(i // " + rowsPerDay + " AS int) AS date",
                "i % " + rowsPerDay + " * " + NANOS_PER_DAY / rowsPerDay + " AS time",
                "'S' || (" + FIRST_SYMBOL + " + i % " + rowsPerDay + " * " + SYMBOLS + " // " + rowsPerDay + ") AS sym",
                "CAST(" + Noise.sql(1, 100_000) + " AS double) / 100 AS price",
                "CAST(1 + " + Noise.sql(2, 1000) + " AS int) AS size",
                "'X' || " + Noise.sql(3, 8) + " AS venue",
                "CAST(" + Noise.sql(4, CLIENTS) + " AS int) AS client",
                "'desk-' || " + Noise.sql(5, TAGS) + " AS tag");
        String listings =
                "'S' || (" + FIRST_SYMBOL + " + i) AS sym, 'sector ' || " + Noise.sql(1, SECTORS) + " AS sector";
        return workspace.data("trades-" + days + "-parquet", folder -> {
            Files.createDirectory(folder);
            try (Connection connection = Engines.duckDb()) {
                copy(connection, columns, days * rowsPerDay, folder.resolve("trade.parquet"));
                copy(connection, listings, SYMBOLS, folder.resolve("listing.parquet"));
            }
        });
    }

    static String partitionName(int day) {
        return FIRST_DAY.plusDays(day).toString().replace('-', '.');
    }

    private static void copy(Connection connection, String columns, long rows, Path file) throws SQLException {
        Engines.execute(
                connection, "COPY (SELECT " + columns + " FROM range(" + rows + ") s(i)) TO " + Engines.literal(file));
    }

    private void writeQ(QWriter database) {
        List<String> symbols = names("S", FIRST_SYMBOL, SYMBOLS);
        List<String> venues = names("X", 0, 8);
        List<String> tags = names("desk-", 0, TAGS);
        for (int day = 0; day < days; day++) {
            try (QTableWriter trade = database.partition(
                    partitionName(day),
                    "trade",
                    "time timespan",
                    "sym symbol parted",
                    "price float",
                    "size int",
                    "venue symbol",
                    "client int",
                    "tag symbol")) {
                for (long place = 0; place < rowsPerDay; place++) {
                    long row = day * rowsPerDay + place;
                    trade.row(
                            place * (NANOS_PER_DAY / rowsPerDay),
                            symbols.get((int) (place * SYMBOLS / rowsPerDay)),
                            Noise.of(row, 1, 100_000) / 100.0,
                            1 + Noise.of(row, 2, 1000),
                            venues.get((int) Noise.of(row, 3, 8)),
                            Noise.of(row, 4, CLIENTS),
                            tags.get((int) Noise.of(row, 5, TAGS)));
                }
            }
        }
        try (QTableWriter listing = database.splayed("listing", "sym symbol", "sector symbol")) {
            for (int row = 0; row < SYMBOLS; row++) {
                listing.row(symbols.get(row), "sector " + Noise.of(row, 1, SECTORS));
            }
        }
    }

    private static List<String> names(String prefix, int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(number -> prefix + number)
                .toList();
    }
}
