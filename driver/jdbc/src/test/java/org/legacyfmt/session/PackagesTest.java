package org.legacyfmt.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.jdbc.SqlAssertions.assertFails;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.packages.SamplePackage;

/** Packages through JDBC, where the packages module meets the adapters that read its members. */
class PackagesTest {
    private static final String COLUMNS = """
            SELECT table_catalog, table_name, string_agg(column_name, ',' ORDER BY ordinal_position)
            FROM information_schema.columns WHERE table_schema = 'Extract' GROUP BY 1, 2""";
    private static final List<String> STORED_NAMES = List.of(
            "federated_0a1b2c|Orders_65392DDA|order_id,region,amt",
            "federated_0a1b2c|people!csv_176006A3|region,mgr",
            "TEMP_0x9y8z|Extract|bean");

    @TempDir
    private Path folder;

    @TempDir
    private Path temporary;

    private Path book;

    @BeforeEach
    void writeSample() {
        book = SamplePackage.write(folder.resolve("book.twbx"));
    }

    @Test
    void namesAreThoseThatTheAuthorSaw() throws SQLException {
        assertThat(query(COLUMNS))
                .containsExactlyInAnyOrder(
                        "Café Sales|Orders|Order [Id],Region,Amount",
                        "Café Sales|People|region (People),Manager",
                        "Beans|Beans|Variety");
        assertThat(query("SELECT Amount, Manager FROM Orders JOIN People ON Region = \"region (People)\""))
                .containsExactly("10|Ada");
        assertThat(query(COLUMNS, "names=stored")).containsExactlyInAnyOrderElementsOf(STORED_NAMES);
    }

    @Test
    void remarksGiveTheCommentAndTheOtherName() throws SQLException {
        String ofColumn = "SELECT remarks FROM information_schema.columns WHERE column_name IN ('Amount', 'amt')";
        assertThat(query(ofColumn)).containsExactly("Net of tax; stored as amt");
        assertThat(query(ofColumn, "names=stored")).containsExactly("Net of tax; shown as Amount");
        assertThat(query("SELECT remarks FROM information_schema.tables WHERE table_name = 'People'"))
                .containsExactly("stored as people!csv_176006A3");
    }

    @Test
    void equalCaptionsAreNumbered() throws SQLException {
        SamplePackage.with(SamplePackage.workbook()
                        .replaceAll("caption='(People|Amount|Region|Beans|Café Sales)'", "caption='Orders'"))
                .write(book);

        assertThat(query(COLUMNS))
                .containsExactlyInAnyOrder(
                        "Orders|Orders|Order [Id],Orders,Orders_2",
                        "Orders|Orders_2|region (People),Manager",
                        "Orders_2|Orders|Variety");
    }

