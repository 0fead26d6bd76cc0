package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.hyper.Extracts.firstColumn;
import static org.legacyfmt.hyper.Extracts.write;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.testing.hyper.HyperContainer;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

/** Files that change under an open database. {@link TableauEngineTest} has the real engine commit to one. */
class LiveFileTest {
    private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000_000_000L);

    @TempDir
    Path folder;

    private Path file;
    private Database database;

    @BeforeEach
    void open() throws IOException {
        file = Files.setLastModifiedTime(write(folder.resolve("live.hyper"), "old"), LONG_AGO);
        database = Scans.open(file, new KeepingCache());
    }

    @Test
    void anUnchangedFileIsNotReadAgain() {
        assertThat(database.snapshot(Cancellation.NEVER)).isSameAs(database.snapshot(Cancellation.NEVER));
    }

    @Test
    void theNextSnapshotSeesAReplacedFileThoughTheOldIsCached() throws IOException {
        FormatTable before = table(database, "t");
        assertThat(firstColumn(before)).containsExactly("old");

        Path next = Files.setLastModifiedTime(write(folder.resolve("next.hyper"), "new"), LONG_AGO);
        Files.move(next, file, StandardCopyOption.REPLACE_EXISTING);

        assertThat(firstColumn(table(database, "t"))).containsExactly("new");
        assertThat(firstColumn(before)).containsExactly("old");
    }

    @Test
    void validObjectsInThePlaceOfOldOnesAreNeverMixedIn() {
        FormatTable before = table(database, "t");

        write(file, "new");

        assertFault(() -> firstColumn(before), Fault.CHANGED, "live.hyper");
        assertThat(firstColumn(table(database, "t"))).containsExactly("new");
    }

    @Test
    void aCommitIsSeenEvenIfTheFilesSizeAndTimeStayTheSame() throws IOException {
        FormatTable before = table(database, "t");

        byte[] bytes = Files.readAllBytes(write(file, "new"));
        bytes[0x30] = 3;
        Checksums.sealRoot(bytes, 0);
        Files.setLastModifiedTime(Files.write(file, bytes), LONG_AGO);

        assertFault(() -> firstColumn(before), Fault.CHANGED, "live.hyper");
        assertThat(firstColumn(table(database, "t"))).containsExactly("new");
    }

    @Test
    void aFileCutShortFailsBothTheRunningStatementAndTheNext() throws IOException {
        FormatTable before = table(database, "t");

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 2 * HyperContainer.ROOT_BYTES));

        assertFault(() -> firstColumn(before), Fault.CHANGED, "live.hyper");
        assertFault(() -> table(database, "t"), Fault.DAMAGED, "truncated");
        write(file, "mended");
        assertThat(firstColumn(table(database, "t"))).containsExactly("mended");
    }

    @Test
    void aDeletedFileIsReported() throws IOException {
        Files.delete(file);

        assertFault(() -> table(database, "t"), Fault.UNREADABLE, "does not exist");
    }

    @Test
    void anInterruptFailsOnlyTheReadThatItHits() {
        FormatTable table = table(database, "t");

        Thread.currentThread().interrupt();
        assertFault(() -> firstColumn(table), Fault.UNREADABLE, "live.hyper");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(firstColumn(table)).containsExactly("old");
    }

    @Test
    void aSymbolicLinkIsFollowedAndTheFileLeftAsItWas() throws IOException {
        byte[] bytes = Files.readAllBytes(file);

        assertThat(firstColumn(table(Files.createSymbolicLink(folder.resolve("link"), file), "t")))
                .containsExactly("old");
        assertThat(file).hasBinaryContent(bytes);
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(LONG_AGO);
    }
}
