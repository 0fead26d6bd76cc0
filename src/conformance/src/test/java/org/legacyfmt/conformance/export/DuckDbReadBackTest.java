package org.legacyfmt.conformance.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.conformance.export.CanonicalRows.ParquetRange;
import org.legacyfmt.conformance.export.Exported.Source;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;

/** Runs {@code load.duckdb.sql}, and reads each view. */
class DuckDbReadBackTest {
    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> everyDatabaseKeepsItsValues() throws IOException {
        return ExportSamples.corpus().stream()
                .map(source -> DynamicTest.dynamicTest(source.path().toString(), () -> {
                    Exported exported = Exported.of(source, folder.resolve("out"));
                    assertThat(exported.folder()).as(exported.outcome().err()).exists();
                    try {
                        readBack(exported);
                    } finally {
                        MoreFiles.deleteRecursively(exported.folder(), RecursiveDeleteOption.ALLOW_INSECURE);
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--compression=zstd", "--compression=snappy", "--format=csv", "--format=jsonl"})
    void everyTypeAndNameSurvives(String flag) throws Exception {
        // To DuckDB, a backslash separates folders on every system.
        Path out = folder.resolve(ExportSamples.AWKWARD_FOLDER.replace("\\", ""));
        Exported exported = Exported.of(ExportSamples.everyType(folder), out, flag);

        assertThat(exported.outcome().exitCode()).as(exported.outcome().err()).isZero();
        assertThat(readBack(exported)).isGreaterThan(10);
    }

    @Test
    void viewsHaveDuckDbsOwnTypes() throws Exception {
        try (Connection duckDb = load(Exported.of(ExportSamples.everyType(folder), folder.resolve("out")))) {
            assertThat(types(duckDb, "\"extract.types\""))
                    .containsExactly(
                            "DECIMAL(9,2)",
                            "DECIMAL(18,0)",
                            "DECIMAL(38,10)",
                            "DATE",
                            "TIME",
                            "TIMESTAMP",
                            "TIMESTAMP WITH TIME ZONE",
                            "INTERVAL",
                            "UUID",
                            "VARCHAR",
                            "JSON",
                            "BLOB");
            assertThat(types(duckDb, "\"ticks.spans\""))
                    .containsExactly("INTERVAL", "BIGINT", "TIMESTAMP_NS[]", "TIME[]");
            assertThat(types(duckDb, "\"ticks.idle\"")).containsExactly("BIGINT", "BIGINT");
        }
    }

    @Test
    void infiniteTimestampsBecomeTheEndOfTheRangeAndAreCounted() throws Exception {
        new QWriter(folder.resolve("db"))
                .splayed("t", "at timestamp")
                .row(Long.MAX_VALUE)
                .row(-Long.MAX_VALUE)
                .close();
        Exported exported = Exported.of(new Source(folder.resolve("db")), folder.resolve("out"));

        assertThat(exported.outcome().err()).contains("1 value beyond the range");
        assertThat(exported.tables().get(0).at("/files/0/clamped/at").asInt()).isOne();
        try (Connection duckDb = load(exported)) {
            assertThat(Queries.rows(duckDb, "SELECT \"at\"::varchar FROM t"))
                    .containsExactly("infinity", "1707-09-22 00:12:43.145224193");
        }
    }

    @Test
    void aQueryKeepsNestedValuesAndLongDecimals() throws Exception {
        Path file = folder.resolve("result.parquet");
        String sql = "SELECT ARRAY[ARRAY[1, NULL], NULL, ARRAY[3]] AS a, ROW(1, ARRAY['x']) AS \"A\", NULL AS nothing,"
                + " CAST(1 AS TINYINT) AS tiny, CAST(3 AS DECIMAL(50, 1)) AS fits,"
                + " CAST('" + "9".repeat(39) + "' AS DECIMAL(50, 0)) AS long";

        assertThat(Exported.run(TestDatabases.path("demo").toString(), sql, "--output", file.toString())
                        .err())
                .isEmpty();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            assertThat(Queries.rows(duckDb, "SELECT COLUMNS(*)::varchar FROM '" + file + "'"))
                    .containsExactly("[[1, NULL], NULL, [3]]|{'f1': 1, 'f2': [x]}|null|1|3.0|" + "9".repeat(39));
        }
    }

    @Test
    void filesHaveRowGroupsWithStatisticsAndDictionaries() throws Exception {
        Path file = folder.resolve("result.parquet");
        String sql = "SELECT a * 1000 + b AS n, 'kind ' || ((a * 1000 + b) % 7) AS kind"
                + " FROM generate_series(0, 1999) AS g(a), generate_series(1, 1000) AS h(b) ORDER BY n";
        Exported.run(TestDatabases.path("demo").toString(), sql, "--output", file.toString());

        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            assertThat(Queries.rows(
                            duckDb,
                            "SELECT count(*) > 1, min(stats_min_value), max(stats_max_value),"
                                    + " bool_and(encodings LIKE '%DICTIONARY%'), min(compression) FROM parquet_metadata('"
                                    + file
                                    + "') WHERE path_in_schema = 'kind'"))
                    .containsExactly("true|kind 0|kind 6|true|SNAPPY");
            assertThat(Queries.rows(
                            duckDb,
                            "SELECT count(*), bool_and(n = file_row_number + 1 AND kind = 'kind ' || (n % 7))"
                                    + " FROM read_parquet('" + file + "', file_row_number = true)"))
                    .containsExactly("2000000|true");
        }
    }

    /** Returns the number of tables compared. */
    static int readBack(Exported exported) throws IOException, SQLException {
        List<JsonNode> tables = exported.tables();
        if (tables.isEmpty() && exported.outcome().exitCode() == 0) {
            return 0;
        }
        try (Connection duckDb = load(exported);
                Connection driver = exported.source().connect()) {
            Set<String> unexported = tablesOf(driver);
            List<String> views =
                    Queries.rows(duckDb, "SELECT view_name FROM duckdb_views() WHERE NOT internal ORDER BY view_oid");
            for (JsonNode table : tables) {
                unexported.remove(Exported.query(table));
                String view = Exported.quoted(viewOf(table, views, duckDb));
                compare(table, driver, duckDb, view);
            }
            for (String sql : unexported) {
                if (canRead(driver, sql)) {
                    assertThat(exported.outcome().err()).as(sql).contains("has no columns");
                } else {
                    assertThat(exported.outcome().exitCode()).as(sql).isOne();
                }
            }
        }
        return tables.size();
    }

    private static void compare(JsonNode table, Connection driver, Connection duckDb, String view) throws SQLException {
        boolean isParquet = table.get("format").asText().equals("parquet");
        List<String> types = new ArrayList<>(CanonicalRows.types(table));
        List<String> theirs = types(duckDb, view);
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < types.size(); i++) {
            if (!isParquet && theirs.get(i).equals("VARCHAR")) {
                types.set(i, "VARCHAR");
            }
            values.add(canonical("#" + (i + 1), types.get(i), theirs.get(i)));
        }
        List<String> actual = CanonicalRows.ofEngine(duckDb, "SELECT " + values + " FROM " + view);
        ParquetRange range = new ParquetRange();
        CanonicalRows.assertSame(view, actual, CanonicalRows.ofDriver(driver, Exported.query(table), types, range));
        assertThat(table.get("rows").asInt()).isEqualTo(actual.size());
        assertThat(table.findValues("clamped").stream()
                        .flatMap(JsonNode::valueStream)
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(range.clamped);
    }

    private static String canonical(String value, String type, String theirs) {
        if (type.endsWith(" ARRAY")) {
            String element = canonical("e", type.substring(0, type.lastIndexOf(' ')), theirs.replace("[]", ""));
            return "list_transform(" + value + ", lambda e: " + element + ")";
        }
        boolean isFine = CanonicalRows.hasNanoseconds(type);
        String expression = switch (type.replaceFirst("\\(.*", "")) {
            case "DECIMAL", "REAL", "DOUBLE" -> "@";
            case "VARBINARY" -> "lower(hex(@))";
            case "DATE" -> finite("@ - DATE '1970-01-01'", Integer.MAX_VALUE);
            case "TIME" -> "epoch_ns(@)";
            case "TIMESTAMP" ->
                isFine
                        ? finite("epoch_ns(@)", CanonicalRows.LAST_NANOSECOND)
                        : finite("epoch_us(@)::hugeint * 1000", CanonicalRows.LAST_MICROSECOND);
            case "INTERVAL DAY TO SECOND" ->
                theirs.equals("BIGINT") ? "@::hugeint" + (isFine ? "" : " * 1000") : "epoch_us(@)::hugeint * 1000";
            case "INTERVAL" ->
                "CASE WHEN @ IS NOT NULL THEN [year(@) * 12 + month(@), day(@),"
                        + " ((hour(@)::hugeint * 60 + minute(@)) * 60000000 + microsecond(@)) * 1000] END";
            default -> "@::varchar";
        };
        return expression.replace("@", value);
    }

    private static String finite(String expression, Object last) {
        return "CASE WHEN NOT isinf(@) THEN " + expression + " WHEN @ > '1970-01-01' THEN " + last
                + " WHEN @ IS NOT NULL THEN -" + last + " END";
    }

    /** A view has its table's name, unless that had to be changed. Then its text names the file. */
    private static String viewOf(JsonNode table, List<String> views, Connection duckDb) throws SQLException {
        String name = table.get("name").asText();
        return views.contains(name)
                ? name
                : Iterables.getOnlyElement(Queries.rows(
                        duckDb,
                        "SELECT view_name FROM duckdb_views() WHERE contains(sql, '/"
                                + table.get("path").asText() + "')"));
    }

    private static Connection load(Exported exported) throws IOException, SQLException {
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "SET threads = 1;\n" + Files.readString(exported.folder().resolve("load.duckdb.sql")));
        }
        return duckDb;
    }

    private static List<String> types(Connection duckDb, String view) throws SQLException {
        return Queries.rows(duckDb, "SELECT column_type FROM (DESCRIBE " + view + ")");
    }

    private static Set<String> tablesOf(Connection driver) throws SQLException {
        Set<String> queries = new HashSet<>();
        try (ResultSet tables = driver.getMetaData().getTables(null, null, "%", new String[] {"TABLE", "VARIABLE"})) {
            while (tables.next()) {
                queries.add(Exported.query(Stream.of(tables.getString(1), tables.getString(2), tables.getString(3))));
            }
        }
        return queries;
    }

    private static boolean canRead(Connection driver, String sql) {
        try {
            Queries.rows(driver, sql);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}
