package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.rows;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;

class HikariIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void eightThreadsShareThreeConnections(Sample sample) throws Exception {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(sample.url(folder));
        config.setMaximumPoolSize(3);
        config.setAutoCommit(false);
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            List<Callable<List<String>>> lookups = IntStream.range(0, 40)
                    .<Callable<List<String>>>mapToObj(i -> () -> nameOf(pool, lot(i).id()))
                    .toList();
            List<Future<List<String>>> names = threads.invokeAll(lookups);
            for (int i = 0; i < names.size(); i++) {
                assertThat(names.get(i).get()).containsExactly(String.valueOf(lot(i).name()));
            }
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRefusedStatementDoesNotCostThePoolItsConnection(Sample sample) throws SQLException {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName("org.legacyfmt.jdbc.LegacyDataSource");
        config.addDataSourceProperty("url", sample.url(folder));
        config.setUsername("ignored");
        config.setMaximumPoolSize(1);
        config.setReadOnly(true);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Connection physical;
            try (Connection connection = pool.getConnection();
                    Statement statement = connection.createStatement()) {
                physical = connection.unwrap(Connection.class);
                assertThatThrownBy(() -> statement.execute("DELETE FROM lots"))
                        .hasFieldOrPropertyWithValue("SQLState", "25006");
                assertThatThrownBy(() -> rows(connection, "SELECT id / 0 FROM lots"))
                        .hasFieldOrPropertyWithValue("SQLState", "22012");
            }
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.unwrap(Connection.class)).isSameAs(physical);
                assertThat(rows(connection, "SELECT sum(bags) FROM lots")).containsExactly("5000000060");
            }
        }
    }

    @Test
    void aReturnedConnectionGoesBackToThePoolsCatalog() throws SQLException {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(Queries.url(TestDatabases.path("demo")));
        config.setMaximumPoolSize(1);
        config.setCatalog("sales");
        config.setSchema("Extract");
        try (HikariDataSource pool = new HikariDataSource(config)) {
            try (Connection connection = pool.getConnection()) {
                connection.setCatalog("shop");
                connection.setSchema("main");
            }
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.getCatalog() + "." + connection.getSchema())
                        .isEqualTo("sales.Extract");
            }
        }
    }

    private static Sample.Lot lot(int turn) {
        return Sample.LOTS.get(turn % Sample.LOTS.size());
    }

    private static List<String> nameOf(HikariDataSource pool, int id) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement("SELECT name FROM lots WHERE id = ?")) {
            statement.setInt(1, id);
            return rows(statement.executeQuery());
        }
    }
}