    @Test
    void viewsListWhatTheWorkbookSays() throws SQLException {
        assertThat(query("""
                        SELECT catalog_name, source_name, member_name, connection_type, connection_target, custom_sql,
                            last_refresh, extract_filters, source_filters FROM information_schema.sources"""))
                .containsExactly(
                        "Café Sales|Café Sales|" + SamplePackage.SALES
                                + "|postgres|db.example.com/shop|SELECT * FROM orders"
                                + "|2024-01-07 14:26:02|[Amount] >= 10|([Region] = \"N\" OR [Region] = \"S\")",
                        "Beans|Beans|" + SamplePackage.BEANS + "|textscan|D:\\Downloads/beans.csv|null"
                                + "|2019-10-27 15:01:51.513|at most 500 records|null",
                        "null|Targets|Data/Plans/targets.csv|textscan|Data/Plans/targets.csv|null|null|null|null",
                        "null|Stock|null|snowflake|warehouse.example.com/STOCK|null|null|null|null");
        assertThat(query("SELECT * FROM information_schema.relationships"))
                .containsExactly("Café Sales|" + book + "|Café Sales|Orders|People|[Region] <= [region (People)]");
        assertThat(
                        query(
                                "SELECT field_name, kind, formula, is_hidden, remarks FROM information_schema.calculated_fields"))
                .containsExactly(
                        "Tax|calculation|[Amount] * [Parameters].[Tax Rate] // not [amt]|false|null",
                        "Label|calculation|\"[amt]\" + STR([Tax]) + STR([Order [Id]]])|true|null",
                        "Zone|group|CASE [Region] WHEN \"N\" THEN \"Cold\" ELSE \"Other\" END|false|null",
                        "Amount (bin)|bin|[Amount] in bins of 5|false|null",
                        "Large|set|all [Region] where SUM([Amount]) > 20|false|null",
                        "Tax Rate|parameter|0.2|false|from 0.0 up to 0.5");
        assertThat(query("SELECT field_name, stored_value, shown_value FROM information_schema.value_aliases"))
                .containsExactly("Region|N|North", "Region|null|Unknown");
        try (Connection connection = connect(book)) {
            assertThat(rows(connection.getMetaData().getImportedKeys(null, null, "Orders")))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<workbook><datasources>",
                "<html/>",
                "<?xml version='1.0' encoding='none'?><workbook/>",
                "<!DOCTYPE workbook [<!ENTITY name SYSTEM 'name.txt'>]><workbook>&name;</workbook>"
            })
    void brokenXmlLeavesTheStoredNamesAndAWarning(String xml) throws SQLException {
        SamplePackage.with(xml).write(book);

        try (Connection connection = connect(book)) {
            assertThat((Throwable) connection.getWarnings()).hasMessageContainingAll("roastery.twb", "stored names");
            assertThat(rows(connection, COLUMNS)).containsExactlyInAnyOrderElementsOf(STORED_NAMES);
        }
    }

