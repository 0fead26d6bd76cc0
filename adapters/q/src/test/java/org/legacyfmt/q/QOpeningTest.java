package org.legacyfmt.q;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/** What opens, and the odd states in which real folders come. */
class QOpeningTest {
    @TempDir
    Path folder;

    private Path root;

    @BeforeEach
    void copyDatabase() {
        root = TestDatabases.copy("q/three-days", folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "sym", "2024.01.02/.."})
    void theRootOpensByAnyOfItsPaths(String path) {
        Database database = Scans.open(root.resolve(path));

        assertThat(database.name()).isEqualTo("three-days");
        assertThat(Scans.tableNames(database)).containsExactly("origin", "trade");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024.01.03", "2024.01.03/trade", "2024.01.03/trade/.d", "2024.01.03/trade/sym"})
    void onePartitionOpensWithTheRootsSymbols(String path) {
        assertThat(Scans.column(Scans.table(root.resolve(path), "trade"), 1)).containsExactly("BRA", "BRA", "KEN");
    }

    @Test
    void aFlatTableOpensAlone() {
        Database database = Scans.open(root.resolve("origin"));

        assertThat(Scans.tableNames(database)).containsExactly("origin");
        assertThat(Scans.rows(Scans.table(database, "origin")))
                .containsExactly(row("BRA", "Brazil"), row("KEN", "Kenya"));
    }

    @Test
    void aDomainMayLieInTheTablesOwnFolder() throws IOException {
        Path other = folder.resolve("other");
        new QWriter(other).splayed("t", "code symbol").row("a").close();
        Files.move(other.resolve("sym"), other.resolve("t/sym"));

        assertThat(Scans.column(Scans.table(other, "t"), 0)).containsExactly("a");
    }

    @Test
    void linksAreFollowed() throws IOException {
        List<List<Object>> clean = Scans.rows(Scans.table(root, "trade"));
        Files.createSymbolicLink(
                root.resolve("2024.01.03"), Files.move(root.resolve("2024.01.03"), folder.resolve("elsewhere")));
        Path toTable = Files.createSymbolicLink(folder.resolve("trade"), root.resolve("2024.01.02/trade"));

        assertThat(Scans.rows(Scans.table(Files.createSymbolicLink(folder.resolve("link"), root), "trade")))
                .isEqualTo(clean);
        assertThat(Scans.column(Scans.table(toTable, "trade"), 1)).containsExactly("BRA", "BRA", "KEN");
    }

    @Test
    void litterChangesNothing() throws IOException {
        List<List<Object>> clean = Scans.rows(Scans.table(root, "trade"));
        for (String name : List.of(
                ".DS_Store",
                "._origin",
                "init.q",
                "html/index.html",
                "2024.01.02/notes.txt",
                "2024.01.02/trade/._price",
                "2024.01.02/trade/unlisted",
                "2024.01.09",
                "7/readme")) {
            Folders.write(root.resolve(name), "litter".getBytes(UTF_8));
        }
        Files.copy(root.resolve("origin"), root.resolve("origin$"));
        Folders.write(root.resolve("log"), Folders.hex("ff01 0000 00000000"));
        Folders.write(root.resolve("empty"), new byte[0]);
        Files.writeString(root.resolve("sym"), "\n", StandardOpenOption.APPEND);

        assertThat(Scans.tableNames(Scans.open(root))).containsExactly("origin", "trade");
        assertThat(Scans.rows(Scans.table(root, "trade"))).isEqualTo(clean);
    }

    @Test
    void otherPathsAreNotClaimed() {
        Folders.write(folder.resolve("photos/2024/a.jpg"), new byte[20]);
        Folders.write(folder.resolve("photos/2024.01/b.jpg"), new byte[20]);
        QSchemaFactory factory = new QSchemaFactory();

        for (String path : List.of("", "photos", "photos/2024/a.jpg")) {
            assertThat(factory.open(folder.resolve(path), Scans.context(Map.of())))
                    .isEmpty();
        }
        assertThat(factory.identifyLookAlike(folder.resolve("photos/2024/a.jpg")))
                .isEmpty();
    }

    @Test
    void aCopyThatLostItsHiddenFilesIsToldSo(@TempDir Path copy) throws IOException {
        new QWriter(copy).partition("2024.01.02", "t", "s symbol").row("a").close();
        Files.delete(copy.resolve("2024.01.02/t/.d"));
        QSchemaFactory factory = new QSchemaFactory();

        assertThat(factory.open(copy, Scans.context(Map.of()))).isEmpty();
        assertThat(factory.identifyLookAlike(copy).orElseThrow().description()).contains("hidden .d files");
        assertThat(factory.identifyLookAlike(folder)).isEmpty();
    }

    @Test
    void aRootOwnsItsOwnFilesAndNoOthers() {
        new QWriter(root.resolve("archive")).flat("t", "n long").close();
        Folders.write(root.resolve("sales.hyper"), new byte[20]);
        Database database = Scans.open(root);

        assertThat(Stream.of("sym", "origin", "2024.01.02", "archive", "sales.hyper")
                        .filter(name -> database.owns(root.resolve(name))))
                .containsExactly("sym", "origin", "2024.01.02");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a$\nb\n",
                "a$\r\nb\r\n",
                "a$\rb",
                "\n\na$\n \nb\n\n",
                "\uFEFFa$\nb",
                " a$ \t\nb/  \n",
                "a$\nb\na$\n",
                "a$\nb\nlink\n./b\n"
            })
    void segmentsAreReadHoweverTheListWasSaved(String list) throws IOException {
        Path db = segmented(list);

        assertThat(Scans.rows(Scans.table(db.resolve("par.txt"), "t")))
                .containsExactly(row(1L, "b1"), row(2L, "a2"), row(2L, "b2"));
        assertThat(Scans.open(db).owns(db.resolve("b"))).isTrue();
        assertThat(Folders.unread(db)).containsExactly("3");
    }

