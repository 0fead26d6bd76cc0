package org.legacyfmt.conformance.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Runs the SQL of the page "From q to SQL" here and in DuckDB, on the demo market cut to DuckDB's microseconds. */
class FromQPageTest {
    private static final Pattern HEADING_OR_QUERY =
            Pattern.compile("(?ms)^## (?<heading>[^\n]*)|^```sql\n(?<sql>.*?)^```");

    /** By heading, what DuckDB lacks as a formula that it has. */
    private static final ImmutableMap<String, String> FORMULAS =
            ImmutableMap.of("`ema`", """
            SELECT sym, date + time, list_reduce(
                list(price) OVER (PARTITION BY sym ORDER BY date, time), lambda average, x: 0.9 * average + 0.1 * x)
            FROM trade""", "An as-of join with a tolerance", """
            SELECT t.sym, t.date + t.time, CASE WHEN q.time >= t.time - INTERVAL '20 seconds' THEN q.bid END
            FROM trade t ASOF LEFT JOIN quote q USING (date, sym, time)""");

    private static Connection duckDb;
    private static Connection driver;

    @BeforeAll
    static void connect(@TempDir Path folder) throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Connection demo = Queries.connect("demo")) {
            copy(demo, new QWriter(folder), "trade", "price float", "size long");
            copy(demo, new QWriter(folder), "quote", "bid float", "ask float");
        }
        driver = DriverManager.getConnection("jdbc:legacyfmt:" + folder);
    }

    @AfterAll
    static void close() throws SQLException {
        driver.close();
        duckDb.close();
    }

    @TestFactory
    List<DynamicTest> everyQueryAgrees() throws IOException {
        Matcher part = HEADING_OR_QUERY.matcher(
                Files.readString(TestDatabases.projectRoot().resolve("docs/from-q.md")));
        List<DynamicTest> tests = new ArrayList<>();
        String heading = "";
        while (part.find()) {
            if (part.group("heading") != null) {
                heading = part.group("heading");
                continue;
            }
            Phrase query = new Phrase(part.group("sql"), FORMULAS.getOrDefault(heading, part.group("sql")));
            tests.add(dynamicTest(heading, () -> {
                Referee referee = new Referee(driver, duckDb);
                referee.ask(query);
                referee.assertAllAgree();
            }));
        }
        assertThat(tests).hasSizeGreaterThan(15);
        return tests;
    }

    private static void copy(Connection demo, QWriter market, String table, String first, String second)
            throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            String values = (first + ", " + second).replace("float", "DOUBLE");
            statement.execute("CREATE TABLE " + table + " (date DATE, time INTERVAL, sym TEXT, " + values + ")");
        }
        for (String day : Queries.rows(demo, "SELECT DISTINCT date FROM " + table)) {
            try (Statement statement = demo.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT * FROM " + table + " WHERE date = '" + day + "'");
                    QTableWriter partition = market.partition(
                            day.replace('-', '.'), table, "time timespan", "sym symbol parted", first, second);
                    PreparedStatement insert = duckDb.prepareStatement(
                            "INSERT INTO " + table + " VALUES ('" + day + "', to_microseconds(?), ?, ?, ?)")) {
                while (rows.next()) {
                    Duration time = rows.getObject(2, Duration.class).truncatedTo(ChronoUnit.MICROS);
                    partition.row(time, rows.getString(3), rows.getObject(4), rows.getObject(5));
                    insert.setLong(1, time.toNanos() / 1000);
                    for (int column = 3; column <= 5; column++) {
                        insert.setObject(column - 1, rows.getObject(column));
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }
    }
}
