package org.legacyfmt.core.vector;

import java.util.Arrays;

/**
 * Codes that point into a dictionary. A row is NULL if its entry is.
 *
 * <p>The dictionary is never reused or changed, and its producer gives the same instance for as long as it can, so that
 * work done for each entry can be remembered by its identity. Entries may repeat, be unused and lie in any order.
 */
public final class DictionaryVector extends Vector {
    private static final int[] ZEROS = new int[Batch.MAX_ROWS];

    private final FlatVector dictionary;
    private final int[] codes;

    public DictionaryVector(FlatVector dictionary, int[] codes, int size) {
        super(size);
        this.dictionary = dictionary;
        this.codes = codes;
    }

    /** Repeats the only row of a vector that nobody will reuse. */
    public static DictionaryVector constant(FlatVector value, int size) {
        return new DictionaryVector(value, size <= ZEROS.length ? ZEROS : new int[size], size);
    }

    public FlatVector dictionary() {
        return dictionary;
    }

    public int[] codes() {
        return codes;
    }

    public boolean isConstant() {
        return dictionary.size() == 1;
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(codes[row]);
    }

    @Override
    public boolean mayHaveNulls() {
        return dictionary.mayHaveNulls();
    }

    @Override
    public Vector take(int[] rows, int count) {
        int[] taken = new int[count];
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= rows[i];
            taken[i] = rows[i] < 0 ? -1 : codes[rows[i]];
        }
        return signs < 0 ? dictionary.take(taken, count) : new DictionaryVector(dictionary, taken, count);
    }

    /** The copy shares the dictionary. */
    @Override
    public DictionaryVector copy() {
        return isConstant()
                ? constant(dictionary, size())
                : new DictionaryVector(dictionary, Arrays.copyOf(codes, size()), size());
    }

    @Override
    public FlatVector flat() {
        return dictionary.take(codes, size());
    }

    /** Counts the codes alone, as the dictionary is shared. */
    @Override
    public long retainedBytes() {
        return (long) codes.length * Integer.BYTES;
    }
}