    @Test
    void aNameInTheXmlIsNeverOpenedAsAPath() throws Exception {
        Path outside = Files.write(temporary.resolve("outside.hyper"), SamplePackage.beans());
        new PackageWriter().add("a.tds", source("Outside", outside.toString())).write(book);

        assertFails("08001", () -> connect(book)).hasMessageContainingAll("holds no extract", outside + ", outside it");
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, NFC, /, ''",
        "UTF-8, NFD, /, Café/",
        "IBM437, NFC, \\, ''",
        "IBM850, NFC, /, ''",
        "windows-1252, NFC, /, ''"
    })
    void zipNamesAreAsTableauMacOsAndWindowsWriteThem(
            String charset, Normalizer.Form form, String separator, String top) throws SQLException {
        String member = "Data/Ørsted é.hyper".replace("Ø", charset.equals("IBM437") ? "Ö" : "Ø");
        new PackageWriter()
                .unmarkedNames(Charset.forName(charset))
                .add(Normalizer.normalize(top + "a.tds", form), source("Wind", member))
                .add(Normalizer.normalize(top + member.replace("/", separator), form), SamplePackage.beans())
                .add("__MACOSX/._a.tds", "a resource fork")
                .add("__MACOSX/Data/._x.hyper", "a resource fork")
                .write(book);

        assertThat(query("SELECT * FROM Wind.Wind")).containsExactly("Bourbon");
        assertThat(query("SELECT * FROM information_schema.unread")).isEmpty();
    }

    @Test
    void anUnmarkedNameAlsoGoesByTheSpellingOfZipPrograms() throws SQLException {
        new PackageWriter()
                .unmarkedNames(UTF_8)
                .add("a – b.hyper", SamplePackage.beans())
                .write(book);

        assertThat(query(COLUMNS, "names=stored")).containsExactly("a – b|Extract|bean");
        assertThat(query("SELECT * FROM \"a ΓÇô b\".\"Extract\"", "names=stored"))
                .containsExactly("Bourbon");
    }

    @Test
    void everyNameCanBeWrittenInSql() throws SQLException {
        String caption = "a \"long\". caption ".repeat(20);
        String quoted = '"' + caption.replace("\"", "\"\"") + '"';
        new PackageWriter()
                .add("a.tds", source(caption, "a.hyper"))
                .add("a.hyper", SamplePackage.beans())
                .add("b\0.hyper", SamplePackage.beans())
                .write(book);

        assertThat(query("SELECT * FROM " + quoted + "." + quoted + ", \"b\uFFFD\".\"Extract\""))
                .containsExactly("Bourbon|Bourbon");
    }

    @Test
    void aMemberOfAnUnknownMethodHidesNoOther() throws SQLException {
        PackageWriter writer = new PackageWriter();
        for (int method : List.of(PackageWriter.STORED, PackageWriter.DEFLATE64, 14)) {
            writer.method(method).add("m" + method + ".hyper", SamplePackage.beans());
        }
        writer.write(book);

        assertThat(query("SELECT * FROM m0.\"Extract\", m9.\"Extract\" other")).containsExactly("Bourbon|Bourbon");
        assertFails("0A000", () -> query("SELECT * FROM m14.\"Extract\"")).hasMessageContaining("method 14");
        assertThat(query("SELECT part_name FROM information_schema.unread")).containsExactly("m14.hyper");
    }

    @Test
    void aSourceMayConnectStraightToSeveralExtracts() throws SQLException {
        new PackageWriter()
                .add("a.tds", """
                        <datasource caption='Logs'><connection class='federated'>
                          <named-connections>
                            <named-connection name='x'><connection class='hyper' dbname='Data/x.hyper'/></named-connection>
                            <named-connection name='y'><connection class='hyper' dbname='Data/y.hyper'/></named-connection>
                          </named-connections>
                          <relation type='join'>
                            <relation connection='x' name='Extract' table='[Extract].[Extract]'/>
                            <relation connection='y' name='Extract1' table='[Extract].[Extract]'/>
                          </relation>
                          <cols>
                            <map key='[first]' value='[Extract].[bean]'/><map key='[second]' value='[Extract1].[bean]'/>
                          </cols>
                        </connection></datasource>""")
                .add("Data/x.hyper", SamplePackage.beans())
                .add("Data/y.hyper", SamplePackage.beans())
                .add("Data/unclaimed.hyper", SamplePackage.beans())
                .write(book);

        assertThat(query(COLUMNS))
                .containsExactlyInAnyOrder("Logs (x)|Logs|first", "Logs (y)|Logs|second", "unclaimed|Extract|bean");
    }

    @Test
    void aFlowNamesItsInputs() throws SQLException {
        new PackageWriter()
                .add("flow", """
                        {"nodes": {"n": {"name": "Green Beans", "connectionId": "c1"}},
                         "connections": {"c1": {"name": "b.hyper", "isPackaged": true,
                            "connectionAttributes": {"class": "hyper", "dbname": "b.hyper"}}}}""")
                .add("displaySettings", "{}")
                .add("Data/c1/b.hyper", SamplePackage.beans())
                .write(book);

        assertThat(query(COLUMNS)).containsExactly("Green Beans|Green Beans|bean");
        assertThat(query("SELECT * FROM information_schema.unread")).isEmpty();
    }

    @Test
    void aFolderNamesEachPackageAndUnpacksOnlyWhatIsUsed() throws Exception {
        SamplePackage.write(folder.resolve("copy.twbx"));
        try (Connection connection = connect(folder, "tempDirectory=" + temporary)) {
            assertThat(rows(connection.getMetaData().getCatalogs()))
                    .containsExactly("book - Beans", "book - Café Sales", "copy - Beans", "copy - Café Sales");
            assertThat((Throwable) connection.getWarnings()).hasMessageContaining("targets.csv");
            assertThat(rows(connection, "SELECT count(*) FROM information_schema.sources"))
                    .containsExactly("8");
            assertThat(connection.getMetaData().getDatabaseProductName()).isEqualTo("Tableau Hyper");
            assertThat(unpacked()).isEmpty();

            assertThat(rows(connection, "SELECT * FROM \"copy - Beans\".\"Extract\".Beans"))
                    .containsExactly("Bourbon");
            assertThat(unpacked()).hasSize(1);
        }
    }

    @Test
    void otherDataIsNamedAsUnread() throws SQLException {
        Path live = new PackageWriter()
                .add("a.tds", "<datasource><connection class='oracle' server='db.example.com'/></datasource>")
                .write(folder.resolve("live.tdsx"));

        try (Connection connection = connect(folder)) {
            assertThat(rows(connection, "SELECT path, part_name, reason FROM information_schema.unread"))
                    .containsExactly(
                            book + "|Data/Plans/targets.csv|it is a CSV file",
                            live + "|null|it is a Tableau package that holds no extract;"
                                    + " it has a live connection to oracle (db.example.com)");
        }
    }

    @Test
    void aRefusalSaysWhereTheDataIs() throws IOException {
        new PackageWriter()
                .add("roastery.twb", SamplePackage.workbook())
                .add(SamplePackage.TARGETS, SamplePackage.TARGETS_TEXT)
                .write(book);
        Path bare = TestDatabases.path("packages/roastery.twb");

        assertFails("08001", () -> connect(book))
                .hasMessageContainingAll("its data is in Data/Plans/targets.csv", "export", "snowflake");
        assertFails("08001", () -> connect(folder)).hasMessageContainingAll("book.twbx", "targets.csv");
        assertFails("08001", () -> connect(bare)).hasMessageContainingAll("workbook, which holds no data", "snowflake");

        Files.write(book, Arrays.copyOf(Files.readAllBytes(book), 100));
        assertFails("08001", () -> connect(book)).hasMessageContaining("not a sound zip file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../out.hyper", "/out.hyper", "..\\..\\out.hyper", "a\0b/out.hyper"})
    void aMembersNameChoosesNoPlace(String name) throws Exception {
        new PackageWriter().add(name, SamplePackage.beans()).write(book);

        try (Connection connection = connect(book, "tempDirectory=" + temporary)) {
            assertThat(rows(connection, "SELECT * FROM \"out\".\"Extract\"")).containsExactly("Bourbon");
            assertThat(unpacked()).singleElement().asString().doesNotContain("out.hyper");
        }
    }

    @Test
    void aPackageThatIsSavedAgainIsUnpackedAgain() throws Exception {
        byte[] changed = SamplePackage.extract(
                writer -> writer.table("Extract", "bean text").row("Typica"));
        try (Connection connection = connect(book, "tempDirectory=" + temporary)) {
            connection.setCatalog("Beans");
            assertThat(rows(connection, "SELECT * FROM Beans")).containsExactly("Bourbon");

            new PackageWriter()
                    .add("a.tds", source("Beans", "new.hyper"))
                    .add("new.hyper", changed)
                    .write(book);
            assertThat(rows(connection, "SELECT * FROM Beans")).containsExactly("Typica");
            assertThat(unpacked()).hasSize(1);

            Files.delete(unpacked().get(0));
            assertThat(rows(connection, "SELECT * FROM Beans")).containsExactly("Typica");

            new PackageWriter().add("other.hyper", changed).write(book);
            assertFails("40001", () -> rows(connection, "SELECT * FROM Beans")).hasMessageContaining("no longer holds");
            assertThat(rows(connection, "SELECT part_name FROM information_schema.unread"))
                    .contains("other.hyper");
        }
    }

    @Test
    void faultsNameThePackageAndTheMemberRatherThanTheCopy() throws Exception {
        new PackageWriter()
                .add("Data/a.hyper", Arrays.copyOf(SamplePackage.beans(), 8200))
                .write(book);

        try (Connection connection = connect(book, "tempDirectory=" + temporary)) {
            assertFails("XX001", () -> rows(connection, "SELECT * FROM \"Extract\""))
                    .hasMessageContainingAll("book.twbx", "member Data/a.hyper", "truncated");
            assertThat(unpacked()).isEmpty();
        }
    }

    private static String source(String caption, String file) {
        return "<datasource caption='%s'><extract><connection class='hyper' dbname='%s'/></extract></datasource>"
                .formatted(caption, file);
    }

    private List<String> query(String sql, String... options) throws SQLException {
        try (Connection connection = connect(book, options)) {
            return rows(connection, sql);
        }
    }

    /** The copies of extracts, without any lock file. */
    private List<Path> unpacked() throws IOException {
        try (Stream<Path> files = Files.walk(temporary)) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toFile().length() > 1000)
                    .toList();
        }
    }
}
