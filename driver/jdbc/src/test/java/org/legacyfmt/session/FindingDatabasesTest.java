package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;

class FindingDatabasesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "demo, market sales shop",
        "demo/shop/, shop",
        "demo/shop/., shop",
        "demo/shop/products.tbl, shop",
        "demo/market, market",
        "demo/market/sym, market",
        "demo/shop/../sales.hyper, sales"
    })
    void opensWhatAPathNames(String path, String catalogs) throws SQLException {
        String url = "jdbc:legacyfmt:" + TestDatabases.path("") + "/" + path;
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(catalogs(connection)).containsExactly(catalogs.split(" "));
            assertThat(catalogs).startsWith(connection.getCatalog());
        }
    }

    @Test
    void anAwkwardPathWorksPlainWithOptionsAndAsAUri() throws Exception {
        Path shop = TestDatabases.copy("demo/shop", Files.createDirectory(folder.resolve("50% #1; threads=x")));
        for (String path :
                List.of(shop.toString(), shop + ";threads=1", shop.toUri().toString())) {
            try (Connection connection = DriverManager.getConnection("jdbc:legacyfmt:" + path)) {
                assertThat(rows(connection, "SELECT count(*) FROM products")).containsExactly("12");
            }
        }
    }

    @Test
    void theFormatIsToldByContentAndClashingNamesAreNumbered() throws Exception {
        Files.copy(TestDatabases.path("demo/sales.hyper"), folder.resolve("SHOP.csv"));
        TestDatabases.copy("demo/shop", folder);
        Files.writeString(folder.resolve("notes.hyper"), "not a database");
        Files.copy(TestDatabases.path("demo/sales.hyper"), folder.resolve("._hidden"));
        try (Connection connection = connect(folder)) {
            assertThat(catalogs(connection)).containsExactly("SHOP", "shop_2");
            assertThat(connection.getMetaData().getDatabaseProductName()).contains("Hyper");
        }
    }

    @Test
    void databasesInsideARootFollowIt() throws Exception {
        Path root = TestDatabases.copy("demo/market", folder);
        Files.copy(TestDatabases.path("demo/sales.hyper"), root.resolve("a.hyper"));
        new QWriter(root).splayed("splayed", "x int").row(1).close();
        new QWriter(root).flat("flat", "x int").row(1).close();
        try (Connection connection = connect(root)) {
            assertThat(catalogs(connection)).containsExactly("a", "market");
            assertThat(connection.getCatalog()).isEqualTo("market");
        }
    }

    @Test
    void aLinkNamesItsCatalog() throws Exception {
        Files.createSymbolicLink(folder.resolve("live"), TestDatabases.path("demo/market"));
        Files.createSymbolicLink(folder.resolve("store"), TestDatabases.path("demo/shop"));
        Files.createSymbolicLink(folder.resolve("broken"), folder.resolve("missing"));
        try (Connection connection = connect(folder)) {
            assertThat(catalogs(connection)).containsExactly("live", "store");
            assertThat(rows(connection, "SELECT count(*) FROM store.products")).containsExactly("12");
        }
    }

    @Test
    void anAttachedNameIsKeptAndOthersGiveWay() throws SQLException {
        try (Connection connection = connect("demo/shop", "attach.shop=" + TestDatabases.path("demo/sales.hyper"))) {
            assertThat(connection.getCatalog()).isEqualTo("shop_2");
            assertThat(rows(connection, "SELECT count(*) FROM shop.orders JOIN products ON id = product_id"))
                    .containsExactly("2000");
        }
    }

    @Test
    void aDamagedDatabaseInAFolderHidesNoOther() throws Exception {
        Path cut = folder.resolve("a.hyper");
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(TestDatabases.path("demo/sales.hyper")), 9000));
        assertFails("08001", () -> connect(folder)).hasMessageContaining("a.hyper");

        TestDatabases.copy("demo/shop", folder);
        try (Connection connection = connect(folder)) {
            assertThat((Throwable) connection.getWarnings()).hasMessageContaining("a.hyper");
            assertThat(connection.getCatalog()).isEqualTo("shop");
            assertThat(rows(connection.getMetaData().getTables(null, null, "pro%", null), "TABLE_NAME"))
                    .contains("products");
            assertFails("XX001", () -> rows(connection, "SELECT * FROM a.orders"))
                    .hasMessageContaining("a.hyper");
        }
    }

    @Test
    void saysWhatAnUnreadablePathIs() throws IOException {
        assertFails("08001", () -> connect(folder))
                .isInstanceOf(SQLNonTransientConnectionException.class)
                .hasMessageContaining("empty folder");
        assertFails("08001", () -> connect(folder.resolve("missing"))).hasMessageContaining("does not exist");
        assertFails("08001", () -> DriverManager.getConnection("jdbc:legacyfmt:"))
                .hasMessageContaining("No path");
        assertFails("08001", () -> DriverManager.getConnection("jdbc:legacyfmt:a\0b"))
                .hasMessageContaining("not a valid path");

        Path modern = Files.writeString(folder.resolve("x.db"), "SQLite format 3\0" + " ".repeat(100));
        assertFails("08001", () -> connect(modern)).hasMessageContaining("SQLite 3");
        Path text = Files.writeString(folder.resolve("x.txt"), "hello");
        assertFails("08001", () -> connect(text)).hasMessageContainingAll("x.txt", "none of the formats");
    }

    @Test
    void refusingAProjectFolderSaysWhereItsDatabaseLies() throws IOException {
        Path market = TestDatabases.copy("demo/market", Files.createDirectories(folder.resolve("data/prod")));

        assertFails("08001", () -> connect(folder)).hasMessageEndingWith("open the database at " + market);
    }

    @Test
    void unreadDataIsAWarningAndARowOfInformationSchema() throws Exception {
        TestDatabases.copy("demo/shop", folder);
        Path deeper = TestDatabases.copy("demo/sales.hyper", Files.createDirectory(folder.resolve("old")));
        try (Connection connection = connect(folder)) {
            assertThat((Throwable) connection.getWarnings()).hasMessageStartingWith(deeper + " is not read");
            assertThat(rows(connection, "SELECT path, stored_bytes, advice FROM information_schema.unread"))
                    .containsExactly(deeper + "|" + Files.size(deeper) + "|open it by its own path");
            connection.clearWarnings();
            assertThat((Throwable) connection.getWarnings()).isNull();
        }
    }

    private static List<String> catalogs(Connection connection) throws SQLException {
        return rows(connection.getMetaData().getCatalogs());
    }
}
