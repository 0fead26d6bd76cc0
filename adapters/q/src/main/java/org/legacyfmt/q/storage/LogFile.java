package org.legacyfmt.q.storage;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;

/**
 * A tickerplant's log: a serialized general list that q appends to without counting. It keeps its index for as long as
 * the file only grows. Thread-safe.
 *
 * <pre>ff 01 00 | attribute:1 | count:4 | messages</pre>
 */
public final class LogFile {
    static final int HEADER = SerializedValues.MAGIC_LENGTH + SerializedValues.LIST_HEADER;

    private static final byte[] MAGIC = {(byte) 0xff, 1, TypeCodes.LIST};
    private static final int HEAD_BYTES = 64 * 1024;
    private static final int ITEMS_TRIED = 16;

    private final Path path;
    private final LogName name;
    private final GzipCopies copies;

    /** Statements that need a new index at once each make it, so that none waits where it cannot be cancelled. */
    private volatile @Nullable Watched<LogIndex> latest;

    public LogFile(Path path, GzipCopies copies) {
        this.path = path;
        this.name = LogName.of(path);
        this.copies = copies;
    }

    /**
     * Whether a file is a list with a message among its first items. A log that is empty, or cut off in its first
     * message, looks like any other list, and is told by the date in its name.
     */
    public static boolean isLog(Path path) {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            return false;
        }
        byte[] head = head(path, HEADER);
        if (head.length < HEADER || !Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            return false;
        }
        QFile file = QFile.inMemory(path, head(path, HEAD_BYTES), plainContext());
        return holdsCall(file) || (LogName.of(path).date() != null && file.int32(HEADER - Integer.BYTES) == 0);
    }

    public Path path() {
        return path;
    }

    public LogName name() {
        return name;
    }

    /** Whether both logs have messages, and the same ones for as far as the first few kilobytes of both reach. */
    public boolean startsLike(LogFile other) {
        byte[] mine = head(path, HEAD_BYTES);
        byte[] theirs = head(other.path, HEAD_BYTES);
        int length = Math.min(mine.length, theirs.length);
        return length > HEADER && Arrays.equals(mine, HEADER, length, theirs, HEADER, length);
    }

    /** The index of the file as it is now. Only what has been appended since the last call is walked. */
    public LogIndex index(ReadContext context) {
        Watched<LogIndex> earlier = latest;
        Watched<LogIndex> current =
                Watched.refresh(earlier, path, stamp -> walk(stamp, earlier == null ? null : earlier.value(), context));
        latest = current;
        return current.value();
    }

    /**
     * Opens a chunk for the rows of some signatures.
     *
     * @param columns for each wanted signature, the column of its messages that each target reads
     */
    public LogReader open(
            LogIndex index,
            LogIndex.Chunk chunk,
            Map<MessageSignature, List<Integer>> columns,
            List<ColumnTarget> targets,
            ReadContext context) {
        GzipCopies.Content content = copies.open(index.stamp(), context);
        try {
            if (!index.describes(content.file())) {
                throw FormatException.changed(path);
            }
            return new LogReader(content, chunk, columns, targets, context);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    private LogIndex walk(FileStamp stamp, @Nullable LogIndex earlier, ReadContext context) {
        try (GzipCopies.Content content = copies.open(stamp, context)) {
            LogIndexer indexer = new LogIndexer(content.file(), context);
            if (earlier != null && mayContinue(earlier.stamp(), stamp) && earlier.describes(content.file())) {
                indexer.resume(earlier);
            }
            return indexer.walk(stamp, content.isCutOff());
        }
    }

    private static boolean mayContinue(FileStamp earlier, FileStamp now) {
        return now.equals(earlier) || (Objects.equals(now.fileKey(), earlier.fileKey()) && now.size() > earlier.size());
    }

    private static boolean holdsCall(QFile head) {
        SerializedValues values = new SerializedValues(head, HEADER);
        try {
            for (int item = 0; item < ITEMS_TRIED; item++) {
                long start = values.position();
                if (MessageCursor.skipCall(values) && values.peekType() >= 0) {
                    return true;
                }
                values.seek(start);
                values.skip(0);
            }
            return false;
        } catch (FormatException endOfTheHead) {
            return false;
        }
    }

    /** As much of the start of the content as can be read. It does not mind that the file grows. */
    private static byte[] head(Path path, int limit) {
        byte[] stored = DataFile.head(path, limit);
        byte[] magic = Arrays.copyOf(stored, BlockTable.MAGIC_LENGTH);
        if (GzipCopies.isGzip(magic)) {
            return GzipCopies.head(path, limit);
        }
        if (!QFile.isWrapped(magic)) {
            return stored;
        }
        try (QFile file = QFile.open(FileStamp.of(path), plainContext())) {
            return file.copy(0, (int) Math.min(file.size(), limit));
        } catch (FormatException sealed) {
            return stored;
        }
    }

    private static ReadContext plainContext() {
        return ReadContext.beginningNow(Cache.NONE, StandardCharsets.UTF_8, Cancellation.NEVER);
    }
}
