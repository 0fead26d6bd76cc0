package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.q.QWriter;

/** q's row numbers, links, variables and months, as SQL and the metadata show them. */
class QLayoutsTest {
    @TempDir
    Path root;

    @Test
    void aLinkIsFollowedByTheHiddenRowNumber() throws SQLException {
        QWriter db = new QWriter(root);
        db.splayed("customer", "name string").row("Ada").row("Bo").close();
        db.splayed("sale", "buyer link to customer", "n long")
                .row(1, 10)
                .row(null, 20)
                .row(0, 30)
                .close();

        try (Connection connection = connect(root)) {
            assertThat(rows(
                            connection,
                            "SELECT s.rowid, c.* FROM sale s LEFT JOIN customer c ON s.buyer = c.rowid ORDER BY 1"))
                    .containsExactly("0|Bo", "1|null", "2|Ada");
            assertThat(rows(connection, "SELECT * FROM sale WHERE rowid = 2")).containsExactly("0|30");
            assertThat(rows(connection, "SELECT count(*) FROM sale NATURAL JOIN customer"))
                    .containsExactly("6");
            assertThat(rows(
                            connection,
                            "SELECT column_name FROM information_schema.columns WHERE table_name = 'customer'"))
                    .containsExactly("name");

            DatabaseMetaData meta = connection.getMetaData();
            assertThat(rows(meta.getColumns(null, null, "customer", null), "COLUMN_NAME"))
                    .containsExactly("name");
            assertThat(rows(meta.getPseudoColumns(null, null, "customer", null), "COLUMN_NAME"))
                    .containsExactly("rowid");
            assertThat(importedKeys(connection, "sale")).containsExactly("buyer|customer|rowid");
        }
    }

    @Test
    void aLinkIntoAPartitionedTableStaysInItsPartitionAndSegment() throws SQLException, IOException {
        QWriter db = new QWriter(root);
        for (String folder : List.of("a/2024.01.02", "b/2024.01.02", "b/2024.01.03")) {
            db.partition(folder, "quote", "place string")
                    .row("other")
                    .row(folder)
                    .close();
            db.partition(folder, "trade", "quoted link to quote").row(1).close();
        }
        Files.writeString(root.resolve("par.txt"), "a\nb\n");

        try (Connection connection = connect(root)) {
            assertThat(importedKeys(connection, "trade"))
                    .containsExactly("date|quote|date", "segment|quote|segment", "quoted|quote|rowid");
            assertThat(
                            rows(
                                    connection,
                                    "SELECT place FROM trade t JOIN quote q ON t.date = q.date AND t.segment = q.segment AND quoted = q.rowid"))
                    .containsExactlyInAnyOrder("a/2024.01.02", "b/2024.01.02", "b/2024.01.03");
        }
    }

    @Test
    void aStoredColumnKeepsTheNameOfTheRowNumber() throws SQLException {
        new QWriter(root).splayed("t", "RowID long").row(7).close();

        try (Connection connection = connect(root)) {
            assertThat(rows(connection, "SELECT rowid, rowid1 FROM t")).containsExactly("7|0");
        }
    }

    @Test
    void aDictionaryIsListedAsAVariable() throws SQLException, IOException {
        new QWriter(root).splayed("t", "s symbol").row("a").close();
        Files.write(root.resolve("lots"), HexFormat.of().parseHex("ff01630b000100000061000500010000006400"));

        try (Connection connection = connect(root)) {
            assertThat(rows(connection.getMetaData().getTables(null, "main", null, null), "TABLE_NAME", "TABLE_TYPE"))
                    .containsExactly("t|TABLE", "lots|VARIABLE");
            assertThat(rows(connection, "SELECT key, value FROM t JOIN lots ON s = key"))
                    .containsExactly("a|100");
        }
    }

    @Test
    void theOptionSymLeavesAnAttachedDatabaseItsOwnDomain() throws SQLException {
        for (String name : List.of("segment", "domains", "other")) {
            new QWriter(root.resolve(name))
                    .splayed("t", "s symbol")
                    .row("of " + name)
                    .close();
        }

        try (Connection connection = connect(
                root.resolve("segment"), "sym=" + root.resolve("domains"), "attach.other=" + root.resolve("other"))) {
            assertThat(rows(connection, "SELECT a.s, b.s FROM t a, other.t b")).containsExactly("of domains|of other");
        }
    }

    @Test
    void aSegmentBesideItsRootIsNoDatabaseOfItsOwn() throws SQLException, IOException {
        Files.createDirectory(root.resolve("hdb"));
        new QWriter(root.resolve("hdb"))
                .partition("../disk/2024.01.02", "t", "s symbol")
                .row("a")
                .close();
        Files.writeString(root.resolve("hdb/par.txt"), "../disk");

        try (Connection connection = connect(root)) {
            assertThat(rows(connection.getMetaData().getCatalogs())).containsExactly("hdb");
            assertThat(rows(connection, "SELECT s FROM t")).containsExactly("a");
            assertThat(rows(connection, "SELECT path FROM information_schema.unread"))
                    .isEmpty();
        }
    }

    @Test
    void aSlowScanFailsIfAnOlderPartitionLosesItsTable() throws SQLException, IOException {
        QWriter db = new QWriter(root);
        for (int partition = 0; partition < 100; partition++) {
            db.partition(Integer.toString(partition), "t", "n long")
                    .row(partition)
                    .close();
        }

        try (Connection connection = connect(root, "threads=1");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT n FROM t")) {
            assertThat(result.next()).isTrue();
            Files.move(root.resolve("80/t"), root.resolve("80/.t"));

            SqlAssertions.assertFails("40001", () -> rows(result));
            assertThat(rows(connection, "SELECT count(*) FROM t")).containsExactly("99");
        }
    }

    @Test
    void aMonthMayBeWrittenAsInQ() throws SQLException {
        QWriter db = new QWriter(root);
        db.partition("2000.01", "t", "n long").row(1).close();
        db.partition("2000.02", "t", "n long").row(2).close();

        try (Connection connection = connect(root)) {
            assertThat(rows(connection, "SELECT n FROM t WHERE month = '2000.02'"))
                    .containsExactly("2");
            assertThat(rows(connection, "SELECT n FROM t WHERE month IN ('2000.01m', '1999.12m')"))
                    .containsExactly("1");
            assertThat(rows(connection, "EXPLAIN SELECT n FROM t WHERE month = '2000.02'")
                            .toString())
                    .contains("1 of 2 partitions");
        }
    }

    private static List<String> importedKeys(Connection connection, String table) throws SQLException {
        return rows(
                connection.getMetaData().getImportedKeys(null, null, table),
                "FKCOLUMN_NAME",
                "PKTABLE_NAME",
                "PKCOLUMN_NAME");
    }
}
