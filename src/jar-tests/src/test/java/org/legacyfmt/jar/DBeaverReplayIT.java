package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.rows;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.w3c.dom.Element;

/** The calls and SQL of DBeaver's generic driver, in the order in which a user causes them. */
class DBeaverReplayIT {
    private static final int PAGE = 200;

    @RegisterExtension
    final ToolHost host = new ToolHost();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void bothShippedDefinitionsOpenWhatTheirChooserPicks(Sample sample) throws Exception {
        Path awkward = Files.createDirectory(folder.resolve("100% #1; a=b"));
        Path database = sample.write(awkward);
        Path file = switch (sample) {
            case SQLITE1 -> database.resolve("lots.tbl");
            case Q -> database.resolve("sym");
            case HYPER -> database;
        };
        List<Element> definitions = ToolHost.settings("dbeaver/drivers.xml", "driver");
        assertThat(definitions).hasSize(2);
        for (Element definition : definitions) {
            Driver driver = ToolHost.driver();
            String url = definition
                    .getAttribute("url")
                    .replace("{file}", file.toString())
                    .replace("{folder}", file.getParent().toString());
            assertThat(driver.getClass().getName()).isEqualTo(definition.getAttribute("class"));
            assertThat(driver.acceptsURL(url)).isTrue();
            assertThat(rows(host.connect(url), "SELECT COUNT(*) FROM lots")).containsExactly("5");
        }
    }

    @Test
    void thePropertiesTabFillsBeforeAPathIsChosen() throws Exception {
        DriverPropertyInfo[] options = ToolHost.driver().getPropertyInfo("jdbc:legacyfmt:{file}", new Properties());
        assertThat(options).extracting(option -> option.name).contains("charset", "arrays", "memoryLimit");
        assertThat(options).allSatisfy(option -> assertThat(option.description).isNotBlank());
    }

    @ParameterizedTest
    @EnumSource
    void connects(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        connection.setReadOnly(true);
        assertThat(connection.getAutoCommit()).isTrue();
        connection.setAutoCommit(false);
        connection.commit();
        assertThat(connection.getAutoCommit()).isFalse();
        assertThat(connection.getCatalog()).isEqualTo(Sample.CATALOG);
        assertThat(connection.getSchema()).isEqualTo(sample.schema());
        assertThat(connection.isValid(5)).isTrue();

        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(metadata.getDatabaseProductName())
                .containsIgnoringCase(sample == Sample.SQLITE1 ? "SQLite" : sample.name());
        assertThat(metadata.getDriverVersion()).startsWith(metadata.getDriverMajorVersion() + ".");
        assertThat(metadata.isReadOnly()).isTrue();
        assertThat(metadata.getIdentifierQuoteString()).isEqualTo("\"");
        assertThat(metadata.storesUpperCaseIdentifiers() || metadata.storesLowerCaseIdentifiers())
                .isFalse();
        assertThat(metadata.supportsCatalogsInDataManipulation() && metadata.supportsSchemasInDataManipulation())
                .isTrue();
        assertThat(metadata.getNumericFunctions().split(",")).contains("abs");
        assertThat(metadata.getStringFunctions().split(",")).contains("concat");
    }

    @ParameterizedTest
    @EnumSource
    void expandsTheTree(Sample sample) throws Exception {
        DatabaseMetaData metadata = host.connect(sample.url(folder)).getMetaData();
        String schema = sample.schema();
        assertThat(rows(metadata.getCatalogs(), "TABLE_CAT")).containsExactly(Sample.CATALOG);
        assertThat(rows(metadata.getSchemas(Sample.CATALOG, "%"), "TABLE_CATALOG", "TABLE_SCHEM"))
                .contains("roastery|" + schema);
        assertThat(rows(
                        metadata.getTables(Sample.CATALOG, schema, "%", null),
                        "TABLE_SCHEM",
                        "TABLE_NAME",
                        "TABLE_TYPE"))
                .filteredOn(row -> !row.contains("SYSTEM"))
                .containsExactly(schema + "|kinds|TABLE", schema + "|lots|TABLE");
        assertThat(rows(
                        metadata.getColumns(Sample.CATALOG, schema, "lots", "%"),
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "SOURCE_DATA_TYPE",
                        "COLUMN_DEF",
                        "IS_AUTOINCREMENT",
                        "IS_GENERATEDCOLUMN"))
                .hasSize(6)
                .contains(
                        "1|date|DATE|null|null|NO|NO",
                        "3|name|VARCHAR|null|null|NO|NO",
                        "4|price|DOUBLE|null|null|NO|NO",
                        "5|bags|BIGINT|null|null|NO|NO",
                        "6|weighed_at|TIMESTAMP|null|null|NO|NO");
        assertThat(rows(metadata.getFunctions(Sample.CATALOG, schema, "%"))).isEmpty();
        assertThat(rows(metadata.getProcedures(Sample.CATALOG, schema, "%"))).isEmpty();
    }

