package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.List;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

class StatementTest {
    private Connection connection;
    private Statement statement;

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
    void everyWayOfWritingGetsTheSameError() {
        assertFails("25006", () -> statement.execute("INSERT INTO products(id) VALUES (13)"));
        assertFails("25006", () -> statement.executeQuery("DROP TABLE products"));
        assertFails("25006", () -> statement.executeUpdate("DELETE FROM products"));
        assertFails("25006", () -> statement.addBatch("DELETE FROM products"));
        assertFails(
                "25006", () -> statement.executeQuery("SELECT id FROM products").updateInt(1, 2));
    }

    @Test
    void failuresHaveFittingClassesAndLeaveTheStatementUsable() throws SQLException {
        assertFails("42601", () -> statement.executeQuery("SELECT FROM")).isInstanceOf(SQLSyntaxErrorException.class);
        assertFails("22012", () -> statement.executeQuery("SELECT 1 / (id - 1) FROM products"))
                .isInstanceOf(SQLDataException.class);
        assertFails("54001", () -> statement.executeQuery("SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000)));
        assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }

    @Test
    void executeGivesOneResultAndNoCount() throws SQLException {
        assertThat(statement.execute("SELECT 1")).isTrue();
        ResultSet result = statement.getResultSet();
        assertThat(result.getStatement()).isSameAs(statement);
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(result.isClosed()).isTrue();
        assertThat(statement.getResultSet()).isNull();
    }

    @Test
    void runningAgainClosesTheRecentResultsButNotTheStatement() throws SQLException {
        statement.closeOnCompletion();
        ResultSet first = statement.executeQuery("SELECT 1");
        ResultSet second = statement.executeQuery("SELECT 2");
        assertThat(first.isClosed()).isTrue();
        assertThat(statement.isClosed()).isFalse();
        second.close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void limitsRowsAndFields() throws SQLException {
        statement.setMaxRows(2);
        statement.setMaxFieldSize(5);
        assertThat(rows(statement.executeQuery("SELECT name, price FROM products WHERE id > 2 ORDER BY id")))
                .as("a character is never cut in two")
                .containsExactly("Huila|9.75", "Nari|10.40");
    }

    @Test
    void knowsItsPositionAcrossBatches() throws SQLException {
        ResultSet result = statement.executeQuery("SELECT order_id, id FROM orders, products");
        List<String> expected = rows(connection, "SELECT order_id, id FROM orders, products");
        assertThat(result.isBeforeFirst()).isTrue();
        assertFails("24000", () -> result.getInt(1));
        for (int row = 1; row <= expected.size(); row++) {
            assertThat(result.next()).isTrue();
            assertThat(result.isLast()).isEqualTo(row == 24_000);
            assertThat(result.isFirst()).isEqualTo(row == 1);
            assertThat(result.getRow()).isEqualTo(row);
            assertThat(result.getInt(1) + "|" + result.getInt(2)).isEqualTo(expected.get(row - 1));
        }
        assertThat(result.next()).isFalse();
        assertThat(result.next()).isFalse();
        assertThat(result.isAfterLast()).isTrue();
        assertFails("24000", () -> result.getInt(1));

        ResultSet empty = statement.executeQuery("SELECT id FROM products WHERE 1 = 0");
        assertThat(empty.isBeforeFirst() || empty.next() || empty.isAfterLast()).isFalse();
    }

    @Test
    void findsTheFirstColumnWithALabelInAnyCase() throws SQLException {
        ResultSet result = statement.executeQuery("SELECT 1 AS a, 2 AS \"A\", 3 AS total, 4 AS total");
        assertThat(List.of(result.findColumn("a"), result.findColumn("A"), result.findColumn("TOTAL")))
                .containsExactly(1, 1, 3);
        assertFails("42703", () -> result.findColumn("totl")).hasMessageContaining("\"total\"");
    }

    @Test
    void resultMetadataNamesTheOriginOfPlainColumns() throws SQLException {
        ResultSetMetaData columns = statement
                .executeQuery("SELECT price AS p, id + 1 FROM products")
                .getMetaData();
        assertThat(List.of(columns.getCatalogName(1), columns.getSchemaName(1), columns.getTableName(1)))
                .containsExactly("shop", "main", "products");
        assertThat(List.of(columns.getPrecision(1), columns.getScale(1))).containsExactly(6, 2);
        assertThat(columns.getTableName(2)).isEmpty();
    }

    @Test
    void aScrollableResultIsDowngradedWithAWarning() throws SQLException {
        Statement wishful = connection.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE);
        assertThat((Throwable) connection.getWarnings()).hasMessageContaining("forward-only");
        ResultSet result = wishful.executeQuery("SELECT 1");
        assertThat(result.getType()).isEqualTo(ResultSet.TYPE_FORWARD_ONLY);
        assertFails("24000", result::last);
    }

    @Test
    void transactionsAreHarmless() throws SQLException {
        assertThat(connection.getAutoCommit()).isTrue();
        connection.setAutoCommit(false);
        connection.setReadOnly(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        ResultSet result = statement.executeQuery("SELECT id FROM products");
        connection.commit();
        connection.rollback();
        assertThat(rows(result)).hasSize(12);
        assertThat(connection.isReadOnly()).isTrue();
    }

    @Test
    void aCachedRowSetGoesByStoredNames() throws SQLException {
        try (CachedRowSet cached = RowSetProvider.newFactory().createCachedRowSet()) {
            cached.populate(statement.executeQuery("SELECT name AS coffee FROM products WHERE id = 1"));
            assertThat(cached.next()).isTrue();
            assertThat(cached.getString("name")).isEqualTo("Cerrado Sunrise");
        }
    }

    @Test
    void aDataSourceConnectsToItsUrl() throws SQLException {
        LegacyDataSource source = new LegacyDataSource();
        assertFails("08001", source::getConnection);
        source.setUrl(Queries.url(TestDatabases.path("demo/shop")));
        try (Connection other = source.getConnection("any", "one")) {
            assertThat(other.getCatalog()).isEqualTo("shop");
        }
    }

    @Test
    void anAliasIsTheLabelAndNotTheName() throws SQLException {
        ResultSetMetaData columns = statement
                .executeQuery("SELECT price AS cost, price + 1 AS more FROM products")
                .getMetaData();
        assertThat(List.of(columns.getColumnLabel(1), columns.getColumnName(1), columns.getColumnName(2)))
                .containsExactly("cost", "price", "more");
    }

    @Test
    void aResultStartsWithItsStatementsFetchSize() throws SQLException {
        statement.setFetchSize(77);
        assertThat(statement.executeQuery("SELECT 1").getFetchSize()).isEqualTo(77);
    }

    @Test
    void aCommitClosesOnlyTheResultsThatAskedForIt() throws SQLException {
        connection.setAutoCommit(false);
        connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
        ResultSet held = statement.executeQuery("SELECT 1");
        ResultSet closing = connection.prepareStatement("SELECT 1").executeQuery();
        assertThat(List.of(
                        connection.getHoldability(),
                        closing.getHoldability(),
                        closing.getStatement().getResultSetHoldability()))
                .containsOnly(ResultSet.CLOSE_CURSORS_AT_COMMIT);

        connection.commit();
        assertThat(closing.isClosed()).isTrue();
        assertThat(rows(held)).containsExactly("1");
    }

    @Test
    void aPreparedStatementKeepsItsCatalogAndSchema() throws SQLException {
        String sql = "SELECT current_catalog, current_schema, count(*) FROM orders";
        connection.setCatalog("shop");
        PreparedStatement inShop = connection.prepareStatement(sql);
        List<String> shopRows = rows(connection, sql);
        connection.setCatalog("sales");
        PreparedStatement inSales = connection.prepareStatement(sql);
        PreparedStatement described = connection.prepareStatement("SELECT * FROM orders");
        List<String> salesRows = rows(connection, sql);
        connection.setSchema("information_schema");

        assertThat(rows(inSales.executeQuery())).isEqualTo(salesRows);
        assertThat(rows(inShop.executeQuery())).isEqualTo(shopRows).isNotEqualTo(salesRows);
        connection.setCatalog("shop");
        assertThat(described.getMetaData().getCatalogName(1)).isEqualTo("sales");
    }

    @Test
    void aPlainStatementRefusesAParameterWhereverItStands() {
        for (String sql : List.of(
                "SELECT ?",
                "SELECT 1 LIMIT ?",
                "SELECT 1 OFFSET ?",
                "SELECT 1 FETCH FIRST ? ROWS ONLY",
                "SELECT sum(1) OVER (ROWS ? PRECEDING)")) {
            assertFails("07001", () -> statement.executeQuery(sql));
        }
    }

    @Test
    void takesCellValuesAsDBeaverWritesThem() throws SQLException {
        String row =
                "SELECT count(*) FROM (SELECT X'01ff' AS raw, TIMESTAMP WITH TIME ZONE '2024-01-02 09:30:00+00' AS zoned) t WHERE ";
        for (String filter : List.of(
                "raw = 0x01FF",
                "raw IN (0x, 0x01ff)",
                "zoned = 2024-01-02T09:30Z",
                "zoned IN (2024-01-02 06:30:00.000 -0300)",
                "zoned < 2024-01-02T10:30:00.000001+01:00 AND raw > 0x01")) {
            assertThat(rows(connection, row + filter)).as(filter).containsExactly("1");
        }
        assertFails("42601", () -> statement.executeQuery("SELECT 0x1FF"));
    }
}
