package org.legacyfmt.jdbc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import com.google.common.base.Strings;
import com.google.common.io.Resources;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class DatabaseMetaDataTest {
    private static final String[] USER_TABLES = {"TABLE"};
    private static Connection demo;
    private static DatabaseMetaData metaData;

    @BeforeAll
    static void open() throws SQLException {
        demo = connect("demo");
        metaData = demo.getMetaData();
    }

    @AfterAll
    static void close() throws SQLException {
        demo.close();
    }

    @Test
    void theStatedLimitsAreThoseEnforced() throws SQLException {
        String longest = Strings.padEnd("SELECT 1", metaData.getMaxStatementLength(), ' ');
        String tooWide = "SELECT 1" + ",1".repeat(metaData.getMaxColumnsInSelect());

        assertThat(rows(demo, longest)).containsExactly("1");
        assertThatThrownBy(() -> rows(demo, longest + " ")).hasMessageContaining("longer than");
        assertThatThrownBy(() -> rows(demo, tooWide))
                .hasMessageContaining("more than " + metaData.getMaxColumnsInSelect() + " columns");
    }

    @Test
    void everyResultHasTheSpecifiedColumns() throws Exception {
        List<String> specified = Resources.readLines(Resources.getResource(getClass(), "specified-columns.txt"), UTF_8);
        Map<Integer, String> suffixes = Map.of(
                Types.VARCHAR,
                "",
                Types.SMALLINT,
                ":short",
                Types.INTEGER,
                ":int",
                Types.BIGINT,
                ":long",
                Types.BOOLEAN,
                ":boolean");
        for (Method method : DatabaseMetaData.class.getMethods()) {
            if (method.getReturnType() == ResultSet.class) {
                Object[] arguments = Arrays.stream(method.getParameterTypes())
                        .map(Map.of(int.class, 0, boolean.class, false)::get)
                        .toArray();
                ResultSetMetaData columns = ((ResultSet) method.invoke(metaData, arguments)).getMetaData();
                StringJoiner line = new StringJoiner(" ").add(method.getName());
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    line.add(columns.getColumnLabel(i) + suffixes.get(columns.getColumnType(i)));
                }
                assertThat(specified).contains(line.toString());
            }
        }
    }

    @Test
    void listsSchemasAndTablesInTheSpecifiedOrder() throws SQLException {
        assertThat(rows(metaData.getSchemas("shop", null))).containsExactly("information_schema|shop", "main|shop");
        assertThat(rows(metaData.getTables(null, null, "%", USER_TABLES), "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME"))
                .containsExactly(
                        "market|main|quote",
                        "market|main|trade",
                        "sales|Extract|orders",
                        "shop|main|origins",
                        "shop|main|products");
        assertThat(rows(metaData.getTables("shop", "main", null, null), "TABLE_TYPE", "TABLE_NAME"))
                .isSorted()
                .contains("SYSTEM TABLE|sqlite_master", "TABLE|products");
        assertThat(rows(metaData.getTables("", null, null, null))).isEmpty();
        assertThat(rows(metaData.getTables(null, null, null, new String[] {"PARTITIONED TABLE"})))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a_b, a_b axb a%b",
        "a\\_b, a_b",
        "a\\%b, a%b",
        "%b, a_b axb a%b c\\b",
        "a%x%b, axb",
        "c\\b, c\\b",
        "c\\\\b, c\\b",
        "AXB, AXB",
        "Axb, axb AXB",
        "_, 😀",
        "a.b, ''"
    })
    void matchesPatterns(String pattern, String fits) {
        List<String> names = List.of("a_b", "axb", "a%b", "AXB", "c\\b", "😀");
        assertThat(String.join(" ", NamePattern.like(pattern).select(names, name -> name)))
                .isEqualTo(fits);
    }

    @ParameterizedTest
    @ValueSource(strings = {"q/all-types", "q/lists", "hyper/edge-values.hyper", "demo/shop"})
    void typesAgreeEverywhere(String database) throws SQLException {
        List<String> types = rows(metaData.getTypeInfo(), "TYPE_NAME", "DATA_TYPE");
        assertThat(rows(metaData.getTypeInfo(), "TYPE_NAME")).doesNotHaveDuplicates();
        assertThat(rows(metaData.getTypeInfo(), "DATA_TYPE"))
                .map(Integer::valueOf)
                .isSorted();
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            for (String table : rows(connection.getMetaData().getTables(null, null, "%", USER_TABLES), "TABLE_NAME")) {
                ResultSetMetaData columns =
                        statement.executeQuery("SELECT * FROM \"" + table + '"').getMetaData();
                List<String> queried = new ArrayList<>();
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    String type = columns.getColumnTypeName(i) + "|" + columns.getColumnType(i);
                    assertThat(types).contains(type);
                    queried.add(i + "|" + columns.getColumnName(i) + "|" + type + "|" + columns.getPrecision(i));
                }
                ResultSet listed = connection.getMetaData().getColumns(null, null, table.replace("_", "\\_"), "%");
                assertThat(rows(listed, "ORDINAL_POSITION", "COLUMN_NAME", "TYPE_NAME", "DATA_TYPE", "COLUMN_SIZE"))
                        .isEqualTo(queried);
            }
        }
    }

    @Test
    void remarksGiveTheNativeTypeAndThePartitionColumn() throws SQLException {
        assertThat(rows(metaData.getColumns("market", "main", "trade", "time"), "DECIMAL_DIGITS", "REMARKS"))
                .containsExactly("9|stored as timespan");
        assertThat(rows(metaData.getColumns("market", "main", "trade", "date"), "REMARKS"))
                .singleElement()
                .asString()
                .containsIgnoringCase("partition");
    }

    @Test
    void reportsKeysIndexesAndAttributes() throws SQLException {
        assertThat(rows(metaData.getPrimaryKeys(null, null, "products"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("id|1");
        assertThat(rows(metaData.getBestRowIdentifier(null, null, "products", 0, true), "COLUMN_NAME"))
                .containsExactly("id");
        assertThat(rows(metaData.getIndexInfo(null, null, "products", false, true), "NON_UNIQUE", "COLUMN_NAME"))
                .containsExactly("false|id", "true|origin");
        assertThat(rows(metaData.getIndexInfo(null, null, "products", true, true), "COLUMN_NAME"))
                .containsExactly("id");
        assertThat(rows(metaData.getIndexInfo("market", "main", "trade", false, true), "COLUMN_NAME"))
                .contains("sym");
    }

    @Test
    void reportsForeignKeysFromBothEnds() throws SQLException {
        String[] ends = {"FKTABLE_NAME", "FKCOLUMN_NAME", "PKTABLE_SCHEM", "PKTABLE_NAME", "PKCOLUMN_NAME"};
        String key = "orders|customer|Sales Data|customers|id";
        try (Connection connection = connect("hyper/catalog.hyper")) {
            DatabaseMetaData catalog = connection.getMetaData();
            assertThat(rows(catalog.getImportedKeys(null, null, "orders"), ends))
                    .containsExactly(key);
            assertThat(rows(catalog.getExportedKeys(null, "Sales Data", "customers"), ends))
                    .containsExactly(key);
            assertThat(rows(catalog.getCrossReference(null, null, "customers", null, null, "orders"), ends))
                    .containsExactly(key);
            assertThat(rows(catalog.getExportedKeys(null, "Extract", "customers")))
                    .isEmpty();
        }
    }

    @Test
    void anUnreadableTableIsListedAndHidesNoOther(@TempDir Path folder) throws Exception {
        Path shop = TestDatabases.copy("demo/shop", folder);
        Files.write(shop.resolve("origins.tbl"), new byte[5]);
        try (Connection connection = connect(shop)) {
            assertThat(rows(connection.getMetaData().getTables(null, null, "%", USER_TABLES), "TABLE_NAME"))
                    .containsExactly("origins", "products");
            assertThat(rows(connection.getMetaData().getColumns(null, "main", "%", "price"), "TABLE_NAME"))
                    .containsExactly("products");
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM origins")).hasMessageContaining("origins.tbl");
        }
    }

    @Test
    void listsTheDialectsWords() throws SQLException {
        assertThat(metaData.getStringFunctions().split(",")).anyMatch("upper"::equalsIgnoreCase);
        assertThat(rows(metaData.getFunctions(null, null, "date\\_trunc"), "FUNCTION_NAME"))
                .hasSize(1);
        assertThat(rows(metaData.getFunctions(null, null, "left"), "REMARKS")).containsExactly("left(text, integer)");
        assertThat(rows(metaData.getFunctions("shop", "main", "%"))).isEmpty();
    }

    @Test
    void reportsDeclaredDefaults(@TempDir Path folder) throws SQLException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.catalogRow(
                    "table",
                    "t",
                    "t",
                    "CREATE TABLE t(a int DEFAULT -1.5 NOT NULL, b text DEFAULT \"it's\", c text DEFAULT word, d int DEFAULT NULL, e int DEFAULT 7)");
        }
        try (Connection connection = connect(folder)) {
            assertThat(rows(connection.getMetaData().getColumns(null, null, "t", null), "COLUMN_DEF"))
                    .containsExactly("-1.5", "'it''s'", "'word'", "null", "7")
                    .isEqualTo(rows(
                            connection,
                            "SELECT column_default FROM information_schema.columns WHERE table_name = 't'"));
        }
    }

    @Test
    void aPrimaryKeyHasOneNameEverywhere() throws SQLException {
        assertThat(rows(metaData.getIndexInfo("shop", "main", "products", true, true), "INDEX_NAME"))
                .containsAll(rows(metaData.getPrimaryKeys("shop", "main", "products"), "PK_NAME"));
        try (Connection connection = connect("hyper/catalog.hyper")) {
            DatabaseMetaData hyper = connection.getMetaData();
            ResultSet references = hyper.getImportedKeys(null, null, null);
            assertThat(references.next()).isTrue();
            assertThat(rows(hyper.getPrimaryKeys(null, null, references.getString("PKTABLE_NAME")), "PK_NAME"))
                    .containsOnly(references.getString("PK_NAME"));
        }
    }
}