    @Test
    void showsKeysAndIndexes() throws Exception {
        DatabaseMetaData metadata = demo().getMetaData();
        assertThat(rows(metadata.getPrimaryKeys("sales", "Extract", "orders"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("order_id|1");
        assertThat(rows(metadata.getIndexInfo("shop", "main", "products", false, true), "INDEX_NAME", "COLUMN_NAME"))
                .contains("products_origin|origin");
        assertThat(rows(metadata.getIndexInfo("market", "main", "trade", false, true), "COLUMN_NAME"))
                .contains("sym");

        metadata = host.connect(Queries.url(TestDatabases.path("hyper/catalog.hyper")))
                .getMetaData();
        assertThat(rows(metadata.getImportedKeys("catalog", "Sales Data", "orders"), "PKTABLE_NAME"))
                .containsExactly("customers");
        assertThat(rows(metadata.getExportedKeys("catalog", "Sales Data", "customers"), "FKTABLE_NAME"))
                .containsExactly("orders");
    }

    @Test
    void anEscapedUnderscoreMatchesOnlyItself() throws Exception {
        try (Sqlite1Writer db = new Sqlite1Writer(folder)) {
            db.table("a_b", "wanted text").row("x");
            db.table("axb", "other text").row("x");
        }
        DatabaseMetaData metadata = host.connect(Queries.url(folder)).getMetaData();
        String pattern = "a" + metadata.getSearchStringEscape() + "_b";
        assertThat(rows(metadata.getColumns(null, "main", pattern, "%"), "COLUMN_NAME"))
                .containsExactly("wanted");
    }

    /** DBeaver picks a column's getter by looking its type name up in {@code getTypeInfo}. */
    @ParameterizedTest
    @EnumSource
    void aTypeNameMeansOneCodeEverywhere(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        Map<String, Integer> codes = typeCodes(connection);
        try (Statement statement = connection.createStatement()) {
            ResultSetMetaData result =
                    statement.executeQuery("SELECT * FROM kinds").getMetaData();
            List<String> fromResult = new ArrayList<>();
            for (int column = 1; column <= result.getColumnCount(); column++) {
                assertThat(codes).containsEntry(result.getColumnTypeName(column), result.getColumnType(column));
                fromResult.add(result.getColumnTypeName(column) + "|" + result.getColumnType(column));
            }
            assertThat(rows(connection.getMetaData().getColumns(null, null, "kinds", "%"), "TYPE_NAME", "DATA_TYPE"))
                    .isEqualTo(fromResult);
        }
    }

    @ParameterizedTest
    @EnumSource
    void filtersSortsAndCountsInTheDataView(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        String table = "roastery." + sample.schema() + ".lots";
        String all = "SELECT x.* FROM " + table + " x ";
        assertThat(ids(connection, all + "WHERE (name = 'Cerrado') AND (\"date\" = '2024-01-02')"))
                .containsExactly("1");
        assertThat(ids(connection, all + "WHERE name IN ('O''Neill 日本','Nariño') ORDER BY price DESC"))
                .containsExactly("3", "2");
        assertThat(ids(connection, all + "WHERE weighed_at > '2024-01-02 09:30:00.123' ORDER BY 4"))
                .containsExactly("1", "5", "2", "3");
        assertThat(ids(connection, all + "WHERE x.bags IS NULL")).containsExactly("2");
        assertThat(rows(connection, "SELECT COUNT(*) FROM " + table)).containsExactly("5");

        String typed = "select id, name\nfrom lots -- the cheap ones\nwhere price < 11\norder by id";
        assertThat(rows(connection, "SELECT COUNT(*) FROM (" + typed + "\n) dbvrcnt"))
                .containsExactly("3");
        assertThat(ids(connection, "SELECT * FROM (" + typed + "\n) z_q WHERE name LIKE 'C%' ORDER BY id DESC"))
                .containsExactly("5", "1");
    }

    @Test
    void filtersTypesThatJdbcLacksByTheirText() throws Exception {
        Connection q = host.connect(Sample.Q.url(folder));
        assertThat(rows(
                        q,
                        "SELECT small FROM kinds WHERE guid = '" + Sample.GUID
                                + "' AND span = '09:30:00.123456789' AND \"time\" > '09:30:00' AND flag = true"))
                .containsExactly("-7");
        Connection hyper = host.connect(Sample.HYPER.url(folder));
        assertThat(
                        rows(
                                hyper,
                                "SELECT flag FROM kinds WHERE term = 'P1Y2M3D' AND notes = '{\"a\":1}' AND zoned > '2024-01-02 06:30:00.123 -0300'"))
                .containsExactly("true");
    }

    @Test
    void filtersByABinaryOrZonedCell() throws Exception {
        Connection connection = host.connect(Sample.HYPER.url(folder));
        String cell = String.valueOf(
                firstRow(connection, "(SELECT zoned FROM kinds) t").get(0));
        assertThat(rows(connection, "SELECT flag FROM kinds WHERE raw = 0x01FF AND zoned = " + cell))
                .containsExactly("true");
    }

    @Test
    void showsATimePastMidnightAsText() throws Exception {
        try (QTableWriter table = new QWriter(folder).splayed("t", "late time")) {
            table.row(Duration.ofSeconds(86_401));
        }
        assertThat(firstRow(host.connect(Queries.url(folder)), "t")).containsExactly("24:00:01");
    }

    /** A name goes unquoted unless SQL or the driver lists it as a keyword. */
    @Test
    void everydayColumnNamesNeedNoQuotes() throws Exception {
        Connection connection = demo();
        List<String> listed = List.of(connection.getMetaData().getSQLKeywords().split(","));
        for (String name : List.of(
                "date", "time", "value", "size", "key", "open", "close", "year", "count", "match", "qualify", "asof",
                "limit", "offset", "ilike", "window", "minus")) {
            String written = listed.contains(name.toUpperCase(Locale.ROOT)) ? '"' + name + '"' : name;
            assertThat(rows(
                            connection,
                            "SELECT %1$s FROM (SELECT 7 AS \"%2$s\") t WHERE %1$s = 7 ORDER BY %1$s"
                                    .formatted(written, name)))
                    .as(name)
                    .containsExactly("7");
        }
    }

    /** Each page runs the query again, so ties must fall the same way every time. */
    @Test
    void pagesAddUpToTheWholeResult() throws Exception {
        Connection connection = demo();
        for (String sql : List.of(
                "SELECT time FROM market.main.trade",
                "SELECT time FROM market.main.trade ORDER BY sym DESC",
                "SELECT order_id FROM sales.\"Extract\".orders ORDER BY region")) {
            List<String> paged = new ArrayList<>();
            List<String> page;
            do {
                page = page(connection, sql, paged.size());
                paged.addAll(page);
            } while (page.size() == PAGE);
            assertThat(paged)
                    .hasSizeGreaterThan(3 * PAGE)
                    .doesNotHaveDuplicates()
                    .isEqualTo(rows(connection, sql));
        }
    }

    @Test
    void readsEachQTypeWithItsGetter() throws Exception {
        assertThat(firstRow(Sample.Q, "kinds"))
                .containsExactly(
                        true,
                        -7,
                        1.5f,
                        Timestamp.valueOf("1970-01-01 09:30:00.123").getTime(),
                        Sample.GUID.toString(),
                        "09:30:00.123456789",
                        Timestamp.valueOf("2024-01-02 09:30:00.123456789"),
                        List.of(1.5, 2.0));
    }

    @Test
    void readsEachHyperTypeWithItsGetter() throws Exception {
        assertThat(firstRow(Sample.HYPER, "kinds"))
                .containsExactly(
                        true,
                        Timestamp.valueOf("1970-01-01 09:30:00.123").getTime(),
                        Sample.GUID.toString(),
                        new BigDecimal("1234567890123456789012345678.0123456789"),
                        OffsetDateTime.parse("2024-01-02T09:30:00.123456Z"),
                        "P1Y2M3D",
                        "{\"a\":1}",
                        new byte[] {1, -1});
    }

    @ParameterizedTest
    @EnumSource
    void readsTheCommonTypesWithTheirGetters(Sample sample) throws Exception {
        assertThat(firstRow(sample, "lots"))
                .containsExactly(
                        Date.valueOf("2024-01-02"),
                        1L,
                        "Cerrado",
                        8.5,
                        10L,
                        Timestamp.valueOf("2024-01-02 09:30:00.123456"));
    }

    @Test
    @Timeout(60)
    void theNavigatorWorksBesideARunawayQueryUntilItIsCancelled() throws Exception {
        Connection connection = demo();
        Statement statement = connection.createStatement();
        FutureTask<Boolean> query = new FutureTask<>(
                () -> statement.execute(
                        "SELECT COUNT(*) FROM orders a, orders b, orders c, orders d WHERE a.bags + b.bags <> c.bags * d.bags"));
        Thread worker = new Thread(query);
        worker.start();
        assertThat(rows(connection.getMetaData().getCatalogs())).containsExactly("market", "sales", "shop");
        assertThat(rows(connection, "SELECT COUNT(*) FROM products")).containsExactly("12");
        while (!query.isDone()) {
            statement.cancel();
            worker.join(50);
        }
        assertThatThrownBy(query::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .hasFieldOrPropertyWithValue("SQLState", "57014");
        assertThat(rows(statement.executeQuery("SELECT COUNT(*) FROM origins"))).containsExactly("6");
    }

    /** Class 08 would make DBeaver drop the connection. */
    @Test
    void aDamagedTableIsNotALostConnection() throws Exception {
        Path database = Sample.Q.write(folder);
        Files.write(database.resolve("2024.01.03/lots/price"), new byte[3]);
        Connection connection = host.connect(Queries.url(database));
        assertThatThrownBy(() -> rows(connection, "SELECT * FROM main.lots"))
                .hasFieldOrPropertyWithValue("SQLState", "XX001")
                .hasMessageContaining("2024.01.03");
        assertThat(ids(connection, "SELECT * FROM main.lots WHERE (\"date\" = '2024-01-02')"))
                .containsExactly("1", "2");
    }

    private Connection demo() throws ReflectiveOperationException, SQLException {
        return host.connect(Queries.url(TestDatabases.path("demo")));
    }

    private static List<String> ids(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql), "id");
        }
    }

    private static List<String> page(Connection connection, String sql, int offset) throws SQLException {
        try (Statement statement =
                connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
            statement.setMaxRows(offset + PAGE);
            assertThat(statement.execute(sql)).isTrue();
            List<String> rows = rows(statement.getResultSet());
            assertThat((Throwable) statement.getWarnings()).isNull();
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(-1);
            return rows.subList(offset, rows.size());
        }
    }

    private static Map<String, Integer> typeCodes(Connection connection) throws SQLException {
        Map<String, Integer> codes = new HashMap<>();
        try (ResultSet types = connection.getMetaData().getTypeInfo()) {
            while (types.next()) {
                assertThat(codes.put(types.getString("TYPE_NAME"), types.getInt("DATA_TYPE")))
                        .isNull();
            }
        }
        return codes;
    }

    private List<Object> firstRow(Sample sample, String table) throws ReflectiveOperationException, SQLException {
        return firstRow(host.connect(sample.url(folder)), table);
    }

    /** DBeaver falls back on {@code getObject} when the getter's failure has this cause. */
    private static Object time(ResultSet result, int column) throws SQLException {
        try {
            return result.getTime(column).getTime();
        } catch (SQLException e) {
            if (e.getCause() instanceof UnsupportedOperationException) {
                return result.getObject(column);
            }
            throw e;
        }
    }

    private static List<Object> firstRow(Connection connection, String table) throws SQLException {
        Map<String, Integer> codes = typeCodes(connection);
        ResultSet result = connection.createStatement().executeQuery("SELECT * FROM " + table);
        assertThat(result.next()).isTrue();
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            values.add(
                    switch (codes.get(result.getMetaData().getColumnTypeName(column))) {
                        case Types.BOOLEAN -> result.getBoolean(column);
                        case Types.SMALLINT -> result.getInt(column);
                        case Types.INTEGER, Types.BIGINT -> result.getLong(column);
                        case Types.DECIMAL -> result.getBigDecimal(column);
                        case Types.DATE -> result.getDate(column);
                        case Types.TIME -> time(result, column);
                        case Types.ARRAY -> {
                            Array array = (Array) result.getObject(column);
                            assertThat(codes).containsEntry(array.getBaseTypeName(), array.getBaseType());
                            yield List.of((Object[]) array.getArray());
                        }
                        default -> result.getObject(column);
                    });
        }
        return values;
    }
}
