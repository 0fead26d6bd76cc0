package org.legacyfmt.jdbc;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperContainer;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class LiveFilesTest {
    @TempDir
    private Path folder;

    @Test
    void theNextStatementSeesNewPartitionsSymbolsAndTables() throws SQLException {
        new QWriter(folder).partition("2024.01.02", "t", "sym symbol").row("A").close();
        try (Connection connection = connect(folder);
                PreparedStatement all = connection.prepareStatement("SELECT * FROM t")) {
            assertThat(rows(all.executeQuery())).containsExactly("2024-01-02|A");

            new QWriter(folder)
                    .partition("2024.01.03", "t", "sym symbol")
                    .row("B")
                    .close();
            new QWriter(folder).flat("u", "x int").row(1).close();

            assertThat(rows(all.executeQuery())).containsExactly("2024-01-02|A", "2024-01-03|B");
            assertThat(rows(connection.getMetaData().getTables(null, "main", "%", null), "TABLE_NAME"))
                    .containsExactly("t", "u");
        }
    }

    @Test
    void theNextStatementSeesAReplacedFileWithOtherColumns() throws Exception {
        Path file = writeHyper("live.hyper", "x int", 1);
        try (Connection connection = connect(file);
                PreparedStatement all = connection.prepareStatement("SELECT * FROM t")) {
            assertThat(rows(all.executeQuery(), "x")).containsExactly("1");
            Files.move(writeHyper("next.hyper", "y text", "two"), file, REPLACE_EXISTING);
            assertThat(rows(all.executeQuery(), "y")).containsExactly("two");
        }
    }

    @Test
    void theNextStatementSeesAValueThatChangesAColumnsType() throws SQLException {
        writeSqlite(7);
        try (Connection connection = connect(folder)) {
            assertThat(rows(connection, "SELECT x FROM t")).containsExactly("7");
            writeSqlite("007");
            assertThat(rows(connection, "SELECT x FROM t")).containsExactly("007");
        }
    }

    @Test
    void aFileCutShortInMidScanGivesAnErrorThatKeepsTheConnection() throws Exception {
        Path file = folder.resolve("long.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            HyperTableWriter table = writer.table("t", "x int");
            for (int row = 0; row < 3 * HyperTableWriter.BLOCK_ROWS; row++) {
                table.row(row);
            }
        }
        try (Connection connection = connect(file, "threads=1");
                Statement statement = connection.createStatement()) {
            ResultSet result = statement.executeQuery("SELECT x FROM t");
            try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
                open.setLength(2 * HyperContainer.ROOT_BYTES);
            }
            assertFails("40001", () -> rows(result)).hasMessageContaining("long.hyper");
            assertThat(rows(connection, "SELECT 1")).containsExactly("1");
        }
    }

    @Test
    void readingAnOlderCommitWarnsOnlyTheStatementsThatDo() throws Exception {
        Path file = writeHyper("torn.hyper", "x int", 1);
        byte[] bytes = Files.readAllBytes(file);
        bytes[HyperContainer.ROOT_BYTES + 100] ^= 1;
        Files.write(file, bytes);
        TestDatabases.copy("demo/shop", folder);
        try (Connection connection = connect(folder);
                Statement statement = connection.createStatement()) {
            assertThat((Throwable) connection.getWarnings()).hasMessageContaining("torn.hyper");
            ResultSet result = statement.executeQuery("SELECT x FROM t");
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("torn.hyper");
            assertThat(rows(result)).containsExactly("1");

            statement.execute("SELECT * FROM products");
            assertThat((Throwable) statement.getWarnings()).isNull();
        }
    }

    @Test
    void readingChangesNoByteAndNoTime() throws Exception {
        Path demo = TestDatabases.copy("demo", folder);
        Map<Path, String> before = Leftovers.fingerprint(demo);
        try (Connection connection = connect(demo)) {
            for (String table : List.of("trade", "quote", "orders", "products", "information_schema.storage")) {
                assertThat(rows(connection, "SELECT * FROM " + table + " ORDER BY 2"))
                        .isNotEmpty();
            }
        }
        assertThat(Leftovers.fingerprint(demo)).isEqualTo(before);
    }

    private Path writeHyper(String name, String column, Object value) {
        try (HyperWriter writer = new HyperWriter(folder.resolve(name))) {
            writer.table("t", column).row(value);
        }
        return folder.resolve(name);
    }

    private void writeSqlite(Object value) {
        try (Sqlite1Writer writer = new Sqlite1Writer(folder)) {
            writer.table("t", "x int").row(value);
        }
    }
}
