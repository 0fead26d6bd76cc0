package org.legacyfmt.expression;

import java.util.BitSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/**
 * Gives longs that lie close together, as dates and quantities do, a dictionary: every number from the least to the
 * greatest, and then NULL. Half of them must have occurred first, since a call can cost more the greater its number is.
 */
final class RangeCoder {
    private static final int MAX_ENTRIES_PER_ROW = 8;

    private final Buffers buffers = new Buffers();
    private final BitSet occurred = new BitSet();
    private LongRange covered = LongRange.EMPTY;
    private @Nullable LongVector dictionary;

    /** Whether an expression makes texts or objects on the way, or is known to be slow. */
    static boolean paysFor(Expression expression) {
        Kind.Storage storage = expression.type().kind().storage();
        boolean isBoxed = storage == Kind.Storage.BYTES || storage == Kind.Storage.OBJECT;
        return (expression instanceof Call call && (isBoxed || call.traits().contains(Trait.EXPENSIVE)))
                || expression.arguments().stream().anyMatch(RangeCoder::paysFor);
    }

    /** Any other vector comes back as it is. */
    Vector code(Vector vector) {
        if (!(vector instanceof LongVector longs)) {
            return vector;
        }
        int size = longs.size();
        LongRange range = LongRange.of(longs);
        if (range.isEmpty() || !spansFewer(range.min(), range.max(), (long) MAX_ENTRIES_PER_ROW * size)) {
            return vector;
        }
        cover(range);
        long[] values = longs.values();
        long least = covered.min();
        int count = (int) (covered.max() - least + 1);
        int[] codes = buffers.ints(size);
        for (int row = 0; row < size; row++) {
            codes[row] = longs.isNull(row) ? count : (int) (values[row] - least);
        }
        if (dictionary == null) {
            for (int row = 0; row < size; row++) {
                occurred.set(codes[row]);
            }
            occurred.clear(count);
            dictionary = 2 * occurred.cardinality() >= count ? dictionaryOf(covered) : null;
        }
        return dictionary == null ? vector : new DictionaryVector(dictionary, codes, size);
    }

    /** The range grows where batches are much alike, and moves where they follow an order. */
    private void cover(LongRange range) {
        LongRange both = covered.span(range);
        if (!both.equals(covered)) {
            covered = spansFewer(both.min(), both.max(), 2 * (range.max() - range.min() + 1)) ? both : range;
            occurred.clear();
            dictionary = null;
        }
    }

    private static LongVector dictionaryOf(LongRange range) {
        long[] values = LongStream.concat(LongStream.rangeClosed(range.min(), range.max()), LongStream.of(range.min()))
                .toArray();
        boolean[] nulls = new boolean[values.length];
        nulls[values.length - 1] = true;
        return new LongVector(values, nulls, values.length);
    }

    private static boolean spansFewer(long min, long max, long count) {
        return Long.compareUnsigned(max - min, count) < 0;
    }
}
