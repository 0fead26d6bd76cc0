package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import java.util.BitSet;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;

/**
 * A table's tombstones: ascending ranges of row numbers, stored as a tree in pre-order.
 *
 * <pre>
 * object = 00 | 01 01 node
 * node   = 01 count:u32 (first:u64 last:u64)*count | 00 count:u32 separator:u64*count node*(count + 1)
 * </pre>
 */
final class DeletedRows {
    static final DeletedRows NONE = new DeletedRows(new long[0], new long[0]);

    private static final int NODE_HEADER = 1 + Integer.BYTES;
    private static final int RANGE_BYTES = 2 * Long.BYTES;

    private final long[] firsts;
    private final long[] lasts;

    private DeletedRows(long[] firsts, long[] lasts) {
        this.firsts = firsts;
        this.lasts = lasts;
    }

    static DeletedRows parse(byte[] bytes, Place place) {
        if (bytes.length == 1 && bytes[0] == 0) {
            return NONE;
        }
        if (bytes.length < 2 || bytes[0] != 1 || bytes[1] != 1) {
            throw place.damaged("they do not begin as a tree does");
        }
        long[] firsts = new long[bytes.length / RANGE_BYTES];
        long[] lasts = new long[firsts.length];
        int ranges = 0;
        int at = 2;
        // Children follow their parent, so counting the nodes still to come walks a tree of any depth without a stack.
        for (long pending = 1; pending > 0; pending--) {
            if (at > bytes.length - NODE_HEADER || LittleEndian.u8(bytes, at) > 1) {
                throw place.damaged("there is no tree node at offset " + at);
            }
            boolean leaf = bytes[at] == 1;
            long count = LittleEndian.u32(bytes, at + 1);
            at += NODE_HEADER;
            if (count * (leaf ? RANGE_BYTES : Long.BYTES) > bytes.length - at) {
                throw place.damaged("a tree node's " + count + " entries pass the end of the object");
            }
            if (!leaf) {
                at += (int) count * Long.BYTES;
                pending += count + 1;
                continue;
            }
            for (int i = 0; i < count; i++, ranges++, at += RANGE_BYTES) {
                firsts[ranges] = LittleEndian.s64(bytes, at);
                lasts[ranges] = LittleEndian.s64(bytes, at + Long.BYTES);
                if (firsts[ranges] <= (ranges == 0 ? -1 : lasts[ranges - 1]) || lasts[ranges] < firsts[ranges]) {
                    throw place.damaged("the range at offset " + at + " is out of order");
                }
            }
        }
        if (at != bytes.length) {
            throw place.damaged((bytes.length - at) + " bytes follow the tree");
        }
        return new DeletedRows(Arrays.copyOf(firsts, ranges), Arrays.copyOf(lasts, ranges));
    }

    /** The deleted rows among {@code count} from {@code start} on, numbered from 0. */
    BitSet within(long start, int count) {
        BitSet deleted = new BitSet(0);
        int found = Arrays.binarySearch(lasts, start);
        for (int i = found < 0 ? -found - 1 : found; i < firsts.length && firsts[i] < start + count; i++) {
            deleted.set((int) Math.max(firsts[i] - start, 0), (int) Math.min(lasts[i] - start, count - 1) + 1);
        }
        return deleted;
    }
}
