package org.legacyfmt.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.spark.LocalSpark.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Runs the recipe of {@code docs/tools/spark.md} as it stands there. */
class SparkIT {
    private static final Pattern RECIPE = Pattern.compile("```text\\n(CREATE .*?)```", Pattern.DOTALL);
    private static final int ROWS_PER_DAY = 20_000;

    /** One page of each of the five files of a partition, which holds some 640,000 bytes. */
    private static final long HEADER_BYTES = 5 * 4096;

    @TempDir
    static Path workspace;

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = LocalSpark.start(workspace);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void theRecipeCopiesEveryRowToParquet() throws IOException, SQLException {
        runRecipe(TestDatabases.path("demo/market"));
        assertThat(spark.table("trade").rdd().getNumPartitions()).isEqualTo(4);
        assertThat(spark.table("orders").rdd().getNumPartitions()).isEqualTo(4);
        try (Connection demo = Queries.connect("demo")) {
            assertThat(parquet("trade", "*"))
                    .hasSizeGreaterThan(1000)
                    .containsExactlyInAnyOrderElementsOf(Queries.rows(demo, "SELECT * FROM trade"));
            assertThat(parquet("orders", "order_id", "string(ordered_at)", "product_id", "region", "bags"))
                    .hasSize(2000)
                    .containsExactlyInAnyOrderElementsOf(Queries.rows(demo, "SELECT * FROM orders"));
        }
    }

    @Test
    void eachSplitReadsOnlyItsOwnPartitions() throws IOException {
        // The recipe's bounds are the 2nd and the 6th, so the outer splits take the days beyond them.
        List<List<String>> splits = List.of(
                List.of("2024.01.01", "2024.01.02"),
                List.of("2024.01.03"),
                List.of("2024.01.04"),
                List.of("2024.01.05", "2024.01.08"));

        Path market = writeMarket(splits.stream().flatMap(List::stream).toList());
        runRecipe(market);

        JavaRDD<Row> trade = spark.table("trade").javaRDD();
        for (int split = 0; split < splits.size(); split++) {
            List<String> days = splits.get(split);
            Path events = folder.resolve("split.jfr");
            try (Recording recording = new Recording()) {
                recording.enable("jdk.FileRead").withThreshold(Duration.ZERO).withoutStackTrace();
                recording.start();
                assertThat(trade.collectPartitions(new int[] {split})[0]).hasSize(days.size() * ROWS_PER_DAY);
                recording.stop();
                recording.dump(events);
            }
            Map<String, Long> read = bytesReadByPartition(events, market);
            // A statement learns the table's columns from the headers of every partition.
            read.values().removeIf(bytes -> bytes < HEADER_BYTES);
            assertThat(read).containsOnlyKeys(days);
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsEachFormatAndPushesFiltersDown(Sample sample) {
        Dataset<Row> lots = read(sample.url(folder), "lots");
        assertThat(lots.selectExpr("date", "int(id)", "name", "price", "bags", "weighed_at")
                        .collectAsList())
                .extracting(SparkIT::values)
                .isEqualTo(Sample.LOTS.stream().map(Sample.Lot::values).toList());
        assertThat(lots.count()).isEqualTo(5);

        Dataset<Row> filtered = lots.where(
                        "date < DATE '2024-02-01' AND name LIKE 'O\\'%' AND bags IN (10, 5000000000) AND weighed_at > '2024-01-02 09:30:00.123456'")
                .select("name");
        assertThat(filtered.queryExecution().executedPlan().toString()).doesNotContain("Filter (");
        assertThat(filtered.collectAsList()).extracting(row -> row.getString(0)).containsExactly("O'Neill 日本");
    }

    /** The demo's regions are West, East, North and South, under a collation that ignores case. */
    @Test
    void aPushedFilterComparesTextAsSparkDoes() {
        Dataset<Row> orders = read(Queries.url(TestDatabases.path("demo/sales.hyper")), "orders");
        assertThat(orders.where("region = 'West'").count()).isPositive();
        assertThat(orders.where("region = 'west'").count()).isZero();
    }

    @Test
    void asACatalogTheDriverSortsAndLimits() {
        spark.conf().set("spark.sql.catalog.hdb", JDBCTableCatalog.class.getName());
        spark.conf().set("spark.sql.catalog.hdb.url", Sample.Q.url(folder));
        assertThat(spark.table("hdb.main.lots").count()).isEqualTo(5);
        assertThat(spark.sql("SHOW TABLES IN hdb.main").collectAsList())
                .extracting(row -> row.getString(1))
                .containsExactly("kinds", "lots");
        Dataset<Row> dearest = spark.sql("SELECT name, price FROM hdb.main.lots ORDER BY price DESC LIMIT 2");
        assertThat(dearest.queryExecution().executedPlan().toString()).contains("PushedTopN: ORDER BY [price DESC");
        assertThat(dearest.collectAsList())
                .extracting(row -> row.mkString("|"))
                .containsExactly("O'Neill 日本|12.75", "Nariño|10.25");
    }

    private void runRecipe(Path market) throws IOException {
        Matcher recipe =
                RECIPE.matcher(Files.readString(TestDatabases.projectRoot().resolve("docs/tools/spark.md")));
        assertThat(recipe.find()).isTrue();
        spark.conf().set("market", market.toString());
        spark.conf().set("sales", TestDatabases.path("demo/sales.hyper").toString());
        spark.conf().set("out", folder.resolve("parquet").toString());
        Pattern.compile(";\\n").splitAsStream(recipe.group(1)).forEach(spark::sql);
    }

    private List<String> parquet(String table, String... columns) {
        return spark
                .read()
                .parquet(folder.resolve("parquet").resolve(table).toString())
                .selectExpr(columns)
                .collectAsList()
                .stream()
                .map(row -> row.mkString("|"))
                .toList();
    }

    private static List<Object> values(Row row) {
        return IntStream.range(0, row.size()).mapToObj(row::get).toList();
    }

    private Path writeMarket(List<String> days) {
        Path market = folder.resolve("market");
        QWriter db = new QWriter(market);
        for (String day : days) {
            try (QTableWriter trade =
                    db.partition(day, "trade", "time timespan", "sym symbol", "price float", "size long")) {
                IntStream.range(0, ROWS_PER_DAY)
                        .forEach(row -> trade.row(Duration.ofSeconds(row, 1), "BRA", row / 4.0, row));
            }
        }
        return market;
    }

    private static Map<String, Long> bytesReadByPartition(Path events, Path market) throws IOException {
        return RecordingFile.readAllEvents(events).stream()
                .filter(event -> String.valueOf(event.getString("path"))
                        .startsWith(market.resolve("2024").toString()))
                .collect(Collectors.groupingBy(
                        event -> market.relativize(Path.of(event.getString("path")))
                                .getName(0)
                                .toString(),
                        Collectors.summingLong(event -> event.getLong("bytesRead"))));
    }
}
