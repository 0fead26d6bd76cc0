package org.legacyfmt.function;

import java.util.Arrays;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.SelectingKernel;

/**
 * Compares two normalised keys. The loops are branch-free: they write every row to the selection vector, and advance
 * only past those that pass.
 */
final class CompareKernel extends SelectingKernel {
    private final Comparison operator;
    private final int whenLess;
    private final int whenEqual;
    private final int whenGreater;
    private final RangeTest range = new RangeTest();
    private final Gatherer leftGatherer = new Gatherer();
    private final Gatherer rightGatherer = new Gatherer();

    CompareKernel(Comparison operator) {
        this.operator = operator;
        whenLess = operator.holds(-1) ? 1 : 0;
        whenEqual = operator.holds(0) ? 1 : 0;
        whenGreater = operator.holds(1) ? 1 : 0;
    }

    static Kernel notDistinct() {
        Flattener flattener = new Flattener(2);
        Buffers buffers = new Buffers();
        return (arguments, size) -> {
            FlatVector[] sides = flattener.flatten(arguments);
            long[] result = buffers.longs(size);
            for (int row = 0; row < size; row++) {
                boolean same = (sides[0].isNull(row) || sides[1].isNull(row))
                        ? sides[0].isNull(row) == sides[1].isNull(row)
                        : VectorOrder.compare(sides[0], row, sides[1], row) == 0;
                result[row] = same ? 1 : 0;
            }
            return new LongVector(result, null, size);
        };
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        FlatVector left = leftGatherer.flatten(arguments[0]);
        if (arguments[1] instanceof DictionaryVector right && right.isConstant()) {
            if (RangeTest.fits(left, right.dictionary())) {
                return range.compare(left, operator, RangeTest.word(right.dictionary()), size, rows);
            }
            if (left instanceof BytesVector values
                    && right.dictionary() instanceof BytesVector bound
                    && whenLess == whenGreater) {
                return testBytes(values, bound.bytes(0), size, rows);
            }
        }
        FlatVector right = rightGatherer.flatten(arguments[1]);
        if (left instanceof LongVector first && right instanceof LongVector second) {
            return testLongs(first.values(), second.values(), size, rows);
        }
        if (left instanceof DoubleVector first && right instanceof DoubleVector second) {
            return testDoubles(first.values(), second.values(), size, rows);
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (!left.isNull(row) && !right.isNull(row)) {
                int order = VectorOrder.compare(left, row, right, row);
                rows[count] = row;
                count += order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
            }
        }
        return count;
    }

    private int testLongs(long[] left, long[] right, int size, int[] rows) {
        int outcomes = whenEqual | (whenLess << 1) | (whenGreater << 2);
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += (outcomes >> (isLess(left[row], right[row]) + 2 * isLess(right[row], left[row]))) & 1;
        }
        return count;
    }

    private int testDoubles(double[] left, double[] right, int size, int[] rows) {
        int outcomes = whenEqual | (whenLess << 1) | (whenGreater << 2);
        int count = 0;
        for (int row = 0; row < size; row++) {
            double first = left[row];
            double second = right[row];
            int outcome = (first < second ? 1 : 0) + (first > second ? 2 : 0);
            if (Double.isNaN(first) != Double.isNaN(second)) {
                outcome = Double.isNaN(first) ? 2 : 1;
            }
            rows[count] = row;
            count += (outcomes >> outcome) & 1;
        }
        return count;
    }

    /** Tests equality with a constant. Lengths are compared first, which settles most rows. */
    private int testBytes(BytesVector values, byte[] bound, int size, int[] rows) {
        byte[] data = values.data();
        int[] starts = values.starts();
        int[] ends = values.ends();
        int count = 0;
        for (int row = 0; row < size; row++) {
            boolean isEqual = ends[row] - starts[row] == bound.length
                    && Arrays.equals(data, starts[row], ends[row], bound, 0, bound.length);
            rows[count] = row;
            count += isEqual ? whenEqual : whenLess;
        }
        return count;
    }

    /** 1 or 0, from the sign of the difference corrected for overflow. */
    static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }
}
