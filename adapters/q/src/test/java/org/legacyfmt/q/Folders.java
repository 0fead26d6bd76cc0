package org.legacyfmt.q;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.scan.Scratch;

/** Files for tests that damage them, or that cannot have JUnit's temporary folders. */
final class Folders {
    private Folders() {}

    static void withTemporary(Consumer<Path> action) {
        try (Scratch folder = new Scratch()) {
            action.accept(folder.path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void delete(Path path) throws IOException {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    static List<Path> files(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Path file, byte[] bytes) {
        try {
            Files.createDirectories(file.getParent());
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Overwrites eight bytes; a negative offset counts from the end. */
    static void putLong(Path file, int offset, long value) {
        ByteBuffer bytes = ByteBuffer.wrap(read(file)).order(LITTLE_ENDIAN);
        write(
                file,
                bytes.putLong(offset < 0 ? bytes.capacity() + offset : offset, value)
                        .array());
    }

    static void cut(Path file, int bytes) {
        byte[] all = read(file);
        write(file, Arrays.copyOf(all, all.length - bytes));
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    /** The paths that the database in a folder names as unread, relative to that folder. */
    static List<String> unread(Path root) {
        return Scans.snapshot(root).unread().stream()
                .map(unread -> root.relativize(unread.path()).toString().replace('\\', '/'))
                .toList();
    }

    /** Makes everything in a folder an hour old, so that it may be cached. */
    static void age(Path folder) throws IOException {
        FileTime old = FileTime.from(Instant.now().minus(Duration.ofHours(1)));
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, old);
            }
        }
    }
}
