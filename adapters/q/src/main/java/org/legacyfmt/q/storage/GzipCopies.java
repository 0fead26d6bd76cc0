package org.legacyfmt.q.storage;

import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.TempFolder;

/**
 * Opens logs, and expands those in gzip into the connection's temporary folder, since gzip allows no seeking. The copies
 * are a reference-counted LRU cache, so a year of logs is never on disk at once. Thread-safe.
 */
public final class GzipCopies {
    /** What idle copies may take, beside the one that was used last. */
    private static final long KEPT_BYTES = 1L << 30;

    private static final long SPARE_DISK_BYTES = 64L << 20;
    private static final int BUFFER_BYTES = 64 * 1024;

    private final TempFolder folder;
    private final Map<FileStamp, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);

    public GzipCopies(TempFolder folder) {
        this.folder = folder;
    }

    /** The open content of a file, for one thread. */
    final class Content implements AutoCloseable {
        private final QFile file;
        private final boolean cutOff;
        private @Nullable Copy copy;

        private Content(QFile file, boolean cutOff, @Nullable Copy copy) {
            this.file = file;
            this.cutOff = cutOff;
            this.copy = copy;
        }

        QFile file() {
            return file;
        }

        boolean isCutOff() {
            return cutOff;
        }

        @Override
        public void close() {
            file.close();
            if (copy != null) {
                release(copy);
                copy = null;
            }
        }
    }

    private record Expanded(FileStamp stamp, boolean cutOff) {}

    private final class Copy {
        private int users;
        private volatile @Nullable Expanded expanded;

        synchronized Expanded get(FileStamp source, ReadContext context) {
            Expanded known = expanded;
            if (known == null) {
                known = expand(source, context);
                expanded = known;
            }
            return known;
        }
    }

    static boolean isGzip(byte[] head) {
        return head.length >= 2 && head[0] == (byte) 0x1f && head[1] == (byte) 0x8b;
    }

    /** As much of the start of the content as expands. */
    static byte[] head(Path path, int limit) {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        try (InputStream stored = Files.newInputStream(path);
                InputStream content = new GZIPInputStream(stored)) {
            ByteStreams.limit(content, limit).transferTo(head);
        } catch (EOFException | ZipException e) {
            return head.toByteArray();
        } catch (IOException e) {
            throw FormatException.unreadable(path, e);
        }
        return head.toByteArray();
    }

    Content open(FileStamp stamp, ReadContext context) {
        Path path = stamp.path();
        byte[] head = DataFile.head(path, BlockTable.MAGIC_LENGTH);
        if (!isGzip(head)) {
            return new Content(
                    QFile.isWrapped(head) ? QFile.open(stamp, context) : QFile.openGrowing(stamp, path, context),
                    false,
                    null);
        }
        Copy copy = acquire(stamp);
        try {
            Expanded expanded = copy.get(stamp, context);
            return new Content(QFile.openGrowing(expanded.stamp(), path, context), expanded.cutOff(), copy);
        } catch (RuntimeException e) {
            release(copy);
            throw e;
        }
    }

    private synchronized Copy acquire(FileStamp stamp) {
        Copy copy = copies.computeIfAbsent(stamp, added -> new Copy());
        copy.users++;
        return copy;
    }

    private synchronized void release(Copy released) {
        released.users--;
        long kept = 0;
        for (Map.Entry<FileStamp, Copy> entry : Lists.reverse(new ArrayList<>(copies.entrySet()))) {
            Copy copy = entry.getValue();
            Expanded expanded = copy.expanded;
            if (copy.users == 0 && !copy.equals(released) && expanded != null) {
                kept += expanded.stamp().size();
                if (kept > KEPT_BYTES) {
                    copies.remove(entry.getKey());
                    folder.delete(expanded.stamp().path());
                }
            }
        }
    }

    private Expanded expand(FileStamp source, ReadContext context) {
        Path target = folder.newFile();
        try {
            boolean whole = transfer(source.path(), target, context);
            if (!source.isCurrent()) {
                throw FormatException.changed(source.path());
            }
            return new Expanded(FileStamp.of(target), !whole);
        } catch (RuntimeException e) {
            folder.delete(target);
            throw e;
        }
    }

    /** Returns false if the source is cut off. */
    private static boolean transfer(Path source, Path target, ReadContext context) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream stored = Files.newInputStream(source);
                InputStream content = new GZIPInputStream(stored, BUFFER_BYTES);
                OutputStream out = Files.newOutputStream(target)) {
            long room = Files.getFileStore(target).getUsableSpace() - SPARE_DISK_BYTES;
            long written = 0;
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                context.cancellation().check();
                written += count;
                if (written > Math.max(room, SPARE_DISK_BYTES)) {
                    throw FormatException.overLimit(
                            source, "it expands to more than the temporary folder has room for (option tempDirectory)");
                }
                out.write(buffer, 0, count);
            }
            return true;
        } catch (EOFException e) {
            return false;
        } catch (ZipException e) {
            throw FormatException.damaged(source, "its gzip stream does not expand: " + e.getMessage());
        } catch (IOException e) {
            throw new FormatException(
                    Fault.UNREADABLE, "Cannot expand " + source + " into " + target + ": " + e.getMessage(), e);
        }
    }
}
