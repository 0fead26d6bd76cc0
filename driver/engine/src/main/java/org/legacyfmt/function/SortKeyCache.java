package org.legacyfmt.function;

import com.google.common.collect.MapMaker;
import java.util.Arrays;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.vector.Hashes;

/**
 * The sort keys of short texts in one collation. Making a key takes ten times as long as finding one, and each block's
 * dictionary repeats the texts of the others. All statements share one cache, so that its size does not grow with their
 * number, and it goes with the last of them. Once it is full, a new key can only replace the one in its slot.
 */
final class SortKeyCache {
    static final int LONGEST_TEXT = Byte.MAX_VALUE;

    private static final long MAX_BYTES = Math.min(64 << 20, Heap.SIZE / 64);
    private static final int BYTES_PER_ENTRY = 20;
    private static final int PROBES = 4;

    private static final ConcurrentMap<String, SortKeyCache> IN_USE =
            new MapMaker().weakValues().makeMap();

    /** An entry is the text's length in one byte, the text, and the key. */
    private final AtomicReferenceArray<byte @Nullable []> slots =
            new AtomicReferenceArray<>(Integer.highestOneBit((int) (MAX_BYTES / 40)));

    private final AtomicLong bytes = new AtomicLong();

    private SortKeyCache() {}

    static SortKeyCache of(String collation) {
        return IN_USE.computeIfAbsent(collation, unused -> new SortKeyCache());
    }

    int home(byte[] text, int start, int end) {
        return (int) (Hashes.ofBytes(text, start, end) >>> Long.numberOfLeadingZeros(slots.length() - 1L));
    }

    /** The length of the entry in a slot. Asking for those of a batch in a row overlaps their cache misses. */
    int prefetch(int slot) {
        byte[] entry = slots.getAcquire(slot);
        return entry == null ? 0 : entry.length;
    }

    /** The entry for a text, whose key starts at {@link #keyStart}. */
    byte @Nullable [] find(int home, byte[] text, int start, int end) {
        for (int probe = 0; probe < PROBES; probe++) {
            byte[] entry = slots.getAcquire((home + probe) & (slots.length() - 1));
            if (entry == null || Arrays.equals(entry, 1, keyStart(entry), text, start, end)) {
                return entry;
            }
        }
        return null;
    }

    static int keyStart(byte[] entry) {
        return 1 + entry[0];
    }

    void offer(int home, byte[] text, int start, int end, byte[] key) {
        int slot = home;
        for (int probe = 1; probe < PROBES && bytes.get() < MAX_BYTES && slots.getAcquire(slot) != null; probe++) {
            slot = (home + probe) & (slots.length() - 1);
        }
        byte[] replaced = slots.getAcquire(slot);
        int length = 1 + end - start + key.length;
        long growth = replaced == null ? BYTES_PER_ENTRY + length : length - replaced.length;
        if (growth > 0 && bytes.get() >= MAX_BYTES) {
            return;
        }
        byte[] entry = new byte[length];
        entry[0] = (byte) (end - start);
        System.arraycopy(text, start, entry, 1, end - start);
        System.arraycopy(key, 0, entry, keyStart(entry), key.length);
        if (slots.compareAndSet(slot, replaced, entry)) {
            bytes.addAndGet(growth);
        }
    }
}
