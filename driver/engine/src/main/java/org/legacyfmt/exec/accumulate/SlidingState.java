package org.legacyfmt.exec.accumulate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;

/**
 * The state of one aggregate over a frame that rows enter and leave, first in, first out. It sees no row that its function
 * leaves out. Its results are exactly those of an {@link Accumulator}: where they could not be, {@code add} or {@code
 * remove} returns false, and the state is of no further use.
 */
public interface SlidingState {
    /**
     * Null if the function has no such state.
     *
     * @param shrinks false if no row will ever be removed
     */
    static @Nullable SlidingState of(AggregateCall call, List<DataType> types, boolean shrinks) {
        if (call.function() == AggregateFunction.COUNT) {
            return new Count();
        }
        Kind.Storage storage = types.get(call.arguments().get(0)).kind().storage();
        boolean isDouble = storage == Kind.Storage.DOUBLE;
        if (!isDouble && storage != Kind.Storage.LONG) {
            return null;
        }
        return switch (call.function()) {
            case SUM -> isDouble ? new DoubleSum.Sliding() : new LongSum.Sliding(call.type());
            case MIN, MAX -> new MonotonicQueue(isDouble, call.function() == AggregateFunction.MAX, shrinks);
            case CO_MOMENT ->
                new CoMoment.Sliding(
                        call.arguments().get(0).equals(call.arguments().get(1)));
            case PERCENTILE_FLOOR, PERCENTILE_CEILING, PERCENTILE_DISC ->
                CallNeeds.ranksByValue(call) ? new SlidingPercentile(call, isDouble) : null;
            default -> null;
        };
    }

    boolean add(FlatVector[] arguments, int row);

    boolean remove(FlatVector[] arguments, int row);

    void clear();

    /** Notes the result for the rows that it now holds, of which there are so many, as one of a batch. */
    void emit(int index, long rows);

    /** The results noted for a batch, valid until the next is started. {@code rows} repeats how many rows each had. */
    FlatVector results(long[] rows);

    /** COUNT needs nothing but the number of rows, which the caller keeps. */
    final class Count implements SlidingState {
        @Override
        public boolean add(FlatVector[] arguments, int row) {
            return true;
        }

        @Override
        public boolean remove(FlatVector[] arguments, int row) {
            return true;
        }

        @Override
        public void clear() {}

        @Override
        public void emit(int index, long rows) {}

        @Override
        public FlatVector results(long[] rows) {
            return new LongVector(rows, null, rows.length);
        }
    }
}
