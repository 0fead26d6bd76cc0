package org.legacyfmt.exec.key;

import java.util.Arrays;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Hashes;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Buffers;

/** Numbers texts or byte strings by open addressing. */
final class BytesIds implements ValueIds {
    private static final int SLOTS_PER_CHECK = 1 << 18;
    private static final long HASH_BITS = -1L << Integer.SIZE;

    private final Cancellation cancellation;

    /** The high half of a hash and then an id plus one, or 0 where empty. */
    private long[] slots = new long[64];

    private int shift = Long.numberOfLeadingZeros(slots.length - 1L);
    private byte[] data = new byte[64];

    /** Where each value starts, and where the last one ends. */
    private int[] offsets = new int[16];

    private int size;
    private int nullId = -1;

    BytesIds(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void ids(FlatVector values, int count, boolean adds, int[] ids, Buffers scratch) {
        BytesVector vector = (BytesVector) values;
        byte[] bytes = vector.data();
        int[] starts = vector.starts();
        int[] ends = vector.ends();
        long[] hashes = scratch.longs(count);
        for (int row = 0; row < count; row++) {
            hashes[row] = Hashes.ofBytes(bytes, starts[row], ends[row]) & HASH_BITS;
        }
        // A pass without branches, in which the processor waits for many cache misses at once.
        for (int row = 0; row < count; row++) {
            long slot = slots[(int) (hashes[row] >>> shift)];
            ids[row] = (slot & HASH_BITS) == hashes[row] ? (int) slot - 1 : -1;
        }
        for (int row = 0; row < count; row++) {
            if (vector.isNull(row)) {
                nullId = adds && nullId < 0 ? append(bytes, 0, 0) : nullId;
                ids[row] = nullId;
            } else if (ids[row] < 0 || !holds(ids[row], bytes, starts[row], ends[row])) {
                ids[row] = id(hashes[row], bytes, starts[row], ends[row], adds);
            }
        }
    }

    @Override
    public FlatVector values(int[] ids, int count) {
        int[] starts = new int[count];
        int[] ends = new int[count];
        boolean[] nulls = nullId < 0 ? null : new boolean[count];
        for (int i = 0; i < count; i++) {
            starts[i] = offsets[ids[i]];
            ends[i] = offsets[ids[i] + 1];
            if (nulls != null) {
                nulls[i] = ids[i] == nullId;
            }
        }
        return new BytesVector(data, starts, ends, nulls, count);
    }

    @Override
    public long bytes() {
        return (long) slots.length * Long.BYTES + (long) offsets.length * Integer.BYTES + ColumnStore.textCost(data);
    }

    private int id(long hash, byte[] bytes, int start, int end, boolean adds) {
        int slot = (int) (hash >>> shift);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if ((slots[slot] & HASH_BITS) == hash && holds((int) slots[slot] - 1, bytes, start, end)) {
                return (int) slots[slot] - 1;
            }
        }
        if (!adds) {
            return -1;
        }
        int id = append(bytes, start, end);
        slots[slot] = hash | (id + 1L);
        if (size > slots.length / 2) {
            slots = doubled(slots, cancellation);
            shift--;
        }
        return id;
    }

    private boolean holds(int id, byte[] bytes, int start, int end) {
        return KeyEquality.bytesAreEqual(data, offsets[id], offsets[id + 1], bytes, start, end);
    }

    private int append(byte[] bytes, int start, int end) {
        int from = offsets[size];
        long to = (long) from + end - start;
        if (to > data.length) {
            data = Arrays.copyOf(data, ColumnStore.grown(data.length, to));
        }
        if (size + 2 > offsets.length) {
            offsets = Arrays.copyOf(offsets, ColumnStore.grown(offsets.length, size + 2L));
        }
        System.arraycopy(bytes, start, data, from, end - start);
        offsets[size + 1] = (int) to;
        return size++;
    }

    /** Rehashes slots that have the high bits of their hashes in their own high bits. */
    static long[] doubled(long[] old, Cancellation cancellation) {
        long[] slots = new long[old.length * 2];
        int shift = Long.numberOfLeadingZeros(slots.length - 1L);
        for (int i = 0; i < old.length; i++) {
            if (i % SLOTS_PER_CHECK == SLOTS_PER_CHECK - 1) {
                cancellation.check();
            }
            if (old[i] != 0) {
                int slot = (int) (old[i] >>> shift);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = old[i];
            }
        }
        return slots;
    }
}
