package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** Sound files that pass a limit, in a 256 MB heap. The JVM exits if that fills. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileLimitsIT {
    private static final int MEBIBYTE = 1 << 20;

    @TempDir
    private Path folder;

    @Test
    void aQValueNestedTooDeeply() throws SQLException {
        Object value = 1L;
        for (int depth = 0; depth < 300; depth++) {
            value = List.of(value, "x");
        }
        QWriter writer = new QWriter(folder);
        writer.flat("large", "x mixed").row(value).close();
        writer.flat("small", "x int").row(1).close();
        assertOnlyTheLargeTableIsRefused("nested more than 200");
    }

    @Test
    void aQItemThatUnpacksToTooMuch() throws SQLException {
        QWriter writer = new QWriter(folder).compression(Compression.GZIP);
        writer.splayed("large", "x byte list")
                .row((Object) new byte[20 * MEBIBYTE])
                .close();
        writer.splayed("small", "x int").row(1).close();
        assertOnlyTheLargeTableIsRefused("a larger heap allows more");
    }

    @Test
    void aHyperValueThatIsPaddedToTooMuch() throws SQLException {
        try (HyperWriter writer = new HyperWriter(folder.resolve("padded.hyper"))) {
            writer.table("large", "x char(1000000000)").row("x");
            writer.table("small", "x int").row(1);
        }
        assertOnlyTheLargeTableIsRefused("of the heap");
    }

    @Test
    void anSqliteTableOfTooManyColumns() throws SQLException {
        try (Sqlite1Writer writer = new Sqlite1Writer(folder)) {
            writer.table(
                    "large", IntStream.range(0, 10_001).mapToObj(i -> "c" + i).toArray(String[]::new));
            writer.table("small", "x int").row(1);
        }
        assertOnlyTheLargeTableIsRefused("10000 columns");
    }

    @Test
    void aPackageMemberThatUnpacksToTooMuch(@TempDir Path temp) throws Exception {
        Path workbook = folder.resolve("swollen.twbx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(workbook))) {
            zip.putNextEntry(new ZipEntry("Data/sales.hyper"));
            Files.copy(TestDatabases.path("demo/sales.hyper"), zip);
            for (int written = 0; written < 300; written++) {
                zip.write(new byte[MEBIBYTE]);
            }
        }
        try (Connection connection = Queries.connect(workbook, "tempDirectory=" + temp)) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> Queries.rows(connection, "SELECT * FROM orders"))
                    .withMessageContainingAll("swollen.twbx", "200 times");
        }
        assertThat(temp).isEmptyDirectory();
    }

    private void assertOnlyTheLargeTableIsRefused(String cause) throws SQLException {
        try (Connection connection = Queries.connect(folder)) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> Queries.rows(connection, "SELECT * FROM large"))
                    .withMessageContainingAll(folder.toString(), cause)
                    .extracting(SQLException::getSQLState)
                    .isEqualTo("54000");
            assertThat(Queries.rows(connection, "SELECT * FROM small")).containsExactly("1");
        }
    }
}
