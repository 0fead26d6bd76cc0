package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;

/** {@code --output}, and the places where no command writes. */
class WritingFilesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"market/sym", "market/2024.01.03/trade/price", "sales.hyper", "shop/products.tbl"})
    void noFileOfAnyDatabaseIsOverwritten(String name, @TempDir Path copy) throws IOException {
        Path demo = TestDatabases.copy("demo", copy);
        Map<Path, String> before = Leftovers.fingerprint(demo);

        Run run = Run.of(
                demo.resolve("market/2024.01.02/trade"), "SELECT 1", "--output", demo.resolve(name), "--overwrite");

        assertThat(run.failure(ExitCode.FAILURE)).contains("belongs to a database");
        assertThat(Leftovers.fingerprint(demo)).isEqualTo(before);
    }

    @Test
    void aFileNamedForAnotherFormatNeedsTheFormatSpelledOut(@TempDir Path out) {
        Path file = out.resolve("report.xlsx");

        assertThat(Run.of(Run.DEMO, "SELECT 1 AS a", "--output", file).failure(ExitCode.FAILURE))
                .contains("--format");
        assertThat(file).doesNotExist();
        assertThat(Run.of(Run.DEMO, "SELECT 1 AS a", "--output", file, "--format", "csv")
                        .lines())
                .isEmpty();
        assertThat(file).hasContent("a\n1");
    }

    @Test
    void theExtensionChoosesTheFormatUnlessOneIsGiven() {
        assertThat(Run.of(DEMO, "SELECT 1 AS a", "--output", folder.resolve("a.CSV"))
                        .lines())
                .isEmpty();
        Run.of(DEMO, "SELECT 1 AS a", "--output", folder.resolve("b.jsonl"));
        Run.of(DEMO, "SELECT 1 AS a", "--output", folder.resolve("c.jsonl"), "--format=csv");

        assertThat(folder.resolve("a.CSV")).hasContent("a\n1");
        assertThat(folder.resolve("b.jsonl")).hasContent("{\"a\":1}");
        assertThat(folder.resolve("c.jsonl")).hasContent("a\n1");
    }

    @Test
    void aFileIsReplacedOnlyOnRequestAndByACompleteOne() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");

        assertThat(Run.of(DEMO, "SELECT 1", "--output", file).failure(1)).contains("--overwrite");
        assertThat(Run.of(DEMO, "SELECT * FROM trade; SELECT 1 / 0", "--output", file, "--overwrite")
                        .failure(1))
                .contains("zero");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");

        assertThat(Run.of(DEMO, "SELECT 1 AS a", "--output", file, "--overwrite")
                        .lines())
                .isEmpty();
        assertThat(file).hasContent("a\n1");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingKeepsLinksAndPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("private"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);

        Run.of(DEMO, "SELECT 1 AS a", "--output", link, "--overwrite");

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("a\n1");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void nothingIsWrittenIntoADatabase() {
        Path demo = TestDatabases.copy("demo", folder);
        Path sales = demo.resolve("sales.hyper");

        assertThat(Run.of(demo, "SELECT 1", "--output", sales, "--overwrite").failure(1))
                .contains("into the database");
        assertThat(Run.of("export", demo, demo.resolve("new/../market/out")).failure(1))
                .contains("into the database");
        assertThat(sales).hasSameBinaryContentAs(DEMO.resolve("sales.hyper"));
        assertThat(demo.resolve("market/out")).doesNotExist();
    }

    @Test
    void aPlaceThatCannotBeWrittenIsExplained() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThat(Run.of(DEMO, "SELECT 1", "--output", folder, "--overwrite").failure(1))
                .contains("not a plain file");
        assertThat(Run.of(DEMO, "SELECT 1", "--output", folder.resolve("a/b")).failure(1))
                .contains("no such file or folder");
        assertThat(Run.of("export", DEMO, file).failure(1)).contains("in the way");
    }

    @Test
    void parquetHoldsOneQueryInAFile() {
        Path file = folder.resolve("a.parquet");

        assertThat(Run.of(DEMO, "SELECT 1; SELECT 2", "--output", file).failure(1))
                .contains("one query");
        assertThat(Run.of(DEMO, "SELECT 1", "--format", "parquet").failure(1)).contains("--output");
        assertThat(Run.of("tables", DEMO, "--output", file).failure(1)).contains("by a query");
        assertThat(folder).isEmptyDirectory();

        byte[] sql = "SELECT CAST('25:00:00' AS INTERVAL DAY TO SECOND)".getBytes(UTF_8);
        assertThat(Run.withInput(sql, DEMO, "--output", file).lines()).isEmpty();
        assertThat(file).content(ISO_8859_1).startsWith("PAR1").endsWith("PAR1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl"})
    void threadsDoNotChangeTheText(String format) {
        String sql = "SELECT n, 'row ' || n AS s FROM generate_series(1, 30000) AS g(n)";

        assertThat(Run.of(DEMO, sql, "--format", format, "-o", "threads=5").lines())
                .hasSizeGreaterThanOrEqualTo(30_000)
                .isEqualTo(
                        Run.of(DEMO, sql, "--format", format, "-o", "threads=1").lines());
    }

    @Test
    void microsecondsRoundDownAndAreCounted() {
        String sql = "SELECT t, ARRAY[t] AS a FROM (VALUES (TIMESTAMP '1999-12-31 23:59:59.999999999'),"
                + " (TIMESTAMP '2024-01-02 00:00:00.000001')) AS v(t)";

        Run run = Run.of(DEMO, sql, "--format", "jsonl", "--microseconds");

        assertThat(run.out().lines())
                .containsExactly(
                        "{\"t\":\"1999-12-31 23:59:59.999999\",\"a\":[\"1999-12-31 23:59:59.999999\"]}",
                        "{\"t\":\"2024-01-02 00:00:00.000001\",\"a\":[\"2024-01-02 00:00:00.000001\"]}");
        assertThat(run.err()).contains("from 2 values");
    }
}
