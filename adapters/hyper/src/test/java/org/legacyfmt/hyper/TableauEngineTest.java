package org.legacyfmt.hyper;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.legacyfmt.hyper.Extracts.firstColumn;
import static org.legacyfmt.hyper.RandomTable.comparable;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.table;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.testing.hyper.HyperEngine;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

/** Compares with Tableau's engine as it runs: {@code HYPERD=$(src/build/fetch-hyperd) mvn verify}. */
@EnabledIfEnvironmentVariable(named = HyperEngine.VARIABLE, matches = ".+")
class TableauEngineTest {
    private static final Pattern COORDINATE = Pattern.compile("-?\\d+\\.\\d{7}");

    private static HyperEngine engine;

    @TempDir
    Path folder;

    @BeforeAll
    static void startEngine() {
        engine = HyperEngine.start();
    }

    @AfterAll
    static void stopEngine() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void randomTablesReadBackEqual(int format) throws SQLException {
        Random random = new Random(format);
        List<RandomColumn> types = Stream.of(RandomColumn.values())
                .filter(type ->
                        (type != RandomColumn.BIG_NUMERIC || format >= 3) && (type != RandomColumn.REAL || format >= 4))
                .toList();
        engine.create(file(), format).close();
        for (int size : List.of(1, 30, 30, 600)) {
            RandomTable written = RandomTable.of(random, types, size);
            commit(
                    "DROP TABLE IF EXISTS t",
                    "CREATE TABLE t (" + String.join(", ", written.declarations()) + ")",
                    "INSERT INTO t VALUES "
                            + written.rows().stream()
                                    .map(row -> tuple(row, types))
                                    .collect(joining(", ")));
            commit("DELETE FROM t WHERE id IN (-1"
                    + written.deleted().stream().mapToObj(row -> ", " + row).collect(joining()) + ")");

            FormatTable table = table(Scans.snapshot(file(), Map.of("collation", "binary")), "t");
            List<List<Object>> rows = Scans.rows(table);
            rows.sort(Comparator.comparing(row -> (Long) row.get(0)));
            assertThat(comparable(rows)).containsExactlyElementsOf(comparable(written.liveRows()));
            assertThat(Scans.faults(table)).isEmpty();
            for (int filter = 0; filter < 100; filter++) {
                written.assertFiltersLoseNoRow(table, random);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void eachSnapshotSeesTheLatestCommit(int format) throws SQLException {
        engine.create(file(), format).close();
        commit("CREATE TABLE t (id bigint, x double precision)");
        Database database = Scans.open(file(), new KeepingCache());
        String insert = "INSERT INTO t SELECT i, CASE i % 999 WHEN 0 THEN 'NaN' WHEN 1 THEN NULL"
                + " ELSE i::double precision / 7 END FROM generate_series";
        for (String change : List.of(
                insert + "(1, 300000) s(i)",
                "DELETE FROM t WHERE id % 1000 = 0",
                "DELETE FROM t WHERE id > 250000",
                "UPDATE t SET id = -id WHERE id % 777 = 0",
                "DELETE FROM t WHERE id BETWEEN 1 AND 140000",
                insert + "(400000, 400100) s(i)",
                "DELETE FROM t WHERE id >= 400000 OR id < 0",
                "DELETE FROM t",
                insert + "(1, 10) s(i)",
                "TRUNCATE t")) {
            commit(change);

            FormatTable table = table(database, "t");
            assertThat(Scans.faults(table)).isEmpty();
            List<Object> ids = firstColumn(table);
            String summary =
                    ids.size() + " " + ids.stream().mapToLong(Long.class::cast).sum();
            assertThat(query("SELECT count(*) || ' ' || coalesce(sum(id), 0) FROM t"))
                    .as(change)
                    .containsExactly(summary);
        }
    }

    @Test
    void aCommitBetweenTwoBlocksFailsTheScan() throws SQLException {
        engine.create(file()).close();
        commit("CREATE TABLE t AS SELECT i FROM generate_series(1, 140000) s(i)");
        Database database = Scans.open(file(), Scans.context(Map.of()));
        List<? extends Part> blocks =
                table(database, "t").planScan(ScanRequest.of(List.of(0))).parts();
        Scans.forEachBatch(blocks.get(0), batch -> batch.column(0));

        commit("UPDATE t SET i = -i");

        assertFault(() -> Scans.forEachBatch(blocks.get(1), batch -> batch.column(0)), Fault.CHANGED, "again");
        assertThat(firstColumn(table(database, "t"))).hasSize(140_000).allMatch(value -> (Long) value < 0);
    }

    @Test
    void scansDuringCommitsSeeOneCommitOrFail() throws Exception {
        engine.create(file()).close();
        commit("CREATE TABLE t AS SELECT 0 AS a, 0 AS b FROM generate_series(1, 140000)");
        Database database = Scans.open(file(), new KeepingCache());
        FutureTask<Void> commits = new FutureTask<>(() -> {
            for (int round = 0; round < 12; round++) {
                commit("UPDATE t SET a = a + 1, b = b + 1");
            }
            return null;
        });
        new Thread(commits).start();

        while (!commits.isDone()) {
            try {
                List<List<Object>> rows = Scans.rows(table(database, "t"));
                assertThat(rows).hasSize(140_000);
                assertThat(rows.stream().flatMap(List::stream).distinct()).hasSize(1);
            } catch (FormatException e) {
                assertThat(e.fault()).as(e.getMessage()).isEqualTo(Fault.CHANGED);
            }
        }
        commits.get();
        assertThat(firstColumn(table(database, "t")).stream().distinct()).containsExactly(12L);
    }

    @Test
    void geographiesAgreeWithTheEngineToOneUnitOfTheLastDecimal() throws SQLException {
        Random random = new Random(5);
        List<String> shapes = new ArrayList<>(List.of(
                "POINT EMPTY",
                "POINT(-0.00000001 -0.00000006)",
                "LINESTRING(179 10, -179 11)",
                "POLYGON((0 0, 40 0, 40 40, 0 40, 0 0), (10 10, 10 20, 20 20, 10 10))",
                "MULTIPOLYGON(((0 0, 9 0, 0 9, 0 0)), ((20 20, 29 20, 20 29, 20 20)))",
                "GEOMETRYCOLLECTION(POLYGON((0 0, 30 0, 0 30, 0 0)), MULTIPOINT(1 2, 3 4), LINESTRING(0 0, 50 50))",
                "GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(POINT(1 2)), MULTILINESTRING((0 0, 1 1), (2 2, 3 3)))"));
        for (int i = 0; i < 200; i++) {
            shapes.add("POINT(" + random.nextDouble(-180, 180) + " " + random.nextDouble(-90, 90) + ")");
        }
        engine.create(file()).close();
        commit("CREATE TABLE t AS SELECT s::tableau.tabgeography g FROM (VALUES "
                + shapes.stream().map(shape -> "('" + shape + "')").collect(joining(", ")) + ") v(s)");

        String ours = firstColumn(table(file(), "t")).toString();
        String theirs = query("SELECT g::text FROM t").toString();

        assertThat(COORDINATE.matcher(ours).replaceAll("#"))
                .isEqualTo(COORDINATE.matcher(theirs).replaceAll("#"));
        assertThat(coordinates(ours)).containsExactly(coordinates(theirs), within(1.01e-7));
    }

    @Test
    void objectIdentifierTypesReadAsTheirNumbers() throws SQLException {
        List<String> types = List.of(
                "regproc",
                "regprocedure",
                "regoper",
                "regoperator",
                "regclass",
                "regtype",
                "regconfig",
                "regdictionary");
        engine.create(file()).close();
        commit(types.stream().map(type -> type + " " + type).collect(joining(", ", "CREATE TABLE t (", ")")));
        commit(types.stream().map(type -> "23::oid::" + type).collect(joining(", ", "INSERT INTO t VALUES (", ")")));

        assertThat(Scans.rows(table(file(), "t"))).containsExactly(Collections.nCopies(types.size(), 23L));
    }

    private static double[] coordinates(String text) {
        return COORDINATE
                .matcher(text)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group()))
                .toArray();
    }

    private static String tuple(List<Object> row, List<RandomColumn> types) {
        StringJoiner tuple = new StringJoiner(", ", "(", ")").add(row.get(0).toString());
        for (int column = 1; column < row.size(); column++) {
            Object value = row.get(column);
            String text = value == null ? "NULL" : "'" + literal(value).replace("'", "''") + "'";
            tuple.add(text + "::" + types.get(column - 1).sql());
        }
        return tuple.toString();
    }

    private static String literal(Object value) {
        if (value instanceof Interval interval) {
            return interval.months() + " months " + interval.days() + " days "
                    + Ticks.seconds(interval.time()).setScale(6).toPlainString() + " seconds";
        }
        if (value instanceof Duration time) {
            return ValueText.format(DataType.time(6), time);
        }
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    /** Closing the connection makes the engine write the changes to the file. */
    private void commit(String... statements) throws SQLException {
        try (Connection connection = engine.connect(file());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private List<String> query(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = engine.connect(file());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private Path file() {
        return folder.resolve("engine.hyper");
    }
}
