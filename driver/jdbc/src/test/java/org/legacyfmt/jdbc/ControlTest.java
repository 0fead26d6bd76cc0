package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;

/** Stops queries that would run for days. The time limit only keeps a failure from hanging the build. */
@Timeout(60)
class ControlTest {
    private static final String ENDLESS_ROWS = "SELECT a.bags FROM orders a, orders b, orders c, orders d";
    private static final String RUNAWAY =
            "SELECT count(*) FROM orders a, orders b, orders c, orders d WHERE a.bags + b.bags + c.bags + d.bags < 0";

    private Connection connection;
    private Statement statement;
    private Thread runner;
    private FutureTask<List<String>> runaway;

    @BeforeEach
    void open() throws SQLException {
        connection = connect("demo");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void cancelStopsAQueryAndSparesTheNext() throws Exception {
        startRunaway();
        statement.cancel();
        assertFails("57014", this::finishRunaway);
        statement.cancel();
        assertThat(rows(statement.executeQuery("SELECT count(*) FROM orders"))).containsExactly("2000");
    }

    @Test
    void cancelStopsAResultThatIsBeingRead() throws SQLException {
        ResultSet result = statement.executeQuery(ENDLESS_ROWS);
        statement.cancel();
        assertFails("57014", () -> drain(result));
        // A stopped result never looks complete.
        assertFails("57014", result::next);
    }

    @Test
    void aTimeoutStopsAQuery() throws SQLException {
        statement.setQueryTimeout(1);
        assertFails("HYT00", () -> statement.executeQuery(RUNAWAY)).isInstanceOf(SQLTimeoutException.class);
    }

    @Test
    void aTimeoutDoesNotCountTheReadersOwnTime() throws InterruptedException {
        StatementCancellation execution = new StatementCancellation(1);
        execution.await(() -> "the first batch");
        Thread.sleep(1100);
        execution.check();
        assertThat(execution.await(() -> {
                    execution.check();
                    return "the second batch";
                }))
                .isNotNull();
    }

    @Test
    void closingTheStatementStopsItsQuery() throws Exception {
        startRunaway();
        statement.close();
        assertFails("57014", this::finishRunaway);
    }

    @Test
    void closingTheConnectionStopsQueriesAndReleasesEverything() throws Exception {
        assumeTrue(Leftovers.canListOpenFiles());
        Path demo = TestDatabases.path("demo");
        ResultSet halfRead = connection.createStatement().executeQuery("SELECT * FROM quote a, quote b");
        startRunaway();
        assertThat(Leftovers.openFiles(demo)).isNotEmpty();

        connection.close();

        assertThat(Leftovers.openFiles(demo)).isEmpty();
        assertFails("08003", this::finishRunaway);
        assertThat(halfRead.isClosed()).isTrue();
    }

    @Test
    void aResultThatIsReadToItsEndHoldsNoFile() throws Exception {
        assumeTrue(Leftovers.canListOpenFiles());
        drain(statement.executeQuery("SELECT * FROM orders JOIN products ON id = product_id, trade LIMIT 5000"));
        assertThat(Leftovers.openFiles(TestDatabases.path("demo"))).isEmpty();
    }

    @Test
    void interruptingOneThreadHarmsNoOtherStatement() throws Exception {
        String all = "SELECT * FROM orders, products";
        ResultSet bystander = connection.createStatement().executeQuery(all);
        startRunaway();
        runner.interrupt();
        assertFails("57014", this::finishRunaway).hasMessageContaining("interrupted");

        Thread.currentThread().interrupt();
        assertFails("57014", () -> statement.executeQuery(all));
        assertThat(Thread.interrupted())
                .as("the interrupt is left for the caller")
                .isTrue();

        assertThat(rows(bystander)).hasSize(24_000).isEqualTo(rows(connection, all));
    }

    /** Returns once the query has been planned and is running. */
    private void startRunaway() throws InterruptedException {
        runaway = new FutureTask<>(() -> rows(statement.executeQuery(RUNAWAY)));
        runner = new Thread(runaway);
        runner.setDaemon(true);
        runner.start();
        while (runner.isAlive()
                && Arrays.stream(runner.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().endsWith(".RowCursor"))) {
            Thread.sleep(5);
        }
        Thread.sleep(50);
    }

    private void finishRunaway() throws Throwable {
        try {
            runaway.get();
        } catch (ExecutionException e) {
            throw e.getCause();
        }
    }

    private static void drain(ResultSet result) throws SQLException {
        while (result.next()) {
            result.getObject(1);
        }
    }
}
