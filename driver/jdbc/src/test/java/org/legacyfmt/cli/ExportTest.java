package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.packages.SamplePackage;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** What one run of {@code export} writes. The conformance suite reads its Parquet back with other engines. */
class ExportTest {
    @TempDir
    private Path folder;

    private Exports exports;

    @BeforeEach
    void chooseFolder() {
        exports = new Exports(folder.resolve("new/out"));
    }

    @Test
    void writesParquetWithAFolderForEachPartition() throws IOException {
        assertThat(exports.run(DEMO, "--exclude", "quote").lines())
                .containsExactly("Exported 4 tables to " + exports.out() + ": wrote 7 files with 3,111 rows");

        assertThat(exports.files())
                .containsExactly(
                        "load.duckdb.sql",
                        "manifest.json",
                        "market.trade/date=2024-01-02/part-0.parquet",
                        "market.trade/date=2024-01-03/part-0.parquet",
                        "market.trade/date=2024-01-04/part-0.parquet",
                        "market.trade/date=2024-01-05/part-0.parquet",
                        "sales.orders.parquet",
                        "shop.origins.parquet",
                        "shop.products.parquet");
        JsonNode trade = exports.manifest().at("/tables/0");
        assertThat(trade.at("/columns").findValuesAsText("name"))
                .containsExactly("date", "time", "sym", "price", "size");
        assertThat(trade.at("/files/0/rows").asInt()).isEqualTo(276);
        assertThat(trade.at("/files/0/source/paths/0").asText()).contains("2024.01.02");
        assertThat(exports.manifest().at("/tables/1/columns/3/collationLost").asText())
                .contains("ignores case");
    }

    @Test
    void csvHasAFileForEachTableWithWhatAQueryGives() throws IOException {
        assertThat(exports.written(DEMO, "--format", "csv"))
                .containsExactly(
                        "market.quote.csv",
                        "market.trade.csv",
                        "sales.orders.csv",
                        "shop.origins.csv",
                        "shop.products.csv");

        assertThat(exports.manifest().get("tables")).hasSize(5).allSatisfy(table -> {
            List<String> lines = Run.of(
                            DEMO, "SELECT * FROM " + table.get("name").asText(), "--format=csv")
                    .lines();
            assertThat(exports.lines(table.get("path").asText())).isEqualTo(lines);
            assertThat(table.get("rows").asInt()).isEqualTo(lines.size() - 1);
        });
    }

    @Test
    void choosesTablesByNameOrPattern() throws IOException {
        assertThat(exports.written(DEMO, "--table", "SHOP.*", "--table", "ord?rs", "--exclude", "origins"))
                .containsExactly("sales.orders.parquet", "shop.products.parquet");
        assertThat(exports.run(DEMO, "--table", "trades").failure(1)).contains("No table fits", "trade");
    }

    @Test
    void aConditionOpensOnlyThePartitionsThatItWants() throws IOException {
        Path market = TestDatabases.copy("demo/market", folder);
        Files.write(market.resolve("2024.01.02/trade/price"), new byte[3]);
        String condition = "extract(day FROM date) % 2 = 1 AND sym = 'KEN' -- odd days";

        assertThat(exports.written(market, "--format=csv", "--partitioned", "--table=trade", "--where", condition))
                .containsExactly("trade/date=2024-01-03/part-0.csv", "trade/date=2024-01-05/part-0.csv");
        assertThat(exports.lines("trade/date=2024-01-05/part-0.csv"))
                .hasSizeGreaterThan(10)
                .isEqualTo(
                        Run.of(market, "SELECT * FROM trade WHERE date = '2024-01-05' AND sym = 'KEN'", "--format=csv")
                                .lines());
        assertThat(exports.manifest().findValuesAsText("where")).containsExactly(condition, condition);
    }

