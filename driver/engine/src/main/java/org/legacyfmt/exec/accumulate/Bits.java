package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.plan.AggregateFunction;

/** The bitwise aggregates: BIT_AND, BIT_OR and BIT_XOR. */
final class Bits implements Accumulator {
    private final AggregateFunction function;
    private long[] bits = {};

    Bits(AggregateFunction function) {
        this.function = function;
    }

    @Override
    public void grow(int capacity) {
        int before = bits.length;
        bits = Arrays.copyOf(bits, capacity);
        Arrays.fill(bits, before, capacity, function == AggregateFunction.BIT_AND ? -1 : 0);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        long[] values = ((LongVector) arguments[0]).values();
        for (int row = 0; row < count; row++) {
            long before = bits[groups[row]];
            bits[groups[row]] = switch (function) {
                case BIT_AND -> before & values[row];
                case BIT_OR -> before | values[row];
                default -> before ^ values[row];
            };
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.BIGINT);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        return List.of(new LongVector(bits, null, bits.length).take(groups, count));
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        long[] values = ((LongVector) states(groups, rows.length).get(0)).values();
        return new LongVector(values, Accumulator.empty(rows), rows.length);
    }

    @Override
    public long bytes() {
        return (long) bits.length * Long.BYTES;
    }
}
