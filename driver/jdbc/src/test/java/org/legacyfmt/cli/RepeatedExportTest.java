package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;

/** What {@code export} does in a folder that it has written to before. */
class RepeatedExportTest {
    private static final String DAY_1 = "t/date=2024-01-01/part-0.parquet";
    private static final String DAY_2 = "t/date=2024-01-02/part-0.parquet";
    private static final String DAY_3 = "t/date=2024-01-03/part-0.parquet";

    @TempDir
    private Path folder;

    private Path database;
    private Exports exports;

    @BeforeEach
    void writeTwoDays() {
        database = folder.resolve("db");
        exports = new Exports(folder.resolve("out"));
        writeDay(1, "AAA", Duration.ofHours(9));
        writeDay(2, "BBB", Duration.ofHours(10));
    }

    @Test
    void writesOnlyWhatIsNewChangedOrMissing() throws IOException {
        assertThat(exports.written(database)).containsExactly(DAY_1, DAY_2);
        assertThat(exports.written(database, "-o", "threads=1")).isEmpty();

        writeDay(3, "NEW", Duration.ofHours(11));
        assertThat(exports.written(database)).containsExactly(DAY_3);

        writeDay(2, "AAA", Duration.ofHours(12));
        Files.delete(exports.out().resolve(DAY_1));
        assertThat(exports.written(database)).containsExactly(DAY_1, DAY_2);
        assertThat(exports.written(database, "--compression", "zstd")).hasSize(3);
    }

    @Test
    void seesASymbolThatIsRenamedInTheDomain() throws IOException {
        exports.written(database, "--format=jsonl");
        Path domain = database.resolve("sym");
        Files.writeString(domain, Files.readString(domain, ISO_8859_1).replace("AAA", "ZZZ"), ISO_8859_1);

        assertThat(exports.written(database, "--format=jsonl")).containsExactly("t.jsonl");
        assertThat(exports.lines("t.jsonl").get(0)).contains("ZZZ");
    }

    @Test
    void conditionsOnThePartitionColumnAddUp() throws IOException {
        assertThat(exports.written(database, "--where", "date = '2024-01-01'")).containsExactly(DAY_1);
        assertThat(exports.written(database, "--where", "date > '2024-01-01'")).containsExactly(DAY_2);
        assertThat(exports.written(database)).isEmpty();
        assertThat(exports.manifest().at("/tables/0/rows").asInt()).isEqualTo(2);

        assertThat(exports.written(database, "--where", "sym = 'AAA'")).hasSize(2);
        assertThat(exports.written(database)).hasSize(2);
    }

    @Test
    void aNewColumnReachesEveryFile() throws IOException {
        exports.written(database);
        new QWriter(database)
                .partition("2024.01.03", "t", "sym symbol", "at time", "size long")
                .row("AAA", null, 1)
                .close();

        assertThat(exports.written(database, "--where", "date = '2024-01-03'")).containsExactly(DAY_1, DAY_2, DAY_3);
    }

    @Test
    void aTimeOutsideTheDayMakesItsColumnATimespanForGood() throws IOException {
        exports.written(database);
        assertThat(exports.manifest().findValuesAsText("typeInFile")).contains("TIME(3)");

        writeDay(3, "AAA", Duration.ofHours(25));
        assertThat(exports.written(database)).containsExactly(DAY_1, DAY_2, DAY_3);
        assertThat(exports.written(database)).isEmpty();
        assertThat(exports.manifest().findValuesAsText("typeInFile")).contains("INTERVAL DAY TO SECOND(3)");
    }

    @Test
    void anEmptyTableHasAFileUntilItHasRows() throws IOException {
        assertThat(exports.written(database, "--where", "date > '2030-01-01'")).containsExactly("t/part-0.parquet");
        assertThat(exports.written(database)).containsExactly(DAY_1, DAY_2);
        assertThat(exports.files()).doesNotContain("t/part-0.parquet");
    }

    @Test
    void damageCostsItsPartitionAndNeverAnEarlierCopy() throws IOException {
        exports.written(database, "--where", "date = '2024-01-01'");
        byte[] earlier = Files.readAllBytes(exports.out().resolve(DAY_1));
        Files.write(database.resolve("2024.01.01/t/at"), new byte[3]);

        Run run = exports.run(database);

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("Left out t, date=2024-01-01").hasLineCount(1);
        assertThat(exports.out().resolve(DAY_1)).hasBinaryContent(earlier);
        assertThat(exports.files()).contains(DAY_2);
        assertThat(exports.manifest().at("/faults/0/place").asText()).isEqualTo("t, date=2024-01-01");
    }

    @Test
    void keepsAPartitionThatIsGoneFromTheSource() throws IOException {
        exports.written(database);
        MoreFiles.deleteRecursively(database.resolve("2024.01.01"), RecursiveDeleteOption.ALLOW_INSECURE);

        assertThat(exports.run(database).err()).contains("kept 1 file of t");
        assertThat(exports.manifest().at("/tables/0/files/0/path").asText()).isEqualTo(DAY_1);
    }

