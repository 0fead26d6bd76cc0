package org.legacyfmt.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.legacyfmt.spark.LocalSpark.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Range;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Reads every type with a bare URL, in a zone with daylight saving, and checks what {@code docs/tools/spark.md} says. */
class TypesIT {
    private static final int COMPARED_ROWS = 200;
    private static final String TABLES = """
            SELECT '"' || array_to_string(ARRAY[replace(table_catalog, '"', '""'), replace(table_schema, '"', '""'),
                replace(table_name, '"', '""')], '"."') || '"'
            FROM information_schema.tables WHERE table_type = 'TABLE'\
            """;

    @TempDir
    static Path workspace;

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = LocalSpark.start(workspace);
        // Some tables have columns whose names differ only in case.
        spark.conf().set("spark.sql.caseSensitive", true);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void readsTheTypesOfQ() {
        assertThat(values(read(Sample.Q.url(folder), "kinds").first()))
                .containsExactly(
                        true,
                        -7,
                        1.5f,
                        Duration.parse("PT9H30M0.123S"),
                        Sample.GUID.toString(),
                        "09:30:00.123456789",
                        LocalDateTime.parse("2024-01-02T09:30:00.123456"),
                        List.of(1.5, 2.0));
    }

    @Test
    void readsTheTypesOfHyper() {
        assertThat(values(read(Sample.HYPER.url(folder), "kinds").first()))
                .containsExactly(
                        true,
                        Duration.parse("PT9H30M0.123456S"),
                        Sample.GUID.toString(),
                        new BigDecimal("1234567890123456789012345678.0123456789"),
                        Instant.parse("2024-01-02T09:30:00.123456Z"),
                        "P1Y2M3D",
                        "{\"a\":1}",
                        new byte[] {1, -1});
    }

    @Test
    void keepsReadingsThatClocksAndCalendarsSkip() {
        assertThat(
                        select(
                                "TIMESTAMP '2018-11-04 00:30:00', TIMESTAMP '1582-10-10 01:00:00', DATE '1000-03-01', TIMESTAMP WITH TIME ZONE '1000-03-01 00:00:00+00', ARRAY[TIMESTAMP '2018-11-04 00:30:00'], ARRAY[ARRAY[1]]"))
                .containsExactly(
                        LocalDateTime.parse("2018-11-04T00:30"),
                        LocalDateTime.parse("1582-10-10T01:00"),
                        LocalDate.parse("1000-03-01"),
                        Instant.parse("1000-03-01T00:00:00Z"),
                        List.of(LocalDateTime.parse("2018-11-04T00:30")),
                        "[[1]]");
        assertThat(select("DATE '1582-10-10'")).containsExactly(LocalDate.parse("1582-10-15"));
    }

    @Test
    void holdsInfinitiesAtTheEndsOfSparksRange() {
        try (QTableWriter table = new QWriter(folder).splayed("t", "d date", "z datetime", "t time")) {
            table.row(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, Integer.MAX_VALUE);
            table.row(-Integer.MAX_VALUE, Double.NEGATIVE_INFINITY, -Integer.MAX_VALUE);
        }
        assertThat(read(Queries.url(folder), "t")
                        .selectExpr("year(d)", "year(z)", "t")
                        .collectAsList())
                .extracting(TypesIT::values)
                .containsExactly(
                        List.of(5_881_580, 294_247, Duration.ofMillis(Integer.MAX_VALUE)),
                        List.of(-5_877_500, -290_308, Duration.ofMillis(-Integer.MAX_VALUE)));
    }

    /** Our own databases, and those of the corpus, if there is one, that are meant to read without a fault. */
    static List<String> databases() throws IOException {
        List<String> urls = new ArrayList<>();
        for (String name : List.of("demo", "q/all-types", "q/lists", "hyper/edge-values.hyper")) {
            urls.add(Queries.url(TestDatabases.path(name)));
        }
        Path corpus = TestDatabases.projectRoot().resolveSibling("shared/corpus");
        try (Stream<Path> files = Files.isDirectory(corpus) ? Files.walk(corpus, 2) : Stream.empty()) {
            for (Path file : files.filter(path -> path.toString().endsWith(".expected.json"))
                    .sorted()
                    .toList()) {
                JsonNode expected = new ObjectMapper().readTree(file.toFile());
                if (expected.findValue("error") == null && !expected.has("properties")) {
                    urls.add(Queries.url(
                            file.resolveSibling(expected.path("path").asText())));
                }
            }
        }
        return urls;
    }

    @ParameterizedTest
    @MethodSource("databases")
    void everyTableLoadsWithItsValues(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String table : Queries.rows(connection, TABLES)) {
                String firstRows = "(SELECT * FROM " + table + " LIMIT " + COMPARED_ROWS + ") t";
                try (ResultSet expected = statement.executeQuery("SELECT * FROM " + firstRows)) {
                    for (Row row : read(url, firstRows).collectAsList()) {
                        assertThat(expected.next()).isTrue();
                        List<Object> values = values(row);
                        for (int i = 0; i < values.size(); i++) {
                            assertSame(values.get(i), expected, i + 1, table);
                        }
                    }
                    assertThat(expected.next()).isFalse();
                }
            }
        }
    }

    private static void assertSame(Object value, ResultSet expected, int column, String table) throws SQLException {
        Object stored;
        if (value instanceof List<?> items) {
            Class<?> itemClass = items.stream()
                    .filter(Objects::nonNull)
                    .<Class<?>>map(Object::getClass)
                    .findFirst()
                    .orElse(Object.class);
            stored = Arrays.stream((Object[]) expected.getObject(column, itemClass.arrayType()))
                    .map(TypesIT::asSparkHolds)
                    .toList();
        } else {
            stored = asSparkHolds(
                    value == null ? expected.getObject(column) : expected.getObject(column, value.getClass()));
        }
        if (!Objects.deepEquals(
                value instanceof List<?> items ? items.toArray() : value,
                stored instanceof List<?> items ? items.toArray() : stored)) {
            fail("%s, column %d: Spark has %s for %s", table, column, value, stored);
        }
    }

    private static Object asSparkHolds(Object value) {
        if (value instanceof LocalDateTime time) {
            LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
            return Range.closed(
                                    epoch.plus(Long.MIN_VALUE, ChronoUnit.MICROS),
                                    epoch.plus(Long.MAX_VALUE, ChronoUnit.MICROS))
                            .contains(time)
                    ? time.truncatedTo(ChronoUnit.MICROS)
                    : epoch.plus(time.isBefore(epoch) ? Long.MIN_VALUE : Long.MAX_VALUE, ChronoUnit.MICROS);
        }
        if (value instanceof LocalDate date
                && Range.open(LocalDate.of(1582, 10, 4), LocalDate.of(1582, 10, 15))
                        .contains(date)) {
            return LocalDate.of(1582, 10, 15);
        }
        return value instanceof LocalDate date && date.getYear() < -5_877_500 ? LocalDate.of(-5_877_500, 1, 1) : value;
    }

    private List<Object> select(String values) {
        return values(read(Queries.url(TestDatabases.path("demo/shop")), "(SELECT " + values + ") t")
                .first());
    }

    private static List<Object> values(Row row) {
        return IntStream.range(0, row.size())
                .mapToObj(
                        i -> row.get(i) instanceof scala.collection.Seq ? new ArrayList<>(row.getList(i)) : row.get(i))
                .toList();
    }
}
