package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class PartitionsTest {
    @TempDir
    Path root;

    private QWriter db;

    @BeforeEach
    void beginDatabase() {
        db = new QWriter(root);
    }

    @ParameterizedTest
    @CsvSource({
        "2024.01.31, 1999.12.01, date DATE, 1999-12-01 2024-01-31",
        "2024.02, 1999.12, month DATE, 1999-12-01 2024-02-01",
        "2024, 1999, year INTEGER, 1999 2024",
        "1000, 999, int BIGINT, 999 1000",
        "759492000000000000, 9, int BIGINT, 9 759492000000000000"
    })
    void folderNamesBecomeTheFirstColumn(String later, String earlier, String column, String values) {
        db.partition(later, "t", "n long").row(1).close();
        db.partition(earlier, "t", "n long").row(2).close();
        FormatTable table = Scans.table(root, "t");
        Column first = table.definition().columns().get(0);

        assertThat(first.name() + " " + first.type()).isEqualTo(column);
        assertThat(Scans.column(table, 0)).map(Object::toString).containsExactly(values.split(" "));
    }

    @Test
    void partitionsOfDifferentKindsAreRefused() {
        db.partition("2024.01.02", "t", "n long").close();
        db.partition("2024.01", "t", "n long").close();

        assertFault(() -> Scans.tableNames(Scans.open(root)), Fault.UNSUPPORTED, "mixes");
    }

    @Test
    void aFolderOfAnotherKindWithOtherTablesIsUnread() {
        db.partition("2024.01.02", "t", "n long").row(1).close();
        db.partition("2024.01.03", "t", "n long").row(2).close();
        db.partition("2024", "summary", "n long").row(3).close();

        assertThat(Scans.tableNames(Scans.open(root))).containsExactly("t");
        assertThat(Folders.unread(root)).containsExactly("2024");
    }

    @Test
    void columnsAreThoseOfAllPartitionsAndMatchByName() {
        db.partition("1", "t", "dropped long", "b long", "a long").row(0, 2, 1).close();
        db.partition("2", "other", "n long").row(0).close();
        db.partition("3", "t", "a long", "b long", "added boolean")
                .row(3, 4, true)
                .close();
        db.partition("4", "t", "a mixed", "b float", "added mixed").close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.visibleNames(table)).containsExactly("int", "a", "b", "added", "dropped");
        assertThat(Scans.rows(table)).containsExactly(row(1L, 1L, 2L, null, 0L), row(3L, 3L, 4L, true, null));
        assertThat(table.planScan(ScanRequest.of(List.of())).parts())
                .map(Part::rowCount)
                .containsExactly(1L, 1L, 0L);
        assertThat(table.definition().columns().get(3).nullable()).isTrue();
    }

    @Test
    void oneOddPartitionAmongManyIsFound() {
        for (int partition = 1; partition <= 100; partition++) {
            String[] columns =
                    partition == 17 ? new String[] {"n long", "once int"} : new String[] {"n int", "s string"};
            db.partition(Integer.toString(partition), "t", columns)
                    .row(partition == 17 ? 1L << 40 : 0, partition == 17 ? (Object) 5 : "x")
                    .close();
        }

        assertThat(Scans.rows(Scans.table(root, "t"))).hasSize(100).contains(row(17L, 1L << 40, null, 5L));
    }

    @Test
    void aRootTableThatAPartitionedOneHidesGetsANumber() {
        db.partition("1", "t", "n long").row(1).close();
        db.splayed("t", "hidden long").row(9).close();
        db.flat("t_2", "other long").row(8).close();

        assertThat(Scans.tableNames(Scans.open(root))).containsExactly("t", "t_2", "t_3");
        assertThat(Scans.rows(Scans.table(root, "t_3"))).containsExactly(row(9L));
        assertThat(Scans.table(root, "t_3").remarks()).isEqualTo("splayed table, stored as t");
    }

    @Test
    void aStoredColumnWithTheVirtualOnesNameIsRenamed() {
        db.partition("2024.01.02", "t", "date long", "date1 long").row(1, 2).close();
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.visibleNames(table)).containsExactly("date", "date2", "date1");
        assertThat(Scans.rows(table)).containsExactly(row(LocalDate.of(2024, 1, 2), 1L, 2L));
    }

    @ParameterizedTest
    @CsvSource({"2024.01.02, price", "2024.01.04, price", "2024.01.04, time", "2024.01.04, .d"})
    void aDamagedPartitionHarmsOnlyTheQueriesThatReadIt(String partition, String file) {
        Path copy = TestDatabases.copy("q/three-days", root);
        Folders.write(copy.resolve(partition).resolve("trade").resolve(file), new byte[3]);
        FormatTable table = Scans.table(copy, "trade");
        Map<Integer, ColumnFilter> oneDay = Map.of(0, ColumnFilter.anyOf(List.of(LocalDate.of(2024, 1, 3))));

        assertThat(Scans.rows(table, oneDay)).map(row -> row.get(3)).containsExactly(101.5, 102.5, 51.25);
        assertFault(() -> Scans.rows(table), Fault.DAMAGED, partition);
        assertThat(Scans.faults(table)).hasSize(1);
    }

    @Test
    void columnsWithoutTheirListAreDamageUnlessTheyAreTheNewest() throws IOException {
        for (String partition : List.of("1", "2", "3")) {
            db.partition(partition, "t", "n long").row(0).close();
        }
        Database database = Scans.open(root);
        assertThat(Scans.table(database, "t").warnings()).isEmpty();

        Files.delete(root.resolve("3/t/.d"));
        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly(1L, 2L);
        assertThat(Scans.table(database, "t").warnings())
                .singleElement()
                .asString()
                .contains(root.resolve("3/t") + " is left out");

        Files.delete(root.resolve("1/t/.d"));
        assertFault(() -> Scans.rows(Scans.table(root, "t")), Fault.DAMAGED, "no .d");
    }

    @Test
    void aTableThatHasLostEveryListIsUnread() throws IOException {
        for (String partition : List.of("1", "2")) {
            db.partition(partition, "kept", "n long").row(0).close();
            db.partition(partition, "lost", "n long", "m long").row(0, 0).close();
            Files.delete(root.resolve(partition + "/lost/.d"));
            Folders.write(root.resolve(partition + "/reports/summary.txt"), new byte[20]);
        }
        db.compression(Compression.GZIP)
                .splayed("splayed", "n long", "m long")
                .row(0, 0)
                .close();
        db.splayed("oneVector", "weights long").row(0).close();
        Files.delete(root.resolve("oneVector/.d"));
        Files.delete(root.resolve("splayed/.d"));
        new QWriter(root.resolve("archive"))
                .compression(Compression.GZIP)
                .flat("t", "n long")
                .close();

        assertThat(Folders.unread(root)).containsExactly("1/lost", "2/lost", "splayed");
    }

    @Test
    void aPartitionMayHoldItsShareAsAFlatTable() {
        db.partition("1", "t", "n long", "s symbol").row(1, "a").close();
        new QWriter(root.resolve("2"))
                .flat("t", "s symbol", "n long")
                .row("b", 2)
                .close();
        db.partition("3", "t", "n long", "s symbol").row(3, "c").close();

        assertThat(Scans.rows(Scans.table(root, "t")))
                .containsExactly(row(1L, 1L, "a"), row(2L, 2L, "b"), row(3L, 3L, "c"));
    }

    @Test
    void aTableMayBeFlatInEveryPartition() {
        new QWriter(root.resolve("2024.01.02")).flat("t", "n int").row(1).close();
        new QWriter(root.resolve("2024.01.03"))
                .compression(Compression.GZIP)
                .keyed("t", 1, "k symbol", "n long")
                .row("a", 2)
                .close();

        assertThat(Scans.rows(Scans.table(root, "t")))
                .containsExactly(row(LocalDate.of(2024, 1, 2), null, 1L), row(LocalDate.of(2024, 1, 3), "a", 2L));
        assertThat(Folders.unread(root)).isEmpty();
    }

    @Test
    void aLinkToAMissingDiskIsNotAnEmptyPartition() throws IOException {
        db.partition("2", "t", "n long").row(0).close();
        Files.createSymbolicLink(root.resolve("1"), root.resolve("unmounted"));

        assertFault(() -> Scans.rows(Scans.table(root, "t")), Fault.UNREADABLE, "does not exist");
    }

    @Test
    void aWideTableIsReadWithFewDescriptors() throws IOException {
        assumeTrue(Leftovers.canListOpenFiles());
        String[] columns = IntStream.range(0, 200)
                .mapToObj(column -> "c" + column + " long")
                .toArray(String[]::new);
        db.splayed("t", columns)
                .rows(Collections.nCopies(2100, Collections.nCopies(200, 7L)))
                .close();
        FormatTable table = Scans.table(root, "t");

        try (BatchEnumerator batches = table.planScan(ScanRequest.of(table.visiblePositions()))
                .parts()
                .get(0)
                .splits()
                .get(0)
                .open()) {
            assertThat(batches.moveNext()).isTrue();
            assertThat(table.visiblePositions())
                    .map(column -> Values.get(DataType.BIGINT, batches.column(column), 0))
                    .containsOnly(7L);
            assertThat(Leftovers.openFiles(root)).hasSizeBetween(1, 64);
        }
        assertThat(Leftovers.openFiles(root)).isEmpty();
    }
}
