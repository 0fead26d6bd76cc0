package org.legacyfmt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.legacyfmt.testing.Queries;

/**
 * Runs the cases in this package's {@code .cases} files on the demo databases, with and without optimisation. Blank
 * lines part the cases. Each is a {@code #} title, a query, and after {@code ->} its rows in order, its {@code labels:}
 * or an {@code error} with its SQLSTATE and a part of its message.
 */
class SqlCasesTest {
    private static Connection optimised;
    private static Connection plain;

    @BeforeAll
    static void connect() throws SQLException {
        Path demo = Path.of(System.getProperty("legacyfmt.root"), "test-databases", "demo");
        optimised = Queries.connect(demo);
        plain = Queries.connectUnoptimised(demo);
    }

    @AfterAll
    static void disconnect() throws SQLException {
        optimised.close();
        plain.close();
    }

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String topic : List.of(
                "syntax", "clauses", "names", "joins", "sub-queries", "grouping", "windows", "sets", "dialect")) {
            String text =
                    Resources.toString(Resources.getResource(getClass(), topic + ".cases"), StandardCharsets.UTF_8);
            for (String block : Splitter.on("\n\n").trimResults().split(text)) {
                int query = block.indexOf('\n');
                int answer = block.lastIndexOf("\n->");
                String sql = block.substring(query + 1, answer);
                String expected = block.substring(answer + 3).strip();
                tests.add(dynamicTest(topic + ":" + block.substring(1, query), () -> {
                    check(optimised, sql, expected);
                    check(plain, sql, expected);
                }));
            }
        }
        return tests;
    }

    private static void check(Connection connection, String sql, String expected) throws SQLException {
        if (expected.startsWith("error ")) {
            List<String> parts = Splitter.on(' ').limit(3).splitToList(expected);
            assertFails(parts.get(1), () -> Queries.rows(connection, sql))
                    .as(sql)
                    .hasMessageContaining(parts.get(2));
        } else if (expected.startsWith("labels: ")) {
            assertThat("labels: " + String.join("|", labels(connection, sql)))
                    .as(sql)
                    .isEqualTo(expected);
        } else {
            assertThat(Queries.rows(connection, sql))
                    .as(sql)
                    .isEqualTo(expected.lines().map(String::strip).toList());
        }
    }

    private static List<String> labels(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ResultSetMetaData columns = statement.getMetaData();
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                labels.add(columns.getColumnLabel(column));
            }
            return labels;
        }
    }
}
