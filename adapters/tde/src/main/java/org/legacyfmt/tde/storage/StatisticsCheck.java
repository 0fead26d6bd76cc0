package org.legacyfmt.tde.storage;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorOrder;

/** Recomputes a column's statistics. The format has no checksums, so they are the only witness of a changed value. */
final class StatisticsCheck {
    private static final long MAX_BATCH_BYTES = 4 << 20;

    /** The writer adds in floating point, in an order of its own. */
    private static final double SUM_TOLERANCE = 1e-7;

    private final ColumnDescriptor column;
    private final StoredStatistics stored;
    private final DistinctCounter distinct;
    private final long rows;
    private final DecodeBuffers buffers = new DecodeBuffers(Batch.MAX_ROWS);
    private long count;
    private @Nullable Object min;
    private @Nullable Object max;
    private double sum;
    private double magnitude;
    private double squares;

    StatisticsCheck(ColumnDescriptor column, long rows) {
        this.column = column;
        this.stored = new StoredStatistics(column);
        this.distinct = new DistinctCounter(Math.min(stored.cardinality().orElse(0L), rows));
        this.rows = rows;
    }

    void addCells(long[] cells) {
        for (long cell : cells) {
            distinct.add(cell);
        }
    }

    void addValues(ColumnValues values, int size) {
        int step = (int) Math.max(1, Math.min(Batch.MAX_ROWS, MAX_BATCH_BYTES / (1 + values.longestValue())));
        for (int first = 0; first < size; first += step) {
            Vector vector = values.read(new RowSelection(first, Math.min(step, size - first), null), buffers);
            for (int row = 0; row < vector.size(); row++) {
                count += vector.isNull(row) ? 0 : 1;
            }
            if (column.builtin() != null) {
                addNumbers(vector.flat());
            }
        }
    }

    /** Fails if the values contradict what is stored. */
    void finish() {
        stored.count("count-value").ifPresent(expected -> check("count-value", expected == count, count));
        checkBound("min-value", stored.min(), min);
        checkBound("max-value", stored.max(), max);
        if (column.type().kind().isNumber()) {
            checkSum("sum-value", sum, magnitude);
            checkSum("sum2-value", squares, squares);
        }
        stored.cardinality()
                .ifPresent(expected -> check(
                        "cardinality",
                        expected <= rows && distinct.foundExpected(),
                        "another number of distinct ones"));
    }

    private void addNumbers(FlatVector vector) {
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < vector.size(); row++) {
            double value = vector instanceof LongVector longs
                    ? (double) longs.values()[row]
                    : ((DoubleVector) vector).values()[row];
            if (!vector.isNull(row) && !Double.isNaN(value)) {
                least = least < 0 || VectorOrder.compare(vector, row, vector, least) < 0 ? row : least;
                greatest = greatest < 0 || VectorOrder.compare(vector, row, vector, greatest) > 0 ? row : greatest;
                sum += value;
                magnitude += Math.abs(value);
                squares += value * value;
            }
        }
        if (least >= 0) {
            Object low = Values.get(column.type(), vector, least);
            Object high = Values.get(column.type(), vector, greatest);
            min = min == null || ValueOrder.compare(low, min) < 0 ? low : min;
            max = max == null || ValueOrder.compare(high, max) > 0 ? high : max;
        }
    }

    private void checkBound(String key, @Nullable Object expected, @Nullable Object found) {
        if (expected != null && found != null) {
            check(key, ValueOrder.compare(expected, found) == 0, ValueText.format(column.type(), found));
        }
    }

    private void checkSum(String key, double found, double scale) {
        stored.real(key).ifPresent(expected -> check(key, Math.abs(found - expected) <= scale * SUM_TOLERANCE, found));
    }

    private void check(String key, boolean agrees, Object found) {
        if (!agrees) {
            throw column.place()
                    .damaged("its stored " + key + " is " + column.properties().text(key) + ", but its values give "
                            + found);
        }
    }
}