    @Test
    void aSegmentInAnObjectStoreSaysHowToMapIt() throws IOException {
        Path db = segmented("s3://bucket/b\n");

        assertFault(() -> Scans.open(db), Fault.UNREADABLE, "object store", "segments=s3://bucket=");
        assertThat(Scans.column(Scans.table(Scans.open(db, Map.of("segments", "s3://bucket=" + db)), "t"), 1))
                .containsExactly("b1", "b2");
    }

    @ParameterizedTest
    @CsvSource({"b, '', 1", "b/1, sym, 0", "b/1/t, '', 0"})
    void theOptionSymNamesTheDomainsOfWhatIsOpenedAlone(String path, String named, int column) throws IOException {
        Path db = segmented("b\n");
        Database alone =
                Scans.open(db.resolve(path), Map.of("sym", db.resolve(named).toString()));

        assertThat(Scans.column(Scans.table(alone, "t"), column)).startsWith("b1");
        assertFault(
                () -> Scans.rows(Scans.table(db.resolve(path), "t")),
                Fault.UNREADABLE,
                "domain sym",
                "missing",
                "option sym");
        assertFault(() -> Scans.open(db, Map.of("sym", db.resolve("nowhere").toString())), Fault.BAD_OPTION, "sym");
    }

    @Test
    void anEmptyListOfSegmentsIsWarnedOfUnlessTheRootHasPartitions(@TempDir Path bare) {
        Folders.write(root.resolve("par.txt"), new byte[] {'\n'});
        Folders.write(bare.resolve("par.txt"), new byte[0]);

        assertThat(Scans.snapshot(Scans.open(root)).warnings()).isEmpty();
        assertThat(Scans.tableNames(Scans.open(root))).contains("trade");
        assertThat(Scans.snapshot(Scans.open(bare)).warnings())
                .singleElement()
                .asString()
                .contains("par.txt names no segment");
    }

    @Test
    void aMovedDatabaseIsRefusedUntilTheOptionSaysWhereItIs() throws IOException {
        Path db = segmented("D:\\old\\a$\n/old/bb\n");

        assertFault(() -> Scans.open(db), Fault.UNREADABLE, "D:\\old\\a$", "segments=");
        assertFault(() -> Scans.open(db, Map.of("segments", "D:/old=.,/old/b=b")), Fault.UNREADABLE, "/old/bb");
        assertFault(() -> Scans.open(db, Map.of("segments", "nonsense")), Fault.BAD_OPTION, "old=new");
        Database moved = Scans.open(db, Map.of("segments", "D:\\old\\=" + db + ", /old=/nowhere, /old/bb=b"));
        assertThat(Scans.column(Scans.table(moved, "t"), 1)).containsExactly("b1", "a2", "b2");
    }

    private Path segmented(String list) throws IOException {
        Path db = folder.resolve("segmented");
        QWriter writer = new QWriter(db);
        writer.partition("a$/2", "t", "s symbol").row("a2").close();
        writer.partition("b/2", "t", "s symbol").row("b2").close();
        writer.partition("b/1", "t", "s symbol").row("b1").close();
        writer.partition("3", "t", "s symbol").row("ignored").close();
        Files.createSymbolicLink(db.resolve("link"), db.resolve("b"));
        Files.writeString(db.resolve("par.txt"), list);
        return db;
    }
}
