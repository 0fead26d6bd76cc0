package org.legacyfmt.q.storage;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FileStamp;

/**
 * A sparse index of the sound beginning of a log: which signatures have rows in each few megabytes of it.
 *
 * @param stamp the file as it was walked
 * @param contentBytes its size after expansion
 * @param signatures in the order in which they first occur
 * @param chunks at least one; together they reach from the header to the end of the last sound item
 * @param skipped the items that give no rows
 * @param tail what follows the last sound item, if anything does
 * @param fingerprint tells a file that has grown from one that was written anew
 */
public record LogIndex(
        FileStamp stamp,
        long contentBytes,
        ImmutableMap<MessageSignature, Totals> signatures,
        List<Chunk> chunks,
        ImmutableMap<String, Skipped> skipped,
        @Nullable Unread tail,
        long fingerprint) {
    private static final int FINGERPRINT_BYTES = 4096;

    /** The rows of one signature, and the bytes of their messages. */
    public record Totals(long rows, long bytes) {}

    /**
     * A run of whole items.
     *
     * @param itemsBefore how many the log has before it
     */
    public record Chunk(long start, long end, long itemsBefore, long items, Map<MessageSignature, Long> rows) {
        public long rowsOf(Set<MessageSignature> signatures) {
            return signatures.stream()
                    .mapToLong(signature -> rows.getOrDefault(signature, 0L))
                    .sum();
        }
    }

    /** The items that give no rows for one reason. */
    record Skipped(long firstOffset, long items, long bytes) {
        Skipped plus(Skipped later) {
            return new Skipped(firstOffset, items + later.items, bytes + later.bytes);
        }
    }

    /** A checksum of both ends of the content up to an offset. It leaves out the header, whose count may change. */
    static long fingerprint(QFile file, long end) {
        int length = (int) Math.min(FINGERPRINT_BYTES, end - LogFile.HEADER);
        CRC32C checksum = new CRC32C();
        checksum.update(file.view(LogFile.HEADER, length));
        checksum.update(file.view(end - length, length));
        return checksum.getValue();
    }

    /** Whether a file still starts with what was walked. */
    boolean describes(QFile file) {
        long end = chunks.get(chunks.size() - 1).end();
        return end <= file.size() && fingerprint(file, end) == fingerprint;
    }

    public List<Unread> unread() {
        List<Unread> unread = new ArrayList<>();
        skipped.forEach((reason, items) -> unread.add(new Unread(
                stamp.path(),
                (items.items() == 1 ? "1 item, at byte " : items.items() + " items, the first at byte ")
                        + items.firstOffset(),
                items.bytes(),
                reason,
                "look at such items in q, with get")));
        if (tail != null) {
            unread.add(tail);
        }
        return unread;
    }
}
