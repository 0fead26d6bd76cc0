package org.legacyfmt.conformance.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.conformance.export.Exported.Source;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Seeded columns whose nulls, runs and number of distinct values change along the way, as the pages' encodings then must. */
class ParquetPagesTest {
    private static final int ROWS = 70_000;
    private static final int[] CARDINALITIES = {1, 2, 3, 200, 257, 5000, Integer.MAX_VALUE};
    private static final int[] STRETCHES = {1, 7, 100, 3000, 20_000};

    private record ColumnKind(String column, IntFunction<Object> values) {}

    private static final List<ColumnKind> KINDS = List.of(
            new ColumnKind("boolean", n -> n % 2 == 0),
            new ColumnKind("int", n -> n - 100),
            new ColumnKind("bigint", n -> n * -4_000_000_007L),
            new ColumnKind("real", n -> n == 2 ? Float.NaN : n / -8f),
            new ColumnKind("double", n -> n == 1 ? -0.0 : n / 7.0),
            new ColumnKind("decimal(30,2)", n -> BigDecimal.valueOf(n - 100L).movePointRight(n % 18)),
            new ColumnKind("uuid", n -> new UUID(n * 0x9E3779B97F4A7C15L, n)),
            new ColumnKind("text", n -> (n % 3 == 0 ? "é" : "a").repeat(n % 90) + (n == 0 ? "" : n)));

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void valuesAndStatisticsAreRight(int seed) throws Exception {
        Random random = new Random(seed);
        List<List<Object>> columns =
                KINDS.stream().map(kind -> column(kind.values(), random)).toList();
        Path file = folder.resolve("db.hyper");
        try (HyperWriter database = new HyperWriter(file, 4)) {
            HyperTableWriter table = database.randomSchemes(random)
                    .table(
                            "t",
                            IntStream.range(0, KINDS.size())
                                    .mapToObj(i -> "c" + i + " " + KINDS.get(i).column())
                                    .toArray(String[]::new));
            for (int row = 0; row < ROWS; row++) {
                int at = row;
                table.row(columns.stream().map(column -> column.get(at)).toArray());
            }
        }
        Exported exported = Exported.of(new Source(file), folder.resolve("out"));

        assertThat(DuckDbReadBackTest.readBack(exported)).isOne();
        assertThat(wrongStatistics(exported.folder().resolve("t.parquet"))).isEmpty();
    }

    @Test
    void arraysCrossPages() throws Exception {
        Random random = new Random(4);
        try (QTableWriter table =
                new QWriter(folder.resolve("db")).splayed("t", "numbers long list", "words symbol list")) {
            for (int row = 0; row < 9000; row++) {
                List<Long> numbers = random.longs(row == 5000 ? 50_000 : random.nextInt(9), 0, row + 1)
                        .boxed()
                        .toList();
                table.row(
                        numbers.stream().map(n -> n % 11 == 0 ? null : n).toList(),
                        numbers.stream().map(n -> "w" + n % 50).toList());
            }
        }

        assertThat(DuckDbReadBackTest.readBack(Exported.of(new Source(folder.resolve("db")), folder.resolve("out"))))
                .isOne();
    }

    private static List<Object> column(IntFunction<Object> values, Random random) {
        List<Object> column = new ArrayList<>();
        while (column.size() < ROWS) {
            int cardinality = CARDINALITIES[random.nextInt(CARDINALITIES.length)];
            int nullsInFour = random.nextBoolean() ? 0 : random.nextInt(5);
            for (int left = STRETCHES[random.nextInt(STRETCHES.length)]; left > 0; left--) {
                column.add(random.nextInt(4) < nullsInFour ? null : values.apply(random.nextInt(cardinality)));
            }
        }
        return column;
    }

    /** Bounds may be wider than the values, as those of long text are, and a column with NaN may have none. */
    private static List<String> wrongStatistics(Path file) throws SQLException {
        List<String> wrong = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            for (int i = 0; i < KINDS.size(); i++) {
                String type = KINDS.get(i).column();
                String sql = """
                        SELECT least_stored, least_found, greatest_stored, greatest_found, nulls_stored, nulls_found
                        FROM (SELECT min(stats_min_value::%3$s) AS least_stored, max(stats_max_value::%3$s) AS greatest_stored,
                                sum(stats_null_count) AS nulls_stored FROM parquet_metadata('%1$s') WHERE path_in_schema = '%2$s'),
                            (SELECT min(v) AS least_found, max(v) FILTER (v::text <> 'nan') AS greatest_found, count(*) - count(v) AS nulls_found
                                FROM (SELECT DISTINCT %2$s AS v, file_row_number FROM read_parquet('%1$s', file_row_number = true)))
                        WHERE NOT coalesce(least_stored <= least_found AND greatest_stored >= greatest_found, '%3$s' = 'real')
                            OR nulls_stored IS DISTINCT FROM nulls_found""";
                wrong.addAll(Queries.rows(duckDb, sql.formatted(file, "c" + i, type)));
            }
        }
        return wrong;
    }
}
