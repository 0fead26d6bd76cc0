package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.testing.TestDatabases;

/** Data that a folder holds but a command cannot give never goes unmentioned. */
class LeftOutTest {
    @TempDir
    Path folder;

    private Path demo;

    @BeforeEach
    void copyDemo() {
        demo = TestDatabases.copy("demo", folder);
    }

    @ParameterizedTest
    @CsvSource({
        "market, .d, hidden .d files",
        "shop, sqlite_master.tbl, no sqlite_master.tbl",
        "market/2024.01.05/trade, .d, trade is not read"
    })
    void lostFiles(String within, String name, String cause) throws IOException {
        try (Stream<Path> files = Files.walk(demo.resolve(within))) {
            for (Path file : files.filter(path -> path.endsWith(name)).toList()) {
                Files.delete(file);
            }
        }

        assertReported(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "old.db, ** This file contains an SQLite 2.1 database **, SQLite 2",
        "cut.hyper, '', empty file",
        "odd.hyper, <html>, does not start as one"
    })
    void databasesThatWeCannotRead(String name, String content, String cause) throws IOException {
        Files.writeString(demo.resolve(name), content);

        assertReported(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "demo/sales.hyper, old/2019",
        "demo/sales.hyper, shop",
        "demo/sales.hyper, .backup",
        "demo/shop, old",
        "demo/market, a/b/c/d/e/f/g",
        "demo/market, shop/inner"
    })
    void databasesInDeeperFolders(String database, String within) throws IOException {
        Path copy = TestDatabases.copy(database, Files.createDirectories(demo.resolve(within)));

        assertReported(copy + " is not read");
        assertThat(Run.of("info", demo).out()).contains(copy.toString(), "open it by its own path");
    }

    @ParameterizedTest
    @CsvSource({"orders.csv, a CSV file", "shop/Report.XLSX, an Excel workbook", "old.tar.gz, an archive"})
    void dataInOtherFormats(String name, String cause) throws IOException {
        Files.writeString(demo.resolve(name), "a,b");

        assertReported(name + " is not read (3 bytes): it is " + cause);
    }

    @Test
    void aTableFileThatTheCatalogueDoesNotList() throws IOException {
        Files.copy(demo.resolve("shop/products.tbl"), demo.resolve("shop/products.bak"));

        assertReported("products.bak is not read");
    }

    @Test
    void whatLiesPastTheBoundOfTheSearch() throws IOException {
        TestDatabases.copy("demo/shop", Files.createDirectories(demo.resolve("1/2/3/4/5/6/7/8")));

        assertReported("the search ends after 8 levels");
    }

    @Test
    void otherFilesAreNoFault() throws IOException {
        Files.writeString(demo.resolve("notes.txt"), "notes");
        Files.copy(
                demo.resolve("market/sym"),
                Files.createDirectory(demo.resolve("backup")).resolve("sym"));
        Files.writeString(Files.createDirectories(demo.resolve("code/lib")).resolve("load.q"), "\\l market");
        Files.write(demo.resolve("code/chart.png"), new byte[] {(byte) 0x89, 'P', 'N', 'G'});
        Files.writeString(demo.resolve("._orders.csv"), "resource fork");
        Files.writeString(Files.createDirectory(demo.resolve(".git")).resolve("old.csv"), "a,b");
        Files.createSymbolicLink(demo.resolve("code/up"), folder);
        Files.createSymbolicLink(demo.resolve("code/db"), demo.resolve("market"));

        assertThat(Run.of("verify", demo).lines()).last().asString().contains("no faults");
        assertThat(Run.of("export", demo, folder.resolve("out")).lines())
                .singleElement()
                .asString()
                .startsWith("Exported 5 tables");
    }

    private void assertReported(String cause) {
        Run verify = Run.of("verify", demo);
        Run export = Run.of("export", demo, folder.resolve("out"));

        assertThat(verify.out()).contains(cause, "1 fault)");
        assertThat(export.err()).contains(cause);
        assertThat(List.of(verify.exitCode(), export.exitCode())).containsOnly(ExitCode.FAILURE);
        assertThat(folder.resolve("out/sales.orders.parquet")).exists();
    }
}
