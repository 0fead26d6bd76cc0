package org.legacyfmt.sqlite1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.legacyfmt.testing.scan.Scans.column;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.snapshot;
import static org.legacyfmt.testing.scan.Scans.table;
import static org.legacyfmt.testing.scan.Scans.tableNames;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.GdbmWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class OpeningTest {
    private static final Path SHOP = TestDatabases.path("demo/shop");
    private static final Map<String, String> LATIN_1 = Map.of("charset", "ISO-8859-1");

    private final Sqlite1SchemaFactory factory = new Sqlite1SchemaFactory();

    @TempDir
    Path folder;

    @Test
    void anyTableFileOpensItsFolder() {
        Database database = Scans.open(SHOP.resolve("origins.tbl"));

        assertThat(database.path()).isEqualTo(SHOP);
        assertThat(database.name()).isEqualTo("shop");
        assertThat(snapshot(TestDatabases.path("sqlite1/damaged/zero_length.tbl"), Map.of())
                        .description())
                .isEqualTo("SQLite 1.0, file format 2, little-endian, 32-bit addresses");
    }

    @Test
    void upperCaseFileNamesAndLitterChangeNothing() throws IOException {
        for (Path file : files(SHOP)) {
            Files.copy(file, folder.resolve(file.getFileName().toString().toUpperCase(Locale.ROOT)));
            Files.writeString(folder.resolve("._" + file.getFileName()), "resource fork");
        }
        Files.writeString(folder.resolve(".DS_Store"), "litter");
        Files.createDirectory(folder.resolve("old.tbl"));

        assertReadsLikeTheShop(folder);
        assertReadsLikeTheShop(folder.resolve("PRODUCTS.TBL"));
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void symbolicLinksChangeNothing() throws IOException {
        Path shop = TestDatabases.copy("demo/shop", folder);
        Path links = Files.createDirectory(folder.resolve("links"));
        for (Path file : files(shop)) {
            Files.createSymbolicLink(links.resolve(file.getFileName()), file);
        }

        assertReadsLikeTheShop(links);
        assertReadsLikeTheShop(Files.createSymbolicLink(folder.resolve("folder"), shop));
        assertReadsLikeTheShop(Files.createSymbolicLink(folder.resolve("file"), shop.resolve("products.tbl")));
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aBrokenLinkIsNotAnEmptyTable() throws IOException {
        Path shop = TestDatabases.copy("demo/shop", folder);
        Files.delete(shop.resolve("origins.tbl"));
        Files.createSymbolicLink(shop.resolve("origins.tbl"), folder.resolve("gone"));

        assertThatThrownBy(() -> rows(table(shop, "origins"))).hasMessageContaining("it does not exist");
        assertThat(rows(table(shop, "products"))).hasSize(12);
    }

    @Test
    void filesThatDifferOnlyInCaseAreNotGuessedBetween() throws IOException {
        Path shop = TestDatabases.copy("demo/shop", folder);
        assumeTrue(Files.notExists(shop.resolve("ORIGINS.TBL")));
        Files.copy(shop.resolve("products.tbl"), shop.resolve("ORIGINS.TBL"));
        assertReadsLikeTheShop(shop);

        Files.move(shop.resolve("origins.tbl"), shop.resolve("Origins.tbl"));
        assertThatThrownBy(() -> rows(table(shop, "origins"))).hasMessageContaining("only in letter case");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void findsAFileThatWasNamedUnderAnEightBitLocale() throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder, GdbmStyle.PERIOD_PC, 2, ISO_8859_1)) {
            database.table("STÄDTE 1", "name text").row("Köln");
            database.table("stödte 1", "name text");
        }
        Files.move(folder.resolve("st+dte+1.tbl"), Path.of(URI.create(folder.toUri() + "st%E4dte+1.tbl")));
        FormatSchema schema = snapshot(folder, LATIN_1);

        assertThat(column(table(schema, "STÄDTE 1"), 0)).containsExactly("Köln");
        assertThat(rows(table(schema, "stödte 1"))).isEmpty();
    }

    @Test
    void aTableNameCannotLeaveTheFolder() throws IOException {
        Path inner = folder.resolve("inner");
        Files.copy(SHOP.resolve("origins.tbl"), folder.resolve("secret.tbl"));
        List<String> names = List.of("../secret", folder.resolve("secret").toString());
        try (Sqlite1Writer database = new Sqlite1Writer(inner)) {
            names.forEach(name -> database.table(name, "code text", "country text"));
        }

        assertThat(names)
                .allSatisfy(name -> assertThat(rows(table(inner, name))).isEmpty());
    }

    @Test
    void repeatedAndEmptyNamesAreMadeDistinct() {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("", "a int", "a int", "\"\" int", "A_2 int", "A int", "a int")
                    .row(1, 2, 3, 4, 5, 6);
        }
        FormatTable table = table(folder, "table_2");

        assertThat(Scans.columnNames(table)).containsExactly("a", "a_3", "column_3", "A_2", "A", "a_4");
        assertThat(rows(table)).containsExactly(List.of(1L, 2L, 3L, 4L, 5L, 6L));
    }

    @Test
    void tablesThatShareAFileShowEachOthersRowsAsInTheEngine() {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("a b", "x text", "y text").row("first", "second");
            database.table("a+b", "x text");
        }

        assertThat(column(table(folder, "a+b"), 0)).containsExactly("first");
    }

    @Test
    void textInAnotherCharsetNamesTheOptionAndHidesNothingElse() {
        try (Sqlite1Writer database = new Sqlite1Writer(folder, GdbmStyle.PERIOD_PC, 2, ISO_8859_1)) {
            database.table("cities", "id int", "name text").row(1, "Köln");
            database.table("Städte", "id int").row(1);
        }
        FormatSchema schema = snapshot(folder, Map.of());

        assertThat(tableNames(schema)).containsExactly("cities", "St\uFFFDdte");
        assertThat(column(table(schema, "cities"), 0)).containsExactly(1L);
        assertThatThrownBy(() -> column(table(schema, "cities"), 1))
                .hasMessageContainingAll("Column name of table cities", "charset=ISO-8859-1");
        assertThatThrownBy(() -> rows(table(schema, "St\uFFFDdte"))).hasMessageContaining("option charset");
    }

    @Test
    void aLoneGdbmFileIsOneTableOfBytes() {
        Path file = folder.resolve("aliases.db");
        try (GdbmWriter writer = new GdbmWriter(file, GdbmStyle.PERIOD_PC)) {
            writer.put("root".getBytes(UTF_8), new byte[] {0, -1}).put(new byte[0], new byte[0]);
        }
        FormatTable table = table(file, "aliases");

        assertThat(Scans.columnNames(table)).containsExactly("key", "value");
        assertThat(column(table, 0)).containsExactly("root".getBytes(UTF_8), new byte[0]);
        assertThat(column(table, 1)).containsExactly(new byte[] {0, -1}, new byte[0]);
    }

    @Test
    void otherFormatsAreLeftAloneAndLaterSqlitesAreNamed() throws IOException {
        Path two = Files.writeString(folder.resolve("2.db"), "** This file contains an SQLite 2.1 database **\0");
        Path three = Files.writeString(folder.resolve("3.db"), "SQLite format 3\0 and so on");
        Path text = Files.writeString(folder.resolve("lineitem.tbl"), "1|2|3");

        assertThat(List.of(folder, two, three, text))
                .allSatisfy(path ->
                        assertThat(factory.open(path, Scans.context(Map.of()))).isEmpty());
        assertThat(factory.identifyLookAlike(two).orElseThrow().description()).contains("SQLite 2");
        assertThat(factory.identifyLookAlike(three).orElseThrow().description()).contains("SQLite 3");
        assertThat(factory.identifyLookAlike(text)).isEmpty();
    }

    @Test
    void theEnginesLeftoversBelongToTheDatabase() {
        Database database = Scans.open(SHOP);

        assertThat(Stream.of("T.TBL", "#t.tbl#", "_temp_table_x.tbl", "sales.hyper"))
                .map(name -> database.owns(SHOP.resolve(name)))
                .containsExactly(true, true, true, false);
    }

    @Test
    void aBadOptionFailsAtOnce() {
        assertThatThrownBy(() -> Scans.open(SHOP, Map.of("types", "native")))
                .hasMessage("Option types cannot be 'native': use auto or text");
    }

    private static void assertReadsLikeTheShop(Path path) {
        FormatSchema schema = snapshot(path, Map.of());
        assertThat(tableNames(schema)).containsExactly("origins", "products");
        for (FormatTable table : schema.formatTables()) {
            assertThat(rows(table)).isNotEmpty().isEqualTo(rows(table(SHOP, table.name())));
        }
    }

    private static List<Path> files(Path database) throws IOException {
        try (Stream<Path> files = Files.list(database)) {
            return files.toList();
        }
    }
}
