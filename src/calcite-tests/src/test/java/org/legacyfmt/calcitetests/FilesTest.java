package org.legacyfmt.calcitetests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.calcite.FormatSchemaFactory;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.hyper.HyperSchemaFactory;
import org.legacyfmt.q.QSchemaFactory;
import org.legacyfmt.sqlite1.Sqlite1SchemaFactory;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.packages.SamplePackage;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class FilesTest {
    @TempDir
    Path folder;

    @Test
    void aFilterOnThePartitionOpensNoOther() throws Exception {
        QWriter database = new QWriter(folder.resolve("q"));
        for (int day = 1; day <= 3; day++) {
            database.partition("2024.01.0" + day, "t", "n int").row(day).close();
        }
        Files.write(folder.resolve("q/2024.01.02/t/n"), new byte[3]);

        try (Connection connection = Models.connect(folder, QSchemaFactory.class, Map.of("path", "q"))) {
            assertThat(rows(connection, "SELECT n FROM t WHERE \"date\" IN (DATE '2024-01-01', DATE '2024-01-03')"))
                    .containsExactly("1", "3");
            assertThatThrownBy(() -> rows(connection, "SELECT n FROM t")).hasMessageContaining("2024.01.02");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "org.legacyfmt.sqlite1.Sqlite1SchemaFactory, shop, products",
        "org.legacyfmt.q.QSchemaFactory, market, trade",
        "org.legacyfmt.hyper.HyperSchemaFactory, sales.hyper, orders"
    })
    void aReadOnlyCopyGivesTheSameRowsAndStaysAsItWas(
            Class<? extends FormatSchemaFactory> factory, String name, String table) throws Exception {
        Path copy = TestDatabases.copy("demo", folder);
        List<FileStamp> before;
        try (Stream<Path> files = Files.walk(copy)) {
            List<Path> paths = files.toList();
            paths.forEach(path -> path.toFile().setReadOnly());
            before = paths.stream().map(FileStamp::of).toList();
        }

        try (Connection clean = Models.connect(
                        folder,
                        factory,
                        Map.of("path", TestDatabases.path("demo").resolve(name).toString()));
                Connection readOnly = Models.connect(folder, factory, Map.of("path", copy.resolve(name) + "/"))) {
            assertThat(rows(readOnly, "SELECT * FROM " + table))
                    .isNotEmpty()
                    .isEqualTo(rows(clean, "SELECT * FROM " + table));
        }
        assertThat(before).allMatch(FileStamp::isCurrent);
    }

    @Test
    void logsAreTablesAndInARootASubSchema() throws Exception {
        Path logs = TestDatabases.copy("q/logs", folder);
        Map<String, String> operand = Map.of("path", logs.toString());
        String ken = " WHERE sym = 'KEN' AND \"date\" = DATE '2024-01-03'";
        try (Connection connection = Models.connect(folder, QSchemaFactory.class, operand)) {
            assertThat(rows(connection, "SELECT price FROM trade" + ken)).containsExactly("53.25");
        }

        new QWriter(logs).splayed("trade", "price float").row(1.5).close();

        try (Connection connection = Models.connect(folder, QSchemaFactory.class, operand)) {
            assertThat(rows(connection, "SELECT price FROM trade")).containsExactly("1.5");
            assertThat(rows(connection, "SELECT price FROM db.logs_logs.trade" + ken))
                    .containsExactly("53.25");
        }
    }

    @Test
    void aLinkIsFollowedWhereTheModelShowsHiddenColumns() throws Exception {
        QWriter database = new QWriter(folder.resolve("q"));
        database.splayed("customer", "name string").row("Ada").row("Bo").close();
        database.partition("2024.01.02/9", "sale", "buyer link to customer")
                .row(1)
                .close();
        Files.write(folder.resolve("q/answer"), new byte[] {-1, 1, -5, 42, 0});

        try (Connection connection = Models.connect(folder, QSchemaFactory.class, Map.of("path", "q"))) {
            assertThat(rows(connection, "SELECT * FROM sale")).containsExactly("2024-01-02|9|1");
            assertThat(rows(connection, "SELECT * FROM answer")).containsExactly("42");
        }
        try (Connection connection =
                Models.connect(folder, QSchemaFactory.class, Map.of("path", "q", "hiddenColumns", "show"))) {
            assertThat(rows(connection, "SELECT name FROM sale JOIN customer c ON buyer = c.rowid"))
                    .containsExactly("Bo");
        }
    }

    @Test
    void eachScanSeesTheFilesAsTheyAreThen() throws Exception {
        QWriter database = new QWriter(folder.resolve("q"));
        database.partition("2024.01.01", "t", "n int").row(1).close();

        try (Connection connection = Models.connect(folder, QSchemaFactory.class, Map.of("path", "q"));
                PreparedStatement sum = connection.prepareStatement("SELECT sum(n) FROM t")) {
            assertThat(rows(sum.executeQuery())).containsExactly("1");

            database.partition("2024.01.02", "t", "n int").row(2).close();
            database.splayed("added", "n int").row(7).close();

            assertThat(rows(sum.executeQuery())).containsExactly("3");
            assertThat(rows(connection, "SELECT n FROM added")).containsExactly("7");
        }
    }

    @Test
    void aStatementPreparedForOtherColumnsFails() throws Exception {
        writeSqlite("a int", "b int");

        try (Connection connection = Models.connect(folder, Sqlite1SchemaFactory.class, Map.of("path", "db"));
                PreparedStatement a = connection.prepareStatement("SELECT a FROM t");
                PreparedStatement all = connection.prepareStatement("SELECT * FROM t")) {
            writeSqlite("b int", "a int");

            assertThatThrownBy(() -> rows(a.executeQuery())).hasMessageContaining("prepare the statement again");
            assertThatThrownBy(() -> rows(all.executeQuery())).hasMessageContaining("prepare the statement again");
            assertThat(rows(connection, "SELECT a FROM t")).containsExactly("2");
        }
    }

    @Test
    void anUnreadableTableHidesNoOther() throws Exception {
        String path = TestDatabases.path("sqlite1/damaged").toString();

        try (Connection connection = Models.connect(folder, Sqlite1SchemaFactory.class, Map.of("path", path))) {
            assertThat(rows(connection.getMetaData().getTables(null, "db", null, new String[] {"TABLE"})))
                    .hasSize(4);
            assertThat(rows(connection.getMetaData().getColumns(null, "db", null, "id")))
                    .singleElement()
                    .asString()
                    .contains("|good|");
            assertThat(rows(connection, "SELECT count(*) FROM good")).containsExactly("100");
            for (String columns : List.of("*", "id", "count(*)")) {
                assertThatThrownBy(() -> rows(connection, "SELECT " + columns + " FROM zero_length"))
                        .hasMessageContaining("zero_length.tbl is damaged: the file is empty");
            }
        }
    }

    @Test
    void hyperSchemasAndAPackagesExtractsAreSubSchemas() throws Exception {
        Path hyper = folder.resolve("db.hyper");
        try (HyperWriter database = new HyperWriter(hyper)) {
            database.schema("first").table("t", "n int").row(1);
            database.schema("second").table("t", "n int").row(2);
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("book.twbx")))) {
            for (String member : List.of("Data/east.hyper", "Other/east.hyper")) {
                zip.putNextEntry(new ZipEntry(member));
                Files.copy(hyper, zip);
            }
        }

        try (Connection file = Models.connect(folder, HyperSchemaFactory.class, Map.of("path", "db.hyper"));
                Connection book = Models.connect(folder, HyperSchemaFactory.class, Map.of("path", "book.twbx"))) {
            assertThat(rows(file, "SELECT * FROM t, db.\"first\".t u, db.\"second\".t v"))
                    .containsExactly("1|1|2");
            assertThat(rows(book, "SELECT * FROM db.east.t, db.east_2.\"second\".t u"))
                    .containsExactly("1|2");
        }
    }

    @Test
    void aPackageShowsItsAuthorsNamesUnlessAskedForTheStoredOnes() throws Exception {
        SamplePackage.write(folder.resolve("book.twbx"));

        try (Connection shown = Models.connect(folder, HyperSchemaFactory.class, Map.of("path", "book.twbx"));
                Connection stored = Models.connect(
                        folder, HyperSchemaFactory.class, Map.of("path", "book.twbx", "names", "stored"))) {
            assertThat(rows(shown, "SELECT Variety FROM db.Beans.Beans")).containsExactly("Bourbon");
            assertThat(rows(stored, "SELECT bean FROM db.TEMP_0x9y8z.\"Extract\".\"Extract\""))
                    .containsExactly("Bourbon");
        }
    }

    @Test
    void otherOperandsAreOptions() throws Exception {
        try (Sqlite1Writer database = new Sqlite1Writer(folder.resolve("db"), GdbmStyle.PERIOD_PC, 2, ISO_8859_1)) {
            database.table("t", "city text", "price real").row("Köln", "1.50");
        }

        try (Connection connection = Models.connect(
                folder, Sqlite1SchemaFactory.class, Map.of("path", "db", "charset", "ISO-8859-1", "types", "text"))) {
            assertThat(rows(connection, "SELECT * FROM t")).containsExactly("Köln|1.50");
        }
    }

    @Test
    void aBadModelSaysWhatIsWrong() {
        writeSqlite("a int", "b int");

        assertRefused(Map.of(), "needs the operand path");
        assertRefused(Map.of("path", "absent"), "absent: it does not exist");
        assertRefused(Map.of("path", "model.json"), "not in the format SQLite 1.0");
        assertRefused(Map.of("path", "db", "conversion", "round"), "use exact or truncate or text");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aScanThatIsCutShortLeavesNothingOpen() throws Exception {
        Path market = TestDatabases.copy("demo/market", folder).toRealPath();

        try (Connection connection = Models.connect(folder, QSchemaFactory.class, Map.of("path", "market"))) {
            assertThat(rows(connection, "SELECT price FROM trade WHERE price > 0 LIMIT 1"))
                    .hasSize(1);
            assertThat(rows(connection, "SELECT * FROM trade LIMIT 1")).hasSize(1);

            assertThat(Leftovers.openFiles(market)).isEmpty();
        }
    }

    private void assertRefused(Map<String, String> operand, String cause) {
        assertThatThrownBy(() -> Models.connect(folder, Sqlite1SchemaFactory.class, operand))
                .hasStackTraceContaining(cause);
    }

    private void writeSqlite(String... columns) {
        try (Sqlite1Writer database = new Sqlite1Writer(folder.resolve("db"))) {
            database.table("t", columns).row(1, 2);
        }
    }
}
