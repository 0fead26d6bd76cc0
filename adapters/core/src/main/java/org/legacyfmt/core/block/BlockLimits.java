package org.legacyfmt.core.block;

import static org.legacyfmt.core.io.DataFile.MAX_ARRAY;

import org.legacyfmt.core.Heap;
import org.legacyfmt.core.Place;

/** Bounds on what is held in memory whole. They follow the heap, so that a larger one lifts them. */
public final class BlockLimits {

    public static final long MAX_BLOCK_BYTES = Heap.SIZE / 2;

    private BlockLimits() {}

    /** What the dictionaries that one table's columns keep throughout a scan may take together. */
    public static long dictionaryBudget() {
        return Math.min(MAX_ARRAY / 2, Heap.SIZE / 4);
    }

    /** An object is unpacked beside its stored bytes. */
    public static void checkObject(long bytes, Place place) {
        check(bytes, Math.min(MAX_ARRAY, Heap.SIZE / 4), "it takes ", "a quarter", place);
    }

    /** Whether a column is so large that the heap may have no room for a second copy of it. */
    public static boolean isHuge(long bytes) {
        return bytes > Heap.SIZE / 32;
    }

    /** For a column or a dictionary that is held once. */
    public static void checkColumn(long bytes, Place place) {
        check(bytes, Math.min(MAX_ARRAY, MAX_BLOCK_BYTES), "it takes ", "half", place);
    }

    /** A scan holds a block's columns together. */
    public static void checkBlock(long bytes, Place place) {
        check(bytes, MAX_BLOCK_BYTES, "the columns asked for take ", "half", place);
    }

    /** Text that we make is copied a few times on its way to a vector. */
    public static void checkValue(long bytes, Place place) {
        check(bytes, Math.min(MAX_ARRAY / 4, Heap.SIZE / 16), "the text of one value takes ", "a sixteenth", place);
    }

    private static void check(long bytes, long limit, String subject, String share, Place place) {
        if (bytes > limit) {
            throw place.overLimit(
                    subject + bytes + " bytes, and the limit is " + limit + " (at most " + share + " of the heap)");
        }
    }
}
