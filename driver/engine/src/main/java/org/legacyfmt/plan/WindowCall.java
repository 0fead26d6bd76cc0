package org.legacyfmt.plan;

import org.legacyfmt.core.type.DataType;

/** One window function to compute. Integers are positions in the input's columns. */
public sealed interface WindowCall {
    DataType type();

    /** The functions of a row's place in its partition. */
    enum Rank implements WindowCall {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST;

        @Override
        public DataType type() {
            return this == PERCENT_RANK || this == CUME_DIST ? DataType.DOUBLE : DataType.BIGINT;
        }
    }

    /** NTILE, with the number of buckets in an integer column. */
    record Tile(int buckets) implements WindowCall {
        @Override
        public DataType type() {
            return DataType.BIGINT;
        }
    }

    /** The exponential moving average of a DOUBLE from the partition's start, with the weight of each new value. */
    record Ema(int value, int weight) implements WindowCall {
        @Override
        public DataType type() {
            return DataType.DOUBLE;
        }
    }

    /** LEAD, or LAG if {@code backward}: the value {@code offset} rows on, or {@code fallback} past the partition. */
    record Shift(DataType type, int value, int offset, int fallback, boolean backward, boolean ignoresNulls)
            implements WindowCall {}

    /** The value in the frame's row number {@code position}, counting from 1 at its start or its end. */
    record Nth(DataType type, int value, int position, boolean fromEnd, boolean ignoresNulls, Frame frame)
            implements WindowCall {}

    record Aggregated(AggregateCall call, Frame frame) implements WindowCall {
        @Override
        public DataType type() {
            return call.type();
        }
    }
}
