package org.legacyfmt.expression;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/**
 * Gives longs that lie close together, as dates and quantities do, a dictionary: every number from the least to the
 * greatest, and then NULL. It keeps one dictionary for as long as that serves.
 */
final class RangeCoder {
    private static final int MAX_ENTRIES_PER_ROW = 8;

    private final Buffers buffers = new Buffers();
    private @Nullable LongVector dictionary;
    private long least;
    private long greatest;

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
        LongVector entries = cover(range);
        long[] values = longs.values();
        int[] codes = buffers.ints(size);
        for (int row = 0; row < size; row++) {
            codes[row] = longs.isNull(row) ? entries.size() - 1 : (int) (values[row] - least);
        }
        return new DictionaryVector(entries, codes, size);
    }

    /** The range grows where batches are much alike, and moves where they follow an order. */
    private LongVector cover(LongRange range) {
        if (dictionary != null && range.min() >= least && range.max() <= greatest) {
            return dictionary;
        }
        long min = Math.min(least, range.min());
        long max = Math.max(greatest, range.max());
        boolean grows = dictionary != null && spansFewer(min, max, 2 * (range.max() - range.min() + 1));
        least = grows ? min : range.min();
        greatest = grows ? max : range.max();
        long[] values = LongStream.concat(LongStream.rangeClosed(least, greatest), LongStream.of(least))
                .toArray();
        boolean[] nulls = new boolean[values.length];
        nulls[values.length - 1] = true;
        dictionary = new LongVector(values, nulls, values.length);
        return dictionary;
    }

    private static boolean spansFewer(long min, long max, long count) {
        return Long.compareUnsigned(max - min, count) < 0;
    }
}
