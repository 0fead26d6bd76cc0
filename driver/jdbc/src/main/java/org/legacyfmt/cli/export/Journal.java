package org.legacyfmt.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.cli.export.Manifest.OutputFile;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.io.FilePaths;

/**
 * The write-ahead log of an export, in a hidden folder that also holds the files being written. Each file is logged before
 * it takes its name, so after a kill every file under a final name is known to be ours. Rewriting the manifest for each
 * file would take quadratic time. The log's lock keeps two exports out of one folder.
 */
final class Journal implements AutoCloseable {
    static final String FOLDER_NAME = ".legacyfmt-export";

    /** One line of the log: a file, and its table's description if that is new. */
    record Entry(List<Manifest.Table> tables, OutputFile file) {}

    private final Path folder;
    private final Path log;
    private final FileChannel channel;

    private Journal(Path folder, Path log, FileChannel channel) {
        this.folder = folder;
        this.log = log;
        this.channel = channel;
    }

    static Journal open(Path exportFolder) throws IOException {
        Path folder = Files.createDirectories(exportFolder.resolve(FOLDER_NAME));
        Path log = folder.resolve("journal-" + Manifest.VERSION);
        FileChannel channel =
                FileChannel.open(log, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        // The last holder of the lock deletes the log.
        if (!tryLock(channel) || !Files.exists(log)) {
            channel.close();
            throw new CommandException("Another export is writing to " + exportFolder);
        }
        return new Journal(folder, log, channel);
    }

    /** Where files are written until they are complete. */
    Path folder() {
        return folder;
    }

    /** Returns what an earlier run logged, and removes its unfinished files and its last line if that is torn. */
    List<Entry> recover() throws IOException {
        removeUnfinishedFiles();
        // Opening the log a second time would release its lock.
        byte[] bytes = Channels.newInputStream(channel).readAllBytes();
        List<Entry> entries = new ArrayList<>();
        int start = 0;
        for (int end = 0; end < bytes.length; end++) {
            if (bytes[end] == '\n') {
                ManifestJson.parse(Arrays.copyOfRange(bytes, start, end), Entry.class)
                        .ifPresent(entries::add);
                start = end + 1;
            }
        }
        channel.truncate(start);
        return entries;
    }

    void append(Entry entry) throws IOException {
        Channels.newOutputStream(channel).write(ManifestJson.line(entry).getBytes(UTF_8));
        channel.force(false);
    }

    /** To be called once the manifest says all that the log does. */
    void clear() throws IOException {
        channel.truncate(0);
    }

    /** Leaves nothing behind if the log is empty. */
    @Override
    public void close() throws IOException {
        try (channel) {
            removeUnfinishedFiles();
            if (channel.size() > 0) {
                return;
            }
            Files.delete(log);
        }
        // This fails if the next export has moved in already.
        folder.toFile().delete();
    }

    private void removeUnfinishedFiles() throws IOException {
        for (Path file : FilePaths.list(folder, PendingFile::isPartial)) {
            Files.deleteIfExists(file);
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException noLocksOnThisFileSystem) {
            return true;
        }
    }
}
