package org.legacyfmt.packages.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.testing.packages.PackageWriter;

class ZipArchiveTest {
    // Fields of a member's entry in the zip file's directory.
    private static final int FLAGS = 8;
    private static final int CHECKSUM = 16;
    private static final int PACKED_SIZE = 20;
    private static final int UNPACKED_SIZE = 24;

    private static final String TEXT = "a line\n".repeat(50);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {PackageWriter.STORED, PackageWriter.DEFLATE, PackageWriter.DEFLATE64})
    void readsEachMethod(int method) throws IOException {
        Path zip = new PackageWriter()
                .method(method)
                .add("a/", "")
                .add("a/b", TEXT)
                .write(folder.resolve("zip"));

        assertThat(read(zip, Cancellation.NEVER)).asString(ISO_8859_1).isEqualTo(TEXT);
    }

    @Test
    void aMemberMustMatchItsRecordedSizeAndChecksum() {
        assertFault(() -> readWith(CHECKSUM, 7), Fault.DAMAGED, "member a", "size and checksum");
        assertFault(() -> readWith(UNPACKED_SIZE, 100), Fault.DAMAGED, "size and checksum");
        assertFault(() -> readWith(UNPACKED_SIZE, 1000), Fault.DAMAGED, "size and checksum");
    }

    @Test
    void membersThatWouldFillTheDiskAreRefusedUnread() {
        assertFault(() -> readWith(UNPACKED_SIZE, 2_000_000_000), Fault.OVER_LIMIT, "200 times");
        assertFault(() -> readWith(PACKED_SIZE, 2_000_000_000), Fault.DAMAGED, "more bytes than the zip file has");
    }

    @Test
    void aDamagedDirectoryLosesNoMemberInSilence() throws IOException {
        byte[] bytes = new PackageWriter().add("a", TEXT).add("b", TEXT).bytes();
        bytes[new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2")] = 0;
        Path zip = Files.write(folder.resolve("zip"), bytes);

        assertFault(() -> ZipArchive.open(zip), Fault.DAMAGED, "should have 2 members");
    }

    @Test
    void anEncryptedMemberSaysSo() {
        assertFault(() -> readWith(FLAGS, 1), Fault.UNSUPPORTED, "encrypted");
    }

    @Test
    void aHugeDirectoryIsRefused() {
        PackageWriter writer = new PackageWriter().method(PackageWriter.STORED);
        for (int i = 0; i < 150; i++) {
            writer.add(i + "n".repeat(60_000), "");
        }

        assertFault(() -> ZipArchive.open(writer.write(folder.resolve("zip"))), Fault.OVER_LIMIT, "8 MiB");
    }

    @Test
    void readingCanBeCancelled() {
        Path zip = new PackageWriter().add("a", TEXT).write(folder.resolve("zip"));

        assertThatThrownBy(() -> read(zip, () -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
    }

    private void readWith(int field, int value) throws IOException {
        byte[] bytes = new PackageWriter().add("a", TEXT).bytes();
        int entry = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
        read(Files.write(folder.resolve("zip"), bytes), Cancellation.NEVER);
    }

    private static byte[] read(Path file, Cancellation cancellation) throws IOException {
        try (ZipArchive zip = ZipArchive.open(file);
                MemberInput input = zip.read(Iterables.getOnlyElement(zip.members()), cancellation)) {
            return input.readAllBytes();
        }
    }
}
