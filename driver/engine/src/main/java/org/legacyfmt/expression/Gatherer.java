package org.legacyfmt.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** Picks rows of vectors into arrays that it reuses. A result is valid until the next call, and while its source is. */
public final class Gatherer {
    private final Buffers buffers = new Buffers();
    private int[] ends = {};
    private @Nullable FlatVector repeated;
    private @Nullable FlatVector repeatedValue;

    /** The given rows, none of which may be negative. A dictionary stays one. */
    public Vector gather(Vector source, int[] rows, int count) {
        if (source instanceof DictionaryVector coded) {
            if (coded.isConstant()) {
                return DictionaryVector.constant(coded.dictionary(), count);
            }
            return new DictionaryVector(
                    coded.dictionary(), Gather.of(coded.codes(), rows, count, buffers.ints(count)), count);
        }
        return InliningBarrier.call(() -> gather((FlatVector) source, rows, count));
    }

    /** The same rows without a dictionary. */
    public FlatVector flatten(Vector source) {
        if (!(source instanceof DictionaryVector coded)) {
            return (FlatVector) source;
        }
        if (repeated != null && repeatedValue == coded.dictionary() && repeated.size() == coded.size()) {
            return repeated;
        }
        FlatVector flat = InliningBarrier.call(() -> gather(coded.dictionary(), coded.codes(), coded.size()));
        repeated = coded.isConstant() ? flat : null;
        repeatedValue = coded.dictionary();
        return flat;
    }

    private FlatVector gather(FlatVector source, int[] rows, int count) {
        repeated = null;
        if (source instanceof LongVector longs) {
            return new LongVector(
                    Gather.of(longs.values(), rows, count, buffers.longs(count)),
                    pickNulls(source, rows, count),
                    count);
        }
        if (source instanceof DoubleVector doubles) {
            return new DoubleVector(
                    Gather.of(doubles.values(), rows, count, buffers.doubles(count)),
                    pickNulls(source, rows, count),
                    count);
        }
        if (source instanceof BytesVector bytes) {
            if (ends.length < count) {
                ends = Arrays.copyOf(ends, Buffers.capacityFor(count));
            }
            return new BytesVector(
                            bytes.data(),
                            Gather.of(bytes.starts(), rows, count, buffers.ints(count)),
                            Gather.of(bytes.ends(), rows, count, ends),
                            pickNulls(source, rows, count),
                            count)
                    .prefetch();
        }
        return source.take(rows, count);
    }

    private boolean @Nullable [] pickNulls(FlatVector source, int[] rows, int count) {
        boolean[] from = source.nulls();
        if (from == null) {
            return null;
        }
        boolean[] to = buffers.flags(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            to[i] = from[rows[i]];
            any |= to[i];
        }
        return any ? to : null;
    }
}