    @Test
    void aTableWithoutTheConditionsColumnIsWrittenWhole() throws IOException {
        Run run = exports.run(DEMO.resolve("shop"), "--where", "id <= 2");

        assertThat(run.err()).contains("written whole: origins");
        assertThat(exports.manifest().get("tables"))
                .map(table -> table.get("rows").asInt())
                .containsExactly(6, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nothing = 1                    | nothing
            id = = 1                       | In --where
            id IN (SELECT 1 FROM origins)  | sub-queries
            true LIMIT 1                   | further clauses
            """)
    void aWrongConditionWritesNothing(String condition, String cause) throws IOException {
        assertThat(exports.run(DEMO, "--table=products", "--where", condition).failure(1))
                .contains(cause);
        assertThat(exports.files()).isEmpty();
    }

    @Test
    void writesNothingIfAnyFileIsInTheWay() throws IOException {
        Files.writeString(Files.createDirectories(exports.out()).resolve("shop.products.jsonl"), "mine");

        assertThat(exports.run(DEMO, "--format=jsonl").failure(1)).contains("shop.products.jsonl exists");
        assertThat(exports.out().toFile().list()).hasSize(1);
        assertThat(exports.written(DEMO, "--format=jsonl", "--overwrite")).hasSize(5);
        assertThat(exports.lines("shop.products.jsonl")).hasSize(12);
    }

    @Test
    void keepsAwkwardNamesInsideTheFolderAndApart() throws IOException {
        List<String> names =
                List.of("../up", "/root", "..", "a/b", "a_b", "A_B", "a_b_2", "NUL", "-rf", "x".repeat(300));
        Path file = folder.resolve("db.hyper");
        try (HyperWriter database = new HyperWriter(file)) {
            names.forEach(name -> database.table(name, "s text").row("in " + name));
        }

        assertThat(exports.written(file, "--format=csv"))
                .hasSameSizeAs(names)
                .contains("_NUL.csv", "_._up.csv", "a_b_2.csv");
        assertThat(exports.written(file, "--format=csv")).isEmpty();

        assertThat(folder.resolve("new").toFile().list()).containsExactly("out");
        assertThat(exports.manifest().get("tables"))
                .hasSameSizeAs(names)
                .allSatisfy(table -> assertThat(exports.lines(table.get("path").asText()))
                        .containsExactly("s", "in " + table.get("name").asText()));
    }

    @Test
    void savesTheSoundTablesOfADamagedDatabaseAndFails() throws IOException {
        Run run = exports.run(TestDatabases.path("sqlite1/damaged"));

        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).startsWith("Exported 1 of 4 tables");
        assertThat(run.err().lines()).hasSize(3).allMatch(line -> line.contains("Left out"));
        assertThat(exports.manifest().get("faults")).hasSize(3);
        assertThat(exports.files())
                .containsExactlyInAnyOrder(
                        "manifest.json",
                        "load.duckdb.sql",
                        exports.manifest().at("/tables/0/path").asText());
    }

    @Test
    void aPartitionThatFailsHalfwayIsCutOutOfItsTablesFile() throws IOException {
        QWriter database = new QWriter(folder.resolve("db")).charset(StandardCharsets.ISO_8859_1);
        for (int day = 1; day <= 3; day++) {
            try (QTableWriter table = database.partition("2024.01.0" + day, "t", "s string")) {
                for (int row = 0; row < 9000; row++) {
                    table.row(day == 2 && row == 8000 ? "not UTF-8: é" : "fine");
                }
            }
        }

        Run run = exports.run(folder.resolve("db"), "--format=csv");

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("Left out t, date=2024-01-02");
        assertThat(exports.lines("t.csv")).hasSize(18_001).containsOnly("date,s", "2024-01-01,fine", "2024-01-03,fine");
        assertThat(exports.manifest().at("/tables/0/files/0/missing/0").asText())
                .isEqualTo("date=2024-01-02");
        assertThat(exports.run(folder.resolve("db"), "--format=csv").exitCode()).isOne();
        assertThat(exports.written(folder.resolve("db"), "--format=csv", "-o", "charset=ISO-8859-1"))
                .containsExactly("t.csv");
        assertThat(exports.lines("t.csv")).hasSize(27_001);

        assertThat(exports.run(folder.resolve("db"), "--format=csv").err()).contains("t.csv is left as it was");
        assertThat(exports.lines("t.csv")).hasSize(27_001);
    }

    @Test
    void tracesAPackagesTablesAndCopiesItsOtherFiles() throws IOException {
        Path workbook = SamplePackage.write(folder.resolve("roastery.twbx"));

        assertThat(exports.written(workbook)).contains("embedded/roastery/targets.csv");

        assertThat(exports.out().resolve("embedded/roastery/targets.csv"))
                .binaryContent()
                .isEqualTo(SamplePackage.TARGETS_TEXT.getBytes(UTF_8));
        JsonNode manifest = exports.manifest();
        assertThat(manifest.at("/embedded/0/member").asText()).isEqualTo(SamplePackage.TARGETS);
        assertThat(manifest.get("unread")).isEmpty();
        assertThat(manifest.get("tables"))
                .filteredOn(table -> table.at("/source/storedTable").asText().equals("Orders_65392DDA"))
                .singleElement()
                .satisfies(table -> {
                    assertThat(table.at("/source/member").asText()).isEqualTo(SamplePackage.SALES);
                    assertThat(table.at("/source/table").asText()).isEqualTo("Orders");
                    assertThat(table.at("/columns/2/storedName").asText()).isEqualTo("amt");
                    assertThat(table.at("/columns/2/name").asText()).isNotEqualTo("amt");
                });
        assertThat(exports.written(workbook)).isEmpty();
    }

    @Test
    void copiesTheFilesOfAPackageWithoutAnExtract() throws IOException {
        Path workbook = folder.resolve("plans.twbx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(workbook))) {
            for (String name : List.of("plans.twb", "Data/a/plan.csv", "Data/b/PLAN.csv", "Data/../../-up.xlsx")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write((name.endsWith(".twb") ? "<workbook/>" : name).getBytes(UTF_8));
            }
        }

        assertThat(exports.written(workbook))
                .containsExactly("embedded/plans/PLAN_2.csv", "embedded/plans/_up.xlsx", "embedded/plans/plan.csv");
        assertThat(exports.lines("embedded/plans/PLAN_2.csv")).containsExactly("Data/b/PLAN.csv");
    }

    @Test
    void listsUnreadDataButNotItsOwnFiles() throws IOException {
        Path demo = TestDatabases.copy("demo", folder);
        for (Exports inside : List.of(new Exports(demo), new Exports(demo.resolve("out")))) {
            assertThat(inside.written(demo, "--format=csv", "--table=origins")).hasSize(1);
            assertThat(inside.written(demo, "--format=csv", "--table=origins")).isEmpty();
            Path stray = Files.writeString(demo.resolve("stray.csv"), "a,b");

            assertThat(inside.run(demo, "--format=csv", "--table=origins").exitCode())
                    .isOne();
            assertThat(inside.manifest().get("unread").findValuesAsText("path")).containsExactly(stray.toString());
            Files.delete(stray);
            Files.delete(inside.out().resolve("shop.origins.csv"));
            Files.delete(inside.out().resolve("manifest.json"));
        }
    }
}
