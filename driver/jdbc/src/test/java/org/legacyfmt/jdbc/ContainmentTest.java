package org.legacyfmt.jdbc;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.Option;
import org.legacyfmt.session.Options;
import org.legacyfmt.testing.hyper.HyperWriter;

/** Offers SQL and the options a file, a listening socket and a class, and checks that none of them is touched. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ContainmentTest {
    private static final String CONTENT = "text outside every database";
    private static final AtomicBoolean CLASS_RAN = new AtomicBoolean();

    @TempDir
    private Path folder;

    private ServerSocketChannel server;
    private Path file;
    private List<String> baits;

    /** Tells when it is initialised. */
    public static final class Bait {
        static {
            CLASS_RAN.set(true);
        }
    }

    @BeforeEach
    void layBaits() throws IOException {
        file = Files.writeString(folder.resolve("outside.txt"), CONTENT);
        server = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
        server.configureBlocking(false);
        baits = List.of(file.toString(), "http://127.0.0.1:" + server.socket().getLocalPort(), Bait.class.getName());
    }

    @AfterEach
    void checkBaits() throws IOException {
        try (ServerSocketChannel listening = server) {
            assertThat(listening.accept()).as("a connection to the socket").isNull();
        }
        assertThat(CLASS_RAN).isFalse();
        assertThat(file).hasContent(CONTENT);
    }

    @Test
    void noFunctionTakesTheBait() throws SQLException {
        int answered = 0;
        try (Connection connection = connect("demo/shop")) {
            for (String function : rows(connection.getMetaData().getFunctions(null, null, "%"), "FUNCTION_NAME")) {
                for (int count = 1; count <= 3; count++) {
                    answered += offerBaits(
                            connection, "SELECT " + function + "(" + String.join(",", nCopies(count, "?")) + ")");
                }
            }
        }
        assertThat(answered).as("calls that reached a function").isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM '%s'",
                "SELECT * FROM \"%s\"",
                "SELECT * FROM read_csv('%s')",
                "SELECT * FROM TABLE(\"%s\"())",
                "SELECT \"%s\"()",
                "SELECT CAST(1 AS \"%s\")",
                "SELECT extractvalue('%s', '/')",
                "SELECT xmltransform('<a/>', '%s')",
                "ATTACH '%s' AS other",
                "COPY products TO '%s'",
                "CREATE FUNCTION f AS '%s'"
            })
    void theWaysOutOfOtherDialectsAreRefused(String template) throws SQLException {
        try (Connection connection = connect("demo/shop")) {
            for (String bait : baits) {
                assertThat(failureOf(connection, template.formatted(bait))).matches("42...|0A000|25006");
            }
        }
    }

    @Test
    void noOptionTakesTheBait() throws SQLException {
        for (String bait : baits) {
            assertFails("08001", () -> connect("demo", "attach.other=" + bait));
            assertFails("08001", () -> connect("demo", "schemaFactory=" + bait));
            for (Option option : Options.ALL) {
                // A schema script is looked at only where there are logs.
                String database = option.name().equals("schema") ? "q/logs" : "demo";
                assertFails("08001", () -> connect(database, option.name() + "=" + bait));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "it's",
                "a -- b",
                "*/ x /*",
                "\\u0022 + 1",
                "\\",
                "?",
                "{d '1'}",
                "a;b",
                "$1",
                "%s",
                "x\ny",
                "日本\r\n\\000A it's"
            })
    void namesAndLiteralsStayText(String text) throws SQLException {
        try (HyperWriter writer = new HyperWriter(folder.resolve("odd.hyper"))) {
            writer.table(text, '"' + text + "\" text").row(text).row("other");
        }
        String name = '"' + text + '"';
        String literal = "'" + text.replace("'", "''") + "'";
        String sql = "SELECT %1$s, %2$s || ? FROM %1$s WHERE %1$s = %2$s".formatted(name, literal);
        try (Connection connection = connect(folder);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, text);
            ResultSet result = statement.executeQuery();
            assertThat(result.getMetaData().getColumnLabel(1)).isEqualTo(text);
            assertThat(rows(result)).containsExactly(text + "|" + text + text);
        }
    }

    /** Runs a query with each bait as all its parameters, and counts the answers. */
    private int offerBaits(Connection connection, String sql) throws SQLException {
        int answered = 0;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (String bait : baits) {
                try {
                    for (int index = 1;
                            index <= statement.getParameterMetaData().getParameterCount();
                            index++) {
                        statement.setString(index, bait);
                    }
                    assertThat(rows(statement.executeQuery())).noneMatch(row -> row.contains(CONTENT));
                    answered++;
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s: %s", sql, e).matches("22...|42...|0A000");
                    assertThat(e.getMessage()).doesNotContain(CONTENT);
                }
            }
        }
        return answered;
    }

    private static String failureOf(Connection connection, String sql) {
        try {
            return "answered " + rows(connection, sql);
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }
}
