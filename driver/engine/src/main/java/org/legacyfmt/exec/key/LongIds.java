package org.legacyfmt.exec.key;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongUnaryOperator;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.exec.store.ColumnStore;

/** Numbers longs: through a plain array while they lie close together, and otherwise by open addressing. */
final class LongIds {
    private static final int ALWAYS_DENSE_RANGE = 1 << 13;
    private static final int DENSE_SLOTS_PER_KEY = 6;
    private static final int CACHED_KEYS = 1 << 17;
    private static final int KEYS_PER_CHECK = 1 << 16;

    private final Cancellation cancellation;

    /** The ids that stand for something other than a long. */
    private final BitSet setAside = new BitSet();

    private long[] keys = new long[16];
    private int size;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** Ids plus one, or 0 where empty: by distance from {@link #base} if dense, and otherwise by hash. */
    private int[] slots = {};

    private boolean dense = true;
    private long base;
    private int shift;

    LongIds(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    int size() {
        return size;
    }

    long key(int id) {
        return keys[id];
    }

    long bytes() {
        return (long) keys.length * Long.BYTES + (long) slots.length * Integer.BYTES;
    }

    /**
     * Writes the ids, or a negative number where a key is absent, and says whether all were present.
     *
     * @param willAdd whether the caller will {@link #add} those, so that a key that has collided may count as absent
     */
    boolean find(long[] values, int count, boolean willAdd, int[] ids) {
        return dense ? findDense(values, count, ids) : findHashed(values, count, willAdd, ids);
    }

    int find(long key) {
        if (dense) {
            long distance = key - base;
            return distance >= 0 && distance < slots.length ? slots[(int) distance] - 1 : -1;
        }
        return slots[probe(key)] - 1;
    }

    int add(long key) {
        long distance = key - base;
        int slot = !dense ? probe(key) : distance >= 0 && distance < slots.length ? (int) distance : -1;
        if (slot >= 0 && slots[slot] != 0) {
            return slots[slot] - 1;
        }
        int id = append(key);
        min = Math.min(min, key);
        max = Math.max(max, key);
        if (slot < 0 || (!dense && size > slots.length / 2)) {
            layOut(key == min);
        } else {
            slots[slot] = id + 1;
        }
        return id;
    }

    /** Takes the next id for something that is not a long. */
    int setAside() {
        setAside.set(size);
        return append(0);
    }

    /** Changes every key, by a function that keeps their order. */
    void rekey(LongUnaryOperator change) {
        if (size > 0) {
            for (int id = 0; id < size; id++) {
                keys[id] = change.applyAsLong(keys[id]);
            }
            min = change.applyAsLong(min);
            max = change.applyAsLong(max);
            layOut(false);
        }
    }

    private boolean findDense(long[] values, int count, int[] ids) {
        int[] table = slots;
        long first = base;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            long distance = values[row] - first;
            int id = distance >= 0 && distance < table.length ? table[(int) distance] - 1 : -1;
            ids[row] = id;
            signs |= id;
        }
        return signs >= 0;
    }

    private boolean findHashed(long[] values, int count, boolean willAdd, int[] ids) {
        // The first pass has no branches, so the processor waits for many cache misses at once.
        int[] table = slots;
        for (int row = 0; row < count; row++) {
            ids[row] = table[home(values[row])] - 1;
        }
        long[] stored = keys;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            int id = ids[row];
            long difference = stored[id & ~(id >> 31)] ^ values[row];
            // -1 stays for an empty slot, and a slot that has another key gives -2.
            id = id < 0 || difference == 0 ? id : -2;
            ids[row] = id;
            signs |= id;
        }
        if (signs >= 0 || willAdd) {
            return signs >= 0;
        }
        signs = 0;
        for (int row = 0; row < count; row++) {
            if (ids[row] == -2) {
                ids[row] = table[probe(values[row])] - 1;
            }
            signs |= ids[row];
        }
        return signs >= 0;
    }

    private int home(long key) {
        return (int) (((key ^ (key >>> 32)) * Hashes.SPREAD) >>> shift);
    }

    /** The slot that has the key, or the empty one where it belongs. */
    private int probe(long key) {
        int slot = home(key);
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int append(long key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, ColumnStore.grown(size, size + 1L));
        }
        keys[size] = key;
        return size++;
    }

    private void layOut(boolean growsDownward) {
        long range = max - min;
        dense = range >= 0 && range < Math.max(ALWAYS_DENSE_RANGE, (long) size * DENSE_SLOTS_PER_KEY);
        if (dense) {
            long slack = range / 2 + 16;
            slots = new int[ColumnStore.grown(0, range + 1 + slack)];
            base = growsDownward ? min - slack : min - slack / 8;
        } else {
            // A small table can afford to be sparse, which saves collisions.
            slots = new int
                    [Integer.highestOneBit(size) * (size < ALWAYS_DENSE_RANGE ? 16 : size < CACHED_KEYS ? 8 : 4)];
            shift = Long.numberOfLeadingZeros(slots.length - 1L);
        }
        for (int id = 0; id < size; id++) {
            if (id % KEYS_PER_CHECK == KEYS_PER_CHECK - 1) {
                cancellation.check();
            }
            if (!setAside.get(id)) {
                slots[dense ? (int) (keys[id] - base) : emptySlot(keys[id])] = id + 1;
            }
        }
    }

    private int emptySlot(long key) {
        int slot = home(key);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
