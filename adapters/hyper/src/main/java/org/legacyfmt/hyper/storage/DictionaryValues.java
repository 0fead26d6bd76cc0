package org.legacyfmt.hyper.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** A code for each row, which numbers an entry of a dictionary. Entry 0 is NULL if any row is. */
final class DictionaryValues extends ColumnValues {
    /** Work done once for each entry pays for dates, strings and small dictionaries. Other numbers go flat. */
    private static final int MAX_CODED_NUMBERS = 256;

    private final FlatVector dictionary;
    private final Codes codes;
    private final StoredType type;
    private final int longest;

    DictionaryValues(FlatVector dictionary, Codes codes, StoredType type) {
        this.dictionary = dictionary;
        this.codes = codes;
        this.type = type;
        this.longest = StringValues.longest(dictionary);
    }

    FlatVector dictionary() {
        return dictionary;
    }

    DictionaryValues withDictionary(FlatVector entries) {
        return new DictionaryValues(entries, codes, type);
    }

    @Override
    public Vector read(Rows rows, Buffers buffers) {
        int[] entries = buffers.ints();
        int count = rows.count();
        codes.read(rows, entries);
        boolean flat = dictionary.size() > MAX_CODED_NUMBERS && type != StoredType.DATE;
        if (flat && dictionary instanceof LongVector longs) {
            long[] source = longs.values();
            long[] values = buffers.longs();
            for (int i = 0; i < count; i++) {
                values[i] = source[entries[i]];
            }
            return new LongVector(values, nulls(entries, count, buffers), count);
        }
        if (flat && dictionary instanceof DoubleVector doubles) {
            double[] source = doubles.values();
            double[] values = buffers.doubles();
            for (int i = 0; i < count; i++) {
                values[i] = source[entries[i]];
            }
            return new DoubleVector(values, nulls(entries, count, buffers), count);
        }
        return new DictionaryVector(dictionary, entries, count);
    }

    @Override
    long longestValue() {
        return longest;
    }

    @Override
    long retainedBytes() {
        return HeapCost.of(dictionary) + (codes.liesIn(dictionary) ? 0 : codes.retainedBytes());
    }

    private boolean @Nullable [] nulls(int[] entries, int count, Buffers buffers) {
        if (!dictionary.mayHaveNulls()) {
            return null;
        }
        boolean[] nulls = buffers.nulls();
        for (int i = 0; i < count; i++) {
            nulls[i] = entries[i] == 0;
        }
        return nulls;
    }
}
