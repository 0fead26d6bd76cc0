package org.legacyfmt.function;

import com.google.common.math.IntMath;
import java.util.Arrays;
import java.util.BitSet;
import org.legacyfmt.core.vector.Hashes;

/**
 * Some longs, of which a batch is tested almost without a branch. Each has one slot in a sparse hash table, and only a
 * value whose slot several members share needs a binary search. Immutable.
 */
final class LongSet {
    private static final int SLOTS_PER_MEMBER = 16;
    private static final int MAX_SLOTS = 1 << 16;

    private final long[] sorted;
    private final long[] slots;
    private final boolean[] isShared;
    private final int shift;

    /** Takes over an array that is not empty. */
    LongSet(long[] members) {
        Arrays.sort(members);
        this.sorted = members;
        this.slots = new long
                [IntMath.ceilingPowerOfTwo((int) Math.min(MAX_SLOTS, (long) SLOTS_PER_MEMBER * members.length))];
        this.isShared = new boolean[slots.length];
        this.shift = Long.numberOfLeadingZeros(slots.length - 1L);
        // A spare slot repeats a member, so that it needs no mark of being empty.
        Arrays.fill(slots, members[0]);
        BitSet taken = new BitSet();
        for (long member : members) {
            int slot = slotOf(member);
            isShared[slot] = taken.get(slot);
            taken.set(slot);
            slots[slot] = member;
        }
    }

    /** Writes the rows whose values are members, and returns how many there are. */
    int select(long[] values, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            long value = values[row];
            int slot = slotOf(value);
            long difference = slots[slot] ^ value;
            rows[count] = row;
            count += isShared[slot]
                    ? ~Arrays.binarySearch(sorted, value) >>> 31
                    : (int) (~(difference | -difference) >>> 63);
        }
        return count;
    }

    private int slotOf(long value) {
        return (int) ((value * Hashes.SPREAD) >>> shift);
    }
}