    @Test
    void replacesNothingThatSomeoneHasEdited() throws IOException {
        exports.written(database);
        Path edited = Files.writeString(exports.out().resolve(DAY_1), "mine");
        writeDay(3, "AAA", Duration.ZERO);

        Run run = exports.run(database);
        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("was changed after export wrote it");
        assertThat(edited).hasContent("mine");
        assertThat(exports.files()).contains(DAY_3);
        assertThat(exports.written(database, "--overwrite")).containsExactly(DAY_1);

        Files.writeString(exports.out().resolve("load.duckdb.sql"), "SELECT 1;", StandardOpenOption.APPEND);
        assertThat(exports.run(database).failure(1)).contains("load.duckdb.sql exists");
    }

    @Test
    void replacesNoTableOfAnotherDatabase() throws IOException {
        exports.written(database);
        Path other = Files.move(database, folder.resolve("other"));

        assertThat(exports.run(other).failure(1)).contains("was exported from " + database);
        assertThat(exports.written(other, "--overwrite")).hasSize(2);
    }

    @Test
    void aTableKeepsItsNameWhenAnotherDatabaseJoinsIt() throws IOException {
        Path both = Files.createDirectory(folder.resolve("both"));
        TestDatabases.copy("demo/sales.hyper", both);
        assertThat(exports.written(both)).containsExactly("orders.parquet");

        TestDatabases.copy("demo/shop", both);
        assertThat(exports.written(both)).containsExactly("shop.origins.parquet", "shop.products.parquet");
    }

    @Test
    void carriesOnAfterAFailureToWrite() throws IOException {
        Path inTheWay = Files.createFile(
                Files.createDirectories(exports.out().resolve("t")).resolve("date=2024-01-02"));
        assertThat(exports.run(database).failure(1)).contains("Cannot write");
        assertThat(exports.files())
                .contains(DAY_1)
                .doesNotContain("manifest.json")
                .noneMatch(path -> path.endsWith(".part"));
        Files.writeString(
                exports.out().resolve(".legacyfmt-export/journal-1"), "{\"tables\":[", StandardOpenOption.APPEND);
        Files.delete(inTheWay);

        assertThat(exports.written(database)).containsExactly(DAY_2);
        assertThat(exports.files()).containsExactly("load.duckdb.sql", "manifest.json", DAY_1, DAY_2);
    }

    @Test
    void refusesAFolderThatAnotherExportHolds() throws IOException {
        Path journal = Files.createDirectories(exports.out().resolve(".legacyfmt-export"))
                .resolve("journal-1");
        try (FileChannel channel = FileChannel.open(journal, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.lock()) {
            assertThat(exports.run(database).failure(1)).contains("Another export");
        }
    }

    @Test
    void leavesAnExportWithoutAVersionAsItIs() throws IOException {
        Exports old = new Exports(TestDatabases.copy("exports/unversioned", folder));
        Path shop = Run.DEMO.resolve("shop");
        Map<Path, String> before = Leftovers.fingerprint(old.out());

        assertThat(old.run(shop, "--format=csv").failure(1)).contains("origins.csv exists");
        assertThat(old.written(shop)).containsExactly("origins.parquet", "products.parquet");

        before.keySet().removeIf(path -> !path.toString().matches(".*\\.(csv|json)"));
        assertThat(Leftovers.fingerprint(old.out())).containsAllEntriesOf(before);
        assertThat(before).hasSize(3);
    }

    @Test
    void readsVersion1AndRefusesALaterOne() throws IOException {
        Exports old = new Exports(TestDatabases.copy("exports/version-1", folder));
        JsonNode before = old.manifest();

        assertThat(old.written(database, "--format=csv")).containsExactly("t.csv");

        assertThat(before.get("version").asInt()).isOne();
        assertThat(old.manifest().get("tables"))
                .hasSize(before.get("tables").size() + 1)
                .containsAll(before.get("tables"));
        assertThat(old.manifest().get("embedded")).isNotEmpty().isEqualTo(before.get("embedded"));
        assertThat(old.manifest().get("unread")).isNotEmpty().isEqualTo(before.get("unread"));
        assertThat(old.out().resolve("load.duckdb.sql")).content().contains("market.trade");

        Files.writeString(
                old.out().resolve("manifest.json"),
                "{\"generator\": \"legacyfmt export\", \"version\": 2, \"tables\": 0}");
        assertThat(old.run(database, "--overwrite").failure(1)).contains("version 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{\"version\": 1}",
                "{\"generator\": \"legacyfmt export\", \"version\": 1, \"tables\": [{}]}"
            })
    void replacesNoOtherManifest(String text) throws IOException {
        Path manifest = Files.writeString(Files.createDirectory(exports.out()).resolve("manifest.json"), text);

        assertThat(exports.run(database).failure(1)).contains("manifest.json exists");
        assertThat(manifest).hasContent(text);
    }

    private void writeDay(int day, String symbol, Duration time) {
        new QWriter(database)
                .partition("2024.01.0" + day, "t", "sym symbol", "at time")
                .row(symbol, time)
                .close();
    }
}
