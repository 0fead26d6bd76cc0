package org.legacyfmt.core.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A temporary folder, readable by its owner alone, that does not outlive its process. A shutdown hook removes it when
 * the JVM exits. If the process is killed, the system releases the lock on a file in it, by which others know that the
 * folder is abandoned.
 */
final class LockedFolder {
    private static final String PREFIX = "legacyfmt-";
    private static final String LOCK = "owner.lock";

    /** The lock file's name before its owner locks it and before it lets go, so that nobody finds it free. */
    private static final String HIDDEN_LOCK = "owner.hidden";

    private final Path path;
    private final FileChannel lock;
    private final Thread hook = new Thread(null, this::removeAtExit, "legacyfmt-cleanup", 0, false);

    private LockedFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static LockedFolder create(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path path = Files.createTempDirectory(parent, ownPrefix());
        Path hidden = path.resolve(HIDDEN_LOCK);
        LockedFolder folder = new LockedFolder(path, FileChannel.open(hidden, CREATE_NEW, WRITE));
        if (tryLock(folder.lock)) {
            Files.move(hidden, path.resolve(LOCK));
        }
        try {
            Runtime.getRuntime().addShutdownHook(folder.hook);
        } catch (IllegalStateException exiting) {
            // Another hook is running a query. What it leaves, the next process removes.
        }
        return folder;
    }

    /** Removes the folders whose processes have ended. Those of other users, which it cannot open, stay. */
    static void removeAbandoned(Path parent) {
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(parent, path -> FilePaths.name(path).startsWith(PREFIX))) {
            for (Path folder : folders) {
                // On POSIX, closing any descriptor of a file drops the process's lock on it, so ours are never opened.
                if (!FilePaths.name(folder).startsWith(ownPrefix())) {
                    removeIfAbandoned(folder);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // No query depends on this.
        }
    }

    Path path() {
        return path;
    }

    boolean isIntact() {
        return Files.isDirectory(path, NOFOLLOW_LINKS);
    }

    void remove() throws IOException {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running too, and whichever comes second finds nothing.
        }
        delete();
    }

    private void removeAtExit() {
        try {
            delete();
        } catch (IOException inUse) {
            // The next process removes it.
        }
    }

    /** Windows and NFS keep a folder that holds an open file, so the lock cannot last through the removal. */
    private synchronized void delete() throws IOException {
        try (lock) {
            emptyAndHideLock();
        } catch (IOException | DirectoryIteratorException changed) {
            // A cleaner has been here, or the file system has no locks. What remains goes next.
        }
        try {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            if (Files.exists(path, NOFOLLOW_LINKS)) {
                throw e;
            }
        }
    }

    /** The files go first: if the process is killed meanwhile, the next one still finds the folder abandoned. */
    private void emptyAndHideLock() throws IOException {
        if (isIntact()) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(path, file -> !file.endsWith(LOCK))) {
                for (Path file : files) {
                    Files.deleteIfExists(file);
                }
            }
            Files.move(path.resolve(LOCK), path.resolve(HIDDEN_LOCK));
        }
    }

    private static void removeIfAbandoned(Path folder) {
        Path lockFile = folder.resolve(LOCK);
        if (Files.isDirectory(folder, NOFOLLOW_LINKS) && Files.isRegularFile(lockFile, NOFOLLOW_LINKS)) {
            try (FileChannel channel = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
                // An owner that has let go since the file was opened has hidden it, and removes the folder itself.
                if (tryLock(channel) && Files.exists(lockFile, NOFOLLOW_LINKS)) {
                    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            } catch (IOException notOurs) {
                // It is another user's, or another process is removing it.
            }
        }
    }

    /** False also on a file system without locks, where no folder is ever taken for abandoned. */
    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException | OverlappingFileLockException unavailable) {
            return false;
        }
    }

    /** It is the same for every copy of this class in the process, and differs from that of an earlier holder of its id. */
    private static String ownPrefix() {
        ProcessHandle process = ProcessHandle.current();
        long started = process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
        return PREFIX + process.pid() + "-" + started + "-";
    }
}
