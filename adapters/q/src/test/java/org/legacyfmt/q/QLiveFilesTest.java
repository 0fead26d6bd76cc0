package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

/** A database that is written to while a connection with a warm cache is open. */
class QLiveFilesTest {
    @TempDir
    Path root;

    private final KeepingCache cache = new KeepingCache();
    private Database database;

    @BeforeEach
    void openAndWarm() throws IOException {
        write("1", "a");
        write("2", "b");
        Folders.age(root);
        database = Scans.open(root, cache);
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("a", "b");
        assertThat(cache.retainedBytes()).isPositive();
    }

    @Test
    void theNextStatementSeesNewPartitionsRowsAndSymbols() {
        write("3", "c");
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("a", "b", "c");

        write("1", "a", "d");
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("a", "d", "b", "c");
    }

    @Test
    void theNextStatementSeesNewTablesAndColumns() throws IOException {
        QWriter db = new QWriter(root);
        db.partition("2", "added", "n long").row(1).close();
        assertThat(Scans.tableNames(database)).containsExactly("added", "t");

        db.flat("flat", "n long").close();
        Folders.delete(root.resolve("2/added"));
        db.partition("2", "t", "s symbol", "n long").row("b", 1).close();
        assertThat(Scans.tableNames(database)).containsExactly("flat", "t");
        assertThat(Scans.column(Scans.table(database, "t"), 2)).containsExactly(null, 1L);
    }

    @Test
    void aTableAppearsOnceItsColumnListIsWritten() throws IOException {
        new QWriter(root).partition("2", "slow", "n long").row(1).close();
        byte[] list = Folders.read(root.resolve("2/slow/.d"));
        Files.delete(root.resolve("2/slow/.d"));
        Folders.age(root);
        assertThat(Scans.tableNames(database)).containsExactly("t");

        Folders.write(root.resolve("2/slow/.d"), list);
        assertThat(Scans.tableNames(database)).containsExactly("slow", "t");
    }

    @Test
    void rowsAddedToAnOldPartitionAreSeenAtOnce() throws IOException {
        for (int partition = 3; partition < 30; partition++) {
            new QWriter(root)
                    .partition(Integer.toString(partition), "late", "s symbol")
                    .close();
        }
        Folders.age(root);
        assertThat(symbols(Scans.table(database, "late"))).isEmpty();

        new QWriter(root).partition("1", "late", "s symbol").row("a").close();
        assertThat(symbols(Scans.table(database, "late"))).containsExactly("a");
    }

    @Test
    void rewritesOfTheSameSizeAreNeverServedStale() {
        for (int round = 0; round < 20; round++) {
            byte[] domain = Folders.read(root.resolve("sym"));
            domain[8] = (byte) ('A' + round);
            Folders.write(root.resolve("sym"), domain);

            assertThat(symbols(Scans.table(database, "t"))).containsExactly(Character.toString('A' + round), "b");
        }
    }

    @Test
    void aRunningStatementIgnoresNewPartitionsAndSymbols() throws IOException {
        FormatTable notYetRead = Scans.table(database, "t");
        FormatTable alreadyRead = Scans.table(database, "t");
        symbols(alreadyRead);
        write("3", "c");
        touch("sym");

        assertThat(symbols(notYetRead)).containsExactly("a", "b");
        assertThat(symbols(alreadyRead)).containsExactly("a", "b");
    }

