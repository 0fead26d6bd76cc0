package org.legacyfmt.sqlite1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.scan.Scans.column;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

class LiveFilesTest {
    private static final ScanRequest ID_2 = new ScanRequest(List.of(0), Map.of(0, ColumnFilter.anyOf(List.of(2L))));
    private static final Cancellation CANCELLED = () -> {
        throw new CancellationException();
    };

    @TempDir
    Path folder;

    private Database database;
    private long clock;

    @BeforeEach
    void open() throws IOException {
        write(1, 2);
        database = Scans.open(folder, new KeepingCache());
    }

    @Test
    void theNextSnapshotSeesNewRowsAndTypes() throws IOException {
        assertThat(column(table(database, "t"), 0)).containsExactly(1L, 2L);

        write(3, 4);
        assertThat(column(table(database, "t"), 0)).containsExactly(3L, 4L);

        write(3, "x");
        assertThat(column(table(database, "t"), 0)).containsExactly("3", "x");
    }

    @Test
    void theNextSnapshotSeesNewAndDroppedTablesAndDeletedFiles() throws IOException {
        Files.delete(folder.resolve("t.tbl"));
        Files.delete(folder.resolve("t__primary_key.tbl"));
        assertThat(rows(table(database, "t"))).isEmpty();

        try (Sqlite1Writer writer = new Sqlite1Writer(folder)) {
            writer.table("u", "id int").row(7);
        }
        assertThat(Scans.tableNames(database.snapshot(Cancellation.NEVER))).containsExactly("u");
    }

    @Test
    void aSnapshotFailsRatherThanReadANewerFile() throws IOException {
        FormatTable rewritten = table(database, "t");
        write(3, 4);
        assertChanged(rewritten);

        FormatTable cut = table(database, "t");
        Files.write(folder.resolve("t.tbl"), new byte[100]);
        assertChanged(cut);

        FormatTable deleted = table(database, "t");
        Files.delete(folder.resolve("t.tbl"));
        assertChanged(deleted);
    }

    @Test
    void aWarmStatementReadsNoFile() throws IOException {
        column(table(database, "t"), 0);
        FormatTable warm = table(database, "t");
        Files.delete(folder.resolve("t.tbl"));

        assertThat(column(warm, 0)).containsExactly(1L, 2L);
    }

    @Test
    void aVerdictOnAnIndexLastsUntilEitherFileChanges() throws IOException {
        Path index = folder.resolve("t__primary_key.tbl");
        byte[] matching = Files.readAllBytes(index);
        assertThat(rows(table(database, "t"), ID_2)).containsExactly(List.of(2L));

        write(1, 2, 2);
        byte[] newer = Files.readAllBytes(index);
        Files.write(index, matching);
        touch(index);
        assertThat(table(database, "t").planScan(ID_2).description()).isEqualTo("all rows");

        Files.write(index, newer);
        touch(index);
        assertThat(rows(table(database, "t"), ID_2)).containsExactly(List.of(2L), List.of(2L));

        FileTime unchanged = Files.getLastModifiedTime(index);
        write(2, 2, 2);
        Files.write(index, newer);
        Files.setLastModifiedTime(index, unchanged);
        assertThat(rows(table(database, "t"), ID_2)).hasSize(3);
    }

    @Test
    void listingTablesReadsNoneButTypingOneCanBeCancelled() {
        FormatSchema cancelled = database.snapshot(CANCELLED);

        assertThat(cancelled.formatTables()).map(FormatTable::remarks).hasSize(3);
        assertThatThrownBy(table(cancelled, "t")::definition).isInstanceOf(CancellationException.class);
        assertThat(column(table(database, "t"), 0)).containsExactly(1L, 2L);
        assertThat(table(database.snapshot(CANCELLED), "t").definition().columns())
                .as("the types are now known")
                .hasSize(1);
    }

    @Test
    void anInterruptFailsOnlyItsOwnRead() {
        FormatTable table = table(database, "t");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> rows(table)).isInstanceOf(FormatException.class);
        } finally {
            Thread.interrupted();
        }

        assertThat(column(table, 0)).containsExactly(1L, 2L);
    }

    private static void assertChanged(FormatTable table) {
        Scans.assertFault(() -> rows(table), Fault.CHANGED, "changed");
    }

    private void write(Object... ids) throws IOException {
        try (Sqlite1Writer writer = new Sqlite1Writer(folder)) {
            TableWriter table = writer.table("t", "id int primary key");
            for (Object id : ids) {
                table.row(id);
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                touch(file);
            }
        }
    }

    /** Gives a file a new time that is long past, since nothing is kept of a file that has only just been written. */
    private void touch(Path file) throws IOException {
        clock += 10_000;
        Files.setLastModifiedTime(file, FileTime.fromMillis(clock));
    }
}
