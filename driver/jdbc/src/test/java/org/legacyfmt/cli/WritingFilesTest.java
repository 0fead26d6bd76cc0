package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;

/** {@code --output} and {@code export}. */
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
    void exportWritesWhatAQueryGivesAndTheTypes() throws IOException {
        Path out = folder.resolve("new/out");
        assertThat(Run.of("export", DEMO, out).lines())
                .singleElement()
                .asString()
                .startsWith("Wrote 5 tables");

        JsonNode tables = manifest(out);
        assertThat(tables.findValuesAsText("file"))
                .containsExactly(
                        "market.quote.csv",
                        "market.trade.csv",
                        "sales.orders.csv",
                        "shop.origins.csv",
                        "shop.products.csv");
        for (JsonNode table : tables) {
            List<String> lines = Run.of(
                            DEMO, "SELECT * FROM " + table.get("table").asText(), "--format=csv")
                    .lines();
            assertThat(Files.readAllLines(out.resolve(table.get("file").asText())))
                    .isEqualTo(lines);
            assertThat(table.get("rows").asInt()).isEqualTo(lines.size() - 1);
        }
        assertThat(tables.at("/1/columns/0/type").asText()).isEqualTo("DATE");
        assertThat(tables.at("/1/columns/2/nativeType").asText()).contains("symbol");
    }

    @Test
    void exportWritesNothingIfAnyFileIsInTheWay() throws IOException {
        Files.writeString(folder.resolve("shop.products.jsonl"), "mine");

        assertThat(Run.of("export", DEMO, folder, "--format=jsonl").failure(1)).contains("shop.products.jsonl exists");
        assertThat(folder.toFile().list()).hasSize(1);
        assertThat(Run.of("export", DEMO, folder, "--format=jsonl", "--overwrite")
                        .lines())
                .hasSize(1);
        assertThat(Files.readAllLines(folder.resolve("shop.products.jsonl"))).hasSize(12);
    }

    @Test
    void exportKeepsAwkwardNamesInsideTheFolderAndApart() throws IOException {
        List<String> names =
                List.of("../up", "/root", "..", "a/b", "a_b", "A_B", "a_b_2", "NUL", "-rf", "x".repeat(300));
        Path file = folder.resolve("db.hyper");
        try (HyperWriter database = new HyperWriter(file)) {
            names.forEach(name -> database.table(name, "s text").row("in " + name));
        }
        Path out = folder.resolve("out");

        assertThat(Run.of("export", file, out).lines()).hasSize(1);

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("db.hyper", "out");
        assertThat(out.toFile().list()).hasSize(names.size() + 1).contains("_NUL.csv", "_._up.csv", "a_b_2.csv");
        assertThat(manifest(out))
                .hasSameSizeAs(names)
                .allSatisfy(table -> assertThat(out.resolve(table.get("file").asText()))
                        .hasContent("s\nin " + table.get("table").asText()));
    }

    @Test
    void exportSavesTheSoundTablesOfADamagedDatabaseAndFails() throws IOException {
        Run run = Run.of("export", TestDatabases.path("sqlite1/damaged"), folder);

        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).startsWith("Wrote 1 of 4 tables");
        assertThat(run.err().lines()).hasSize(3).allMatch(line -> line.contains("Left out"));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "columns.json", manifest(folder).at("/0/file").asText());
    }

    private static JsonNode manifest(Path out) throws IOException {
        return new ObjectMapper().readTree(out.resolve("columns.json").toFile());
    }
}
