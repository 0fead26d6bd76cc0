package org.legacyfmt.exec.key;

import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;

/** Numbers keys of several columns with one hash table of whole rows, by open addressing. */
final class RowIds {
    private static final long HASH_BITS = -1L << Integer.SIZE;

    private final RowStore store;
    private final Cancellation cancellation;
    private FlatVector[] stored;

    /** The high half of a hash and then an id plus one, or 0 where empty. */
    private long[] slots = new long[4 * Batch.MAX_ROWS];

    RowIds(List<DataType> types, Cancellation cancellation) {
        this.store = new RowStore(types);
        this.stored = store.columns();
        this.cancellation = cancellation;
    }

    int size() {
        return store.size();
    }

    long bytes() {
        return store.bytes() + (long) slots.length * Long.BYTES;
    }

    FlatVector values(int column, int[] ids, int count) {
        return stored[column].take(ids, count);
    }

    /** Writes the ids of the first rows. An absent key is added, or else gives -1. */
    void ids(FlatVector[] keys, int count, boolean adds, int[] ids, Buffers scratch) {
        while (adds && size() + count > slots.length / 2) {
            grow();
        }
        long[] hashes = Hashes.ofRows(keys, 0, count, scratch.longs(count));
        guess(hashes, count, ids);
        KeyEquality.verify(stored, keys, count, ids);
        int[] fresh = scratch.ints(count);
        int added = settle(keys, hashes, count, adds, ids, fresh);
        if (added > 0) {
            store.appendPicked(keys, fresh, added);
            stored = store.columns();
        }
    }

    /** Writes the first id that has each hash, or -1. */
    private void guess(long[] hashes, int count, int[] ids) {
        int shift = Long.numberOfLeadingZeros(slots.length - 1L);
        // A pass without branches, in which the processor waits for many cache misses at once.
        for (int row = 0; row < count; row++) {
            ids[row] = (int) slots[(int) (hashes[row] >>> shift)];
        }
        for (int row = 0; row < count; row++) {
            int slot = (int) (hashes[row] >>> shift);
            while (slots[slot] != 0 && ((slots[slot] ^ hashes[row]) & HASH_BITS) != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            ids[row] = (int) slots[slot] - 1;
        }
    }

    /** Probes for the rows that have no id yet. Lists those that bring a new key, and returns how many do. */
    private int settle(FlatVector[] keys, long[] hashes, int count, boolean adds, int[] ids, int[] fresh) {
        int shift = Long.numberOfLeadingZeros(slots.length - 1L);
        int known = size();
        int added = 0;
        for (int row = 0; row < count; row++) {
            if (ids[row] >= 0) {
                continue;
            }
            long hash = hashes[row] & HASH_BITS;
            int slot = (int) (hash >>> shift);
            for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
                int id = (int) slots[slot] - 1;
                if ((slots[slot] & HASH_BITS) == hash
                        && KeyEquality.holds(
                                id < known ? stored : keys, id < known ? id : fresh[id - known], keys, row)) {
                    break;
                }
            }
            if (adds && slots[slot] == 0) {
                fresh[added++] = row;
                slots[slot] = hash | (long) (known + added);
            }
            ids[row] = (int) slots[slot] - 1;
        }
        return added;
    }

    private void grow() {
        slots = BytesIds.doubled(slots, cancellation);
    }
}
