package org.legacyfmt.cli.export;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.legacyfmt.cli.export.Manifest.Prefix;
import org.legacyfmt.cli.export.Manifest.SourceVersion;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.scan.AppendOnlyFile;

/**
 * Tells whether the files behind an output file have changed, as {@code make} and {@code rsync} do: by their sizes and
 * times. A dictionary that all partitions share grows every day, so it counts as unchanged while it starts with the bytes
 * that it had.
 */
final class SourceVersions {
    private record Range(Path file, long from, long to) {}

    private final Instant snapshotTime;
    private final Map<Path, Optional<String>> stamps = new HashMap<>();
    private final Map<AppendOnlyFile, Prefix> prefixes = new HashMap<>();
    private final Map<Range, String> checksums = new HashMap<>();

    /** The time must be from before the snapshots were taken. */
    SourceVersions(Instant snapshotTime) {
        this.snapshotTime = snapshotTime;
    }

    /** The present state of some files or folders. {@code settings} are whatever else shapes the output. */
    SourceVersion of(List<Path> paths, List<AppendOnlyFile> dictionaries, List<?> settings) {
        List<Optional<String>> found = paths.stream()
                .map(path -> stamps.computeIfAbsent(path, this::stamp))
                .toList();
        List<Object> state = new ArrayList<>(settings);
        found.forEach(stamp -> stamp.ifPresent(state::add));
        return new SourceVersion(
                paths.stream().map(path -> path.toAbsolutePath().toString()).toList(),
                found.stream().allMatch(Optional::isPresent) ? Digests.fingerprint(state) : "",
                dictionaries.stream()
                        .map(file -> prefixes.computeIfAbsent(file, this::prefix))
                        .toList());
    }

    boolean isUnchanged(SourceVersion earlier, SourceVersion now) {
        return !now.fingerprint().isEmpty()
                && now.fingerprint().equals(earlier.fingerprint())
                && earlier.dictionaries().size() == now.dictionaries().size()
                && Streams.zip(earlier.dictionaries().stream(), now.dictionaries().stream(), this::continues)
                        .allMatch(continues -> continues);
    }

    private boolean continues(Prefix earlier, Prefix now) {
        return earlier.path().equals(now.path())
                && earlier.from() == now.from()
                && earlier.from() <= earlier.to()
                && earlier.to() <= now.to()
                && checksum(new Range(Path.of(now.path()), now.from(), earlier.to()))
                        .equals(earlier.crc32c());
    }

    private Prefix prefix(AppendOnlyFile dictionary) {
        Path file = dictionary.path().toAbsolutePath();
        long from = dictionary.headerBytes();
        long to = Math.max(from, FileStamp.of(file).size());
        return new Prefix(file.toString(), from, to, checksum(new Range(file, from, to)));
    }

    private String checksum(Range range) {
        return checksums.computeIfAbsent(range, unused -> {
            try {
                return Digests.of(range.file(), range.from(), range.to());
            } catch (IOException e) {
                throw FormatException.unreadable(range.file(), e);
            }
        });
    }

    /** Empty if a file may hold more than the snapshot saw, or could change again and keep its time. */
    private Optional<String> stamp(Path path) {
        List<FileStamp> files;
        try (Stream<Path> walk = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            files = walk.filter(Files::isRegularFile)
                    .sorted()
                    .map(FileStamp::of)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            // Reading the rows will say what is wrong, if anything is.
            return Optional.empty();
        }
        if (!files.stream().allMatch(this::isAtRest)) {
            return Optional.empty();
        }
        // The inode's number is left out, as some file systems give another at each mount.
        return Optional.of(Digests.fingerprint(files.stream()
                .map(file ->
                        Arrays.asList(file.path().toAbsolutePath(), file.size(), file.modified(), file.inodeChanged()))
                .toList()));
    }

    /** A time in the future comes from another clock, and the next write will change it. */
    private boolean isAtRest(FileStamp file) {
        Instant now = Instant.now();
        return file.isSettled(snapshotTime)
                && Stream.concat(Stream.of(file.modified()), Stream.ofNullable(file.inodeChanged()))
                        .map(FileTime::toInstant)
                        .noneMatch(time -> time.isAfter(snapshotTime) && !time.isAfter(now));
    }
}
