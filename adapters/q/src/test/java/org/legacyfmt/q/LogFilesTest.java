package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.q.Logs.shownNames;
import static org.legacyfmt.q.Logs.shownRows;
import static org.legacyfmt.q.Logs.values;
import static org.legacyfmt.q.RandomValues.pick;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QLogWriter.Publisher;
import org.legacyfmt.testing.q.QLogWriter.Shape;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class LogFilesTest {
    private static final String[] COLUMNS = {"n long", "s symbol"};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "sym2024.06.01, 2024-06-01",
        "2024.06.01, 2024-06-01",
        "tp1_2024-06-01.log, 2024-06-01",
        "sym.q2024.06.01, 2024-06-01",
        "l220240601093000, 2024-06-01",
        "tp20240601, 2024-06-01"
    })
    void theDateComesFromTheName(String name, LocalDate date) {
        write(name, 1, 2);
        write("sym2024.02.30", 2, 3);

        assertThat(shownRows(Scans.table(folder, "t"))).containsExactly(row(date, 1L, "a"), row(null, 2L, "a"));
    }

    @Test
    void logsComeInTheOrderOfTimeAndAreLeftOutByFilters() {
        write("b2024.06.02", 3, 4);
        write("z20240601090000", 0, 1);
        write("a20240601100000", 1, 2);
        QLogWriter.gzip(write("a20240601110000", 2, 3));
        FormatTable table = Scans.table(folder, "t");
        int file = Scans.columnNames(table).indexOf("log_file");

        assertThat(values(table, "c1")).containsExactly(0L, 1L, 2L, 3L);
        assertThat(parts(table, 0, LocalDate.of(2024, 6, 2))).containsExactly("b2024.06.02");
        assertThat(parts(table, file, "a20240601110000.gz")).containsExactly("a20240601110000.gz");
    }

    @Test
    void oneLogHidesItsDate() {
        Database database = Scans.open(write("sym2024.06.01", 0, 1));
        FormatTable table = Scans.table(database, "t");

        assertThat(database.name()).isEqualTo("sym2024.06.01");
        assertThat(shownNames(table)).containsExactly("c1", "c2");
        assertThat(values(table, "date")).containsExactly(LocalDate.of(2024, 6, 1));
    }

    @Test
    void logsInARootAreAFurtherDatabase() {
        new QWriter(folder).partition("2024.05.31", "t", COLUMNS).row(9, "a").close();
        write("sym2024.06.01", 0, 2);
        QLogWriter.gzip(write("sym2024.06.02", 2, 3));

        List<Database> databases = new QSchemaFactory().open(folder, Scans.context(Map.of()));

        assertThat(databases)
                .map(Database::name)
                .containsExactly(folder.getFileName().toString(), folder.getFileName() + "_logs");
        assertThat(Scans.tableNames(databases.get(0))).containsExactly("t");
        assertThat(Scans.snapshot(databases.get(0)).unread()).isEmpty();
        assertThat(values(Scans.table(databases.get(1), "t"), "c1")).containsExactly(0L, 1L, 2L);
    }

    @Test
    void anEmptyLogHasNoTables() {
        assertThat(Scans.tableNames(Scans.open(write("sym2024.06.01", 0, 0)))).isEmpty();
    }

    @Test
    void aBackupDoesNotDoubleRows() throws IOException {
        Path log = write("sym2024.06.01", 0, 2);
        Path backup = Files.copy(log, folder.resolve("sym2024.06.01.bak"));
        Path packed = QLogWriter.gzip(Files.copy(log, folder.resolve("sym2024.06.01 (1)")));
        write("sym2024.06.01", 2, 3);
        write("sym2024.06.01.part2", 3, 4);
        FormatSchema schema = Scans.snapshot(folder);

        assertThat(values(Scans.table(schema, "t"), "c1")).containsExactly(0L, 1L, 2L, 3L);
        assertThat(schema.unread()).map(Unread::path).containsExactly(packed, backup);
    }

    @Test
    void aLogCutAtAnyLengthGivesItsWholeMessages() {
        Path log = folder.resolve("sym2024.06.01");
        List<Integer> ends = new ArrayList<>();
        List<Integer> rowsUpTo = new ArrayList<>();
        for (Shape shape : List.of(Shape.ROW, Shape.LIST_OF_ROWS, Shape.TABLE, Shape.COLUMNS)) {
            try (QLogWriter writer = new QLogWriter(log)) {
                writer.table("t", COLUMNS).publish(shape, Collections.nCopies(shape == Shape.ROW ? 1 : 2, row(1, "a")));
            }
            ends.add(Folders.read(log).length);
            rowsUpTo.add(2 * ends.size() - 1);
        }
        byte[] whole = Folders.read(log);
        for (int length = 8; length <= whole.length; length++) {
            Folders.write(log, Arrays.copyOf(whole, length));
            int cut = length;
            int sound = (int) ends.stream().filter(end -> end <= cut).count();
            int soundEnd = sound == 0 ? 8 : ends.get(sound - 1);
            FormatSchema schema = Scans.snapshot(log);

            assertThat(schema.formatTables().stream()
                            .mapToInt(table -> shownRows(table).size())
                            .sum())
                    .isEqualTo(sound == 0 ? 0 : rowsUpTo.get(sound - 1));
            assertThat(schema.unread())
                    .map(tail -> tail.within() + ": " + tail.bytes())
                    .isEqualTo(
                            cut == soundEnd ? List.of() : List.of("from byte " + soundEnd + ": " + (cut - soundEnd)));
        }
    }

    @Test
    void aTailOfZerosIsNamed() throws IOException {
        Path log = write("journal", 0, 3);
        long end = Files.size(log);
        Files.write(log, new byte[10_000], StandardOpenOption.APPEND);
        FormatTable table = Scans.table(log, "t");

        assertThat(values(table, "c1")).containsExactly(0L, 1L, 2L);
        assertThat(table.warnings()).singleElement().asString().contains("from byte " + end, "zeros");
    }

    @Test
    void aMessageThatLostItsEndToAPageOfZerosIsNotRead() {
        Path log = folder.resolve("journal");
        try (QLogWriter writer = new QLogWriter(log)) {
            writer.table("t", "n long", "m long").row(1, 1).publish(Shape.COLUMNS, Collections.nCopies(300, row(1, 1)));
        }
        Folders.write(log, Arrays.copyOf(Arrays.copyOf(Folders.read(log), 4096), 8192));

        assertThat(shownRows(Scans.table(log, "t"))).containsExactly(row(1L, 1L));
    }

    @Test
    void aGzipFileThatIsCutOffGivesItsBeginning() {
        Path packed = QLogWriter.gzip(write("journal", 0, 5000));
        Folders.cut(packed, 2000);
        FormatSchema schema = Scans.snapshot(packed);

        assertIsBeginning(values(Scans.table(schema, "t"), "c1"), 3000);
        assertThat(schema.unread()).singleElement().extracting(Unread::path).isEqualTo(packed);
    }

    @Test
    void aLogThatFailsItsChecksumFailsOnlyTheQueriesThatNeedIt() {
        write("sym2024.06.01", 0, 1);
        Path packed = QLogWriter.gzip(write("sym2024.06.02", 1, 2));
        Folders.putLong(packed, -8, 0);
        FormatTable table = Scans.table(folder, "t");

        assertFault(() -> Scans.rows(table), Fault.DAMAGED, "sym2024.06.02.gz", "gzip");
        assertThat(Scans.rows(table, Map.of(0, ColumnFilter.below(LocalDate.of(2024, 6, 2), false))))
                .hasSize(1);
    }

    @Test
    void aStatementKeepsItsBeginningAndTheNextSeesMore() throws IOException {
        Path log = write("journal", 0, 3);
        byte[] whole = Folders.read(log);
        Folders.cut(log, 4);
        Database database = Scans.open(log);
        FormatTable earlier = Scans.table(database, "t");

        Files.write(log, Arrays.copyOfRange(whole, whole.length - 4, whole.length), StandardOpenOption.APPEND);
        write("journal", 3, 4);

        assertThat(values(earlier, "c1")).containsExactly(0L, 1L);
        assertThat(values(Scans.table(database, "t"), "log_message")).containsExactly(1L, 2L, 3L, 4L);
        assertThat(Scans.snapshot(database).unread()).isEmpty();
    }

    @Test
    void aLogThatIsBeingWrittenGivesABeginningEachTime() {
        Database database = Scans.open(write("journal", 0, 1));
        CompletableFuture<?> writing = CompletableFuture.runAsync(() ->
                IntStream.range(1, 400).forEach(batch -> write("journal", batch * 50 - 49, batch * 50 + 1)));
        int seen = 1;
        for (boolean done = false; !done; ) {
            done = writing.isDone();
            List<Object> values = values(Scans.table(database, "t"), "c1");
            assertIsBeginning(values, seen);
            seen = values.size();
        }
        writing.join();

        assertThat(seen).isEqualTo(19_951);
    }

    @Test
    void aLogThatIsWrittenAnewIsWalkedAnew() {
        Path log = write("journal", 0, 2);
        Database database = Scans.open(log);
        FormatTable earlier = Scans.table(database, "t");

        Folders.write(log, Folders.read(write("other", 5, 8)));

        assertFault(() -> Scans.rows(earlier), Fault.CHANGED, "journal");
        assertThat(values(Scans.table(database, "t"), "c1")).containsExactly(5L, 6L, 7L);
    }

    /** A reader checks for cancellation at each read, so the checks count how much of the file it reads. */
    @Test
    void aLargeLogIsWalkedOnceAndReadInSplits() {
        Path log = write("journal", 0, 300_000);
        Database database = Scans.open(log);
        AtomicInteger reads = new AtomicInteger();
        database.snapshot(reads::incrementAndGet).formatTables();
        int wholeWalk = reads.getAndSet(0);

        write("journal", 300_000, 300_001);
        FormatTable table = Scans.table(database.snapshot(reads::incrementAndGet), "t");

        assertThat(reads.get()).isLessThan(wholeWalk / 2);
        assertIsBeginning(values(table, "c1"), 300_001);
        assertThat(table.planScan(ScanRequest.of(List.of())).parts().get(0).splits())
                .hasSize(2);
        int message = Scans.columnNames(table).indexOf("log_message");
        assertThat(Scans.rows(
                        table,
                        new ScanRequest(List.of(0, message), Map.of(message, ColumnFilter.above(300_000L, true)))))
                .hasSizeLessThan(150_000)
                .endsWith(row(300_000L, 300_001L));
    }

    @Test
    void mutatedLogsGiveRowsOrARefusal() {
        QLogFuzzer.writeSeeds(folder);
        Random random = new Random(1);
        List<Path> seeds = Folders.files(folder);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            byte[] bytes = Folders.read(pick(seeds, random));
            bytes[random.nextInt(bytes.length)] = (byte) pick(List.of(0, 1, 11, 98, 99, -11, random.nextInt()), random)
                    .intValue();
            Folders.write(folder.resolve("mutant/sym2024.06.01"), bytes);
            Path mutant = folder.resolve("mutant/sym2024.06.01");
            refused += Fuzzing.readEverything(mutant) ? 0 : 1;
        }

        assertThat(refused).isBetween(1, 500);
    }

    private static void assertIsBeginning(List<Object> values, int atLeast) {
        assertThat(values.size()).isGreaterThanOrEqualTo(atLeast);
        assertThat(values).isEqualTo(LongStream.range(0, values.size()).boxed().toList());
    }

    private static List<String> parts(FormatTable table, int column, Object value) {
        ScanRequest request = new ScanRequest(List.of(), Map.of(column, ColumnFilter.anyOf(List.of(value))));
        return table.planScan(request).parts().stream().map(Part::name).toList();
    }

    /** Appends a message for each number. */
    private Path write(String name, int from, int to) {
        try (QLogWriter log = new QLogWriter(folder.resolve(name))) {
            Publisher table = log.table("t", COLUMNS);
            IntStream.range(from, to).forEach(number -> table.row(number, "a"));
        }
        return folder.resolve(name);
    }
}