    @Test
    void appendingToADomainNeverHarmsAStatement() throws IOException {
        Files.write(
                root.resolve("sym"),
                "filler\0".repeat(200_000).getBytes(StandardCharsets.UTF_8),
                StandardOpenOption.APPEND);
        // The statement checks for cancellation before each read, so that is when the domain grows.
        Cancellation appending = () -> {
            try {
                Files.write(root.resolve("sym"), new byte[] {'x', 0}, StandardOpenOption.APPEND);
                touch("sym");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };

        for (Database opened : List.of(database, Scans.open(root))) {
            assertThat(symbols(Scans.table(opened.snapshot(appending), "t"))).containsExactly("a", "b");
        }
    }

    @Test
    void aRunningStatementFailsIfAColumnIsWritten() throws IOException {
        FormatTable table = Scans.table(database, "t");
        write("1", "b", "b");
        touch("1/t/s");

        assertFault(() -> symbols(table), Fault.CHANGED, "run the statement again");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunningStatementFailsIfTheDomainIsRewritten(boolean alreadyRead) throws IOException {
        FormatTable table = Scans.table(database, "t");
        if (alreadyRead) {
            symbols(table);
        }
        Folders.write(root.resolve("sym"), Folders.hex("ff010b00 00000000 6200 6100"));
        touch("sym");

        assertFault(() -> symbols(table), Fault.CHANGED, "sym");
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("b", "a");
    }

    @Test
    void aFileCutShortInMidScanIsAnError() {
        new QWriter(root)
                .splayed("long", "n long")
                .rows(Collections.nCopies(10_000, List.of(1)))
                .close();

        assertFault(
                () -> Scans.forEachBatch(Scans.table(database, "long"), ScanRequest.of(List.of(0)), batch -> {
                    batch.column(0);
                    Folders.cut(root.resolve("long/n"), 8);
                }),
                Fault.CHANGED,
                "changed");
    }

    @Test
    void aPartitionThatIsRemovedIsAnErrorAndThenGone() throws IOException {
        FormatTable table = Scans.table(database, "t");
        Folders.delete(root.resolve("1"));

        assertFault(() -> symbols(table), Fault.CHANGED, "run the statement again");
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource({"5/t, true", "5/t, false", "5, true", "5/t/.d, false", "5/t/s, false", "29/t, true"})
    void whateverGoesUnderAStatementIsAChange(String path, boolean renamed) throws IOException {
        writeManyPartitions();
        FormatTable table = Scans.table(database, "t");
        Scan scan = table.planScan(ScanRequest.of(List.of(1)));
        Scans.forEachBatch(scan.parts().get(0), batch -> batch.column(0));
        if (renamed) {
            Files.move(root.resolve(path), root.resolve(path + "$"));
        } else {
            Folders.delete(root.resolve(path));
        }
        Path folder = root.resolve(path).getParent();
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));

        assertFault(
                () -> scan.parts().forEach(part -> Scans.forEachBatch(part, batch -> batch.column(0))),
                Fault.CHANGED,
                "run the statement again");
    }

    @Test
    void anOldPartitionsTableThatGoesBeforeItIsScannedIsAChangeAndThenGone() throws IOException {
        writeManyPartitions();
        FormatTable table = Scans.table(database, "t");
        Folders.delete(root.resolve("5/t"));
        touch("5");

        assertFault(() -> symbols(table), Fault.CHANGED, "run the statement again");
        assertThat(symbols(Scans.table(database, "t"))).hasSize(28);
    }

    @Test
    void changesAreSeenWhereFolderTimesStayAsTheyAre() throws IOException {
        writeManyPartitions();
        new QWriter(root).partition("29", "late", "n long").row(29).close();
        freezeFolderTimes();
        assertThat(Scans.column(Scans.table(database, "late"), 1)).containsExactly(29L);

        write("30", "new");
        new QWriter(root).partition("3", "late", "n long").row(3).close();
        freezeFolderTimes();
        assertThat(symbols(Scans.table(database, "t"))).endsWith("new");
        assertThat(Scans.column(Scans.table(database, "late"), 1)).containsExactly(3L, 29L);

        new QWriter(root).partition("30", "added", "n long").row(1).close();
        new QWriter(root).flat("flat", "n long").close();
        freezeFolderTimes();
        assertThat(Scans.tableNames(database)).containsExactly("added", "flat", "late", "t");
    }

    @Test
    void anIntradayShareThatIsAddedToAnOldPartitionIsReadAtOnce() throws IOException {
        writeManyPartitions();
        FormatTable table = Scans.table(database, "t");
        write("5/9", "late");
        Folders.age(root.resolve("5"));

        assertThat(symbols(table)).hasSize(30).contains("late");
    }

    @Test
    void aColumnThatIsRewrittenWithAnotherTypeIsNeverReadAsTheOldOne(@TempDir Path other) throws IOException {
        writeManyPartitions();
        symbols(Scans.table(database, "t"));
        new QWriter(other).splayed("t", "s long").row(7).close();
        Folders.write(root.resolve("5/t/s"), Folders.read(other.resolve("t/s")));

        assertFault(() -> symbols(Scans.table(database, "t")), Fault.CHANGED, "run the statement again");
        assertThat(Scans.rows(Scans.table(database, "t"))).contains(row(5L, null, 7L));
    }

    @Test
    void anInterruptedStatementLeavesNoTrace() {
        new QWriter(root).flat("flat", "n long").close();
        Thread.currentThread().interrupt();
        try {
            assertFault(() -> Scans.rows(Scans.table(database, "flat")), Fault.UNREADABLE, "flat");
        } finally {
            Thread.interrupted();
        }

        assertThat(Scans.tableNames(database)).containsExactly("flat", "t");
        assertThat(symbols(Scans.table(database, "t"))).containsExactly("a", "b");
    }

    @Test
    void cancellingStopsAWalkOverAFile() {
        new QWriter(root)
                .flat("flat", "s symbol")
                .rows(Collections.nCopies(100_000, List.of("symbol")))
                .close();
        AtomicInteger checksLeft = new AtomicInteger(Integer.MAX_VALUE);
        FormatSchema schema = database.snapshot(() -> {
            if (checksLeft.decrementAndGet() < 0) {
                throw new CancellationException();
            }
        });
        checksLeft.set(5);

        assertThatThrownBy(() -> Scans.table(schema, "flat").definition()).isInstanceOf(CancellationException.class);
    }

    private void writeManyPartitions() throws IOException {
        for (int partition = 3; partition < 30; partition++) {
            write(Integer.toString(partition), "a");
        }
        Folders.age(root);
    }

    private void freezeFolderTimes() throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path folder : paths.filter(Files::isDirectory).toList()) {
                Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
            }
        }
    }

    private void write(String partition, String... symbols) {
        new QWriter(root)
                .compression(Compression.LZ4)
                .partition(partition, "t", "s symbol")
                .rows(Lists.transform(List.of(symbols), List::of))
                .close();
    }

    /** The file system's clock lags by a few milliseconds, which is longer than these tests take. */
    private void touch(String file) throws IOException {
        Files.setLastModifiedTime(root.resolve(file), FileTime.from(Instant.now()));
    }

    private static List<Object> symbols(FormatTable table) {
        return Scans.column(table, 1);
    }
}
