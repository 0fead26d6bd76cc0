package org.legacyfmt.function;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.vector.Hashes;

/**
 * The sort keys of short texts, which all the threads of one call share. Making a key takes ten times as long as finding
 * one, and each block's dictionary repeats the texts of the others. It is a hash table that never evicts: once it is full,
 * it takes no more.
 */
final class SortKeyCache {
    static final int LONGEST_TEXT = Byte.MAX_VALUE;

    private static final long MAX_BYTES = Math.min(64 << 20, Heap.SIZE / 64);
    private static final int BYTES_PER_ENTRY = 20;
    private static final int PROBES = 4;

    /** An entry is the text's length in one byte, the text, and the key. */
    private final AtomicReferenceArray<byte @Nullable []> slots =
            new AtomicReferenceArray<>(Integer.highestOneBit((int) (MAX_BYTES / 40)));

    private final AtomicLong bytes = new AtomicLong();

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
        for (int probe = 0; probe < PROBES && bytes.get() < MAX_BYTES; probe++) {
            int slot = (home + probe) & (slots.length() - 1);
            if (slots.getAcquire(slot) == null) {
                byte[] entry = new byte[1 + end - start + key.length];
                entry[0] = (byte) (end - start);
                System.arraycopy(text, start, entry, 1, end - start);
                System.arraycopy(key, 0, entry, keyStart(entry), key.length);
                slots.setRelease(slot, entry);
                bytes.addAndGet(BYTES_PER_ENTRY + entry.length);
                return;
            }
        }
    }
}
