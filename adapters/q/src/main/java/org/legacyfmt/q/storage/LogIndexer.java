package org.legacyfmt.q.storage;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.q.storage.LogIndex.Chunk;
import org.legacyfmt.q.storage.LogIndex.Skipped;
import org.legacyfmt.q.storage.LogIndex.Totals;
import org.legacyfmt.q.storage.MessageCursor.Item;

/** Makes a {@link LogIndex} in one walk, which may go on from where an earlier one ended. */
final class LogIndexer {
    private static final int CHUNK_BYTES = 8 << 20;
    private static final int MAX_SIGNATURES = 10_000;
    private static final int BYTES_PER_ENTRY = 64;

    /** The unit in which a file system leaves zeros where a crash has lost data. */
    private static final int PAGE = 4096;

    /** Two empty lists in a row, which is what zeros decode as. */
    private static final int ZERO_RUN = 2 * SerializedValues.LIST_HEADER;

    private final QFile file;
    private final ReadContext context;
    private final Allowance allowance;
    private final Map<MessageSignature, Tally> tallies = new LinkedHashMap<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<String, Skipped> skipped = new LinkedHashMap<>();
    private long chunkStart = LogFile.HEADER;
    private long itemsBeforeChunk;
    private long soundEnd = LogFile.HEADER;
    private long items;

    /** The running totals of one signature. */
    private static final class Tally {
        private long rows;
        private long bytes;
        private long chunkRows;
    }

    LogIndexer(QFile file, ReadContext context) {
        this.file = file;
        this.context = context;
        this.allowance = Allowance.forLogIndex(file.path());
    }

    /** Takes over an index of the same file's beginning, and opens its last chunk again. */
    void resume(LogIndex earlier) {
        earlier.signatures().forEach((signature, totals) -> {
            Tally tally = tally(signature);
            tally.rows = totals.rows();
            tally.bytes = totals.bytes();
        });
        earlier.chunks().forEach(this::add);
        Chunk last = chunks.remove(chunks.size() - 1);
        last.rows().forEach((signature, rows) -> tally(signature).chunkRows = rows);
        skipped.putAll(earlier.skipped());
        chunkStart = last.start();
        itemsBeforeChunk = last.itemsBefore();
        soundEnd = last.end();
        items = last.itemsBefore() + last.items();
    }

    /** @param cutOff whether the content is known to be only the beginning of the log */
    LogIndex walk(FileStamp stamp, boolean cutOff) {
        if (file.size() < LogFile.HEADER) {
            throw file.damaged(0, "it ends within the header of a log");
        }
        String stop = walkItems();
        if (stop == null && cutOff) {
            stop = "the gzip file is cut off";
        }
        endChunk();
        Unread tail = stop == null
                ? null
                : new Unread(
                        file.path(),
                        "from byte " + soundEnd + (file.size() == stamp.size() ? "" : " after expansion"),
                        file.size() - soundEnd,
                        stop,
                        "the " + items + " messages before it are read, and another copy of the log may have the rest");
        return new LogIndex(
                stamp,
                file.size(),
                ImmutableMap.copyOf(Maps.transformValues(tallies, tally -> new Totals(tally.rows, tally.bytes))),
                List.copyOf(chunks),
                ImmutableMap.copyOf(skipped),
                tail,
                LogIndex.fingerprint(file, soundEnd));
    }

    /** Returns why the walk ended before the file did, if it did. */
    private @Nullable String walkItems() {
        MessageCursor<Tally> cursor = new MessageCursor<>(file, soundEnd, context, this::tally);
        while (soundEnd < file.size()) {
            Item item;
            try {
                item = cursor.nextItem();
            } catch (FormatException e) {
                if (e.fault() == Fault.CHANGED || e.fault() == Fault.UNREADABLE) {
                    throw e;
                }
                String cause = String.valueOf(e.getMessage()).replace(file.path() + " ", "the log ");
                return "message " + (items + 1) + " is cut off, still being written or malformed (" + cause + ")";
            }
            if (isLostToZeros(item, cursor.end())) {
                return "the log goes on with zeros in place of message " + (items + 1) + ", as after a crash";
            }
            if (soundEnd - chunkStart >= CHUNK_BYTES) {
                endChunk();
            }
            count(item, cursor);
            soundEnd = cursor.end();
            items++;
        }
        return null;
    }

    /** Zeros that start at a page boundary inside a message still decode, but as values that were never written. */
    private boolean isLostToZeros(Item item, long end) {
        if (item == Item.NO_CALL && isZero(soundEnd, soundEnd + ZERO_RUN)) {
            return true;
        }
        long lastPage = (end - 1) / PAGE * PAGE;
        return lastPage > soundEnd && end + ZERO_RUN <= file.size() && isZero(lastPage, end + ZERO_RUN);
    }

    private boolean isZero(long from, long to) {
        for (long offset = from; offset < Math.min(to, file.size()); offset++) {
            if (file.unsignedByte(offset) != 0) {
                return false;
            }
        }
        return true;
    }

    private void count(Item item, MessageCursor<Tally> cursor) {
        long bytes = cursor.end() - soundEnd;
        if (item != Item.MESSAGE) {
            String reason = item == Item.NO_CALL
                    ? "an item is no message of the form (function; table; rows)"
                    : "a message holds lists of unequal length, enumerations or other values that are not rows";
            skipped.merge(reason, new Skipped(soundEnd, 1, bytes), Skipped::plus);
        }
        while (cursor.nextPayload()) {
            Tally tally = cursor.signature();
            tally.rows += cursor.payload().rows();
            tally.chunkRows += cursor.payload().rows();
            tally.bytes += bytes;
            bytes = 0;
        }
    }

    private Tally tally(MessageSignature signature) {
        return tallies.computeIfAbsent(signature, added -> {
            if (tallies.size() == MAX_SIGNATURES) {
                throw FormatException.overLimit(
                        file.path(), "its messages have more than " + MAX_SIGNATURES + " signatures");
            }
            allowance.take((long) BYTES_PER_ENTRY * (added.types().size() + 1));
            allowance.take(2L * (added.function() + added.table() + added.names()).length());
            return new Tally();
        });
    }

    private void endChunk() {
        ImmutableMap.Builder<MessageSignature, Long> rows = ImmutableMap.builder();
        tallies.forEach((signature, tally) -> {
            if (tally.chunkRows > 0) {
                rows.put(signature, tally.chunkRows);
                tally.chunkRows = 0;
            }
        });
        add(new Chunk(chunkStart, soundEnd, itemsBeforeChunk, items - itemsBeforeChunk, rows.buildOrThrow()));
        chunkStart = soundEnd;
        itemsBeforeChunk = items;
    }

    private void add(Chunk chunk) {
        allowance.take((long) BYTES_PER_ENTRY * (chunk.rows().size() + 1));
        chunks.add(chunk);
    }
}
