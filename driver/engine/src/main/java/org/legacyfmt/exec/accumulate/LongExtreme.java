package org.legacyfmt.exec.accumulate;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorBuilder;

/** MIN or MAX of anything held in longs. It keeps the least of the values, with their bits flipped for MAX. */
final class LongExtreme implements Accumulator {
    private static final int BYTES_PER_WIDE_VALUE = 120;

    private final DataType type;
    private final long flip;

    /** The least value that did not fit a long. If it is above all longs, it wins only in a group that has no long. */
    private final Map<Integer, BigInteger> wide = new HashMap<>();

    private final BitSet hasMaxLong = new BitSet();
    private long[] least = {};

    LongExtreme(DataType type, boolean greatest) {
        this.type = type;
        this.flip = greatest ? -1 : 0;
    }

    @Override
    public void grow(int capacity) {
        int before = least.length;
        least = Arrays.copyOf(least, capacity);
        Arrays.fill(least, before, capacity, Long.MAX_VALUE);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        if (arguments[0] instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < count; row++) {
                offer(groups[row], values[row] ^ flip);
            }
        } else {
            merge(groups, arguments, count);
        }
    }

    @Override
    public void addToOne(int[] groups, FlatVector[] arguments, int count) {
        if (!(arguments[0] instanceof LongVector longs)) {
            merge(groups, arguments, count);
            return;
        }
        long[] values = longs.values();
        long best = Long.MAX_VALUE;
        for (int row = 0; row < count; row++) {
            best = Math.min(best, values[row] ^ flip);
        }
        offer(groups[0], best);
    }

    @Override
    public boolean ignoresRepeats() {
        return true;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        VectorBuilder builder = new VectorBuilder(type, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            boolean hasLong = least[group] != Long.MAX_VALUE || hasMaxLong.get(group);
            BigInteger beyond = wide.isEmpty() ? null : wide.get(group);
            if (beyond != null && (beyond.signum() < 0 || !hasLong)) {
                builder.appendUnits(flip == 0 ? beyond : beyond.not());
            } else if (hasLong) {
                builder.appendLong(least[group] ^ flip);
            } else {
                builder.appendNull();
            }
        }
        return List.of(builder.build());
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        FlatVector values = states[0];
        for (int row = 0; row < count; row++) {
            if (values.isNull(row)) {
                continue;
            }
            if (values instanceof LongVector longs) {
                offer(groups[row], longs.values()[row] ^ flip);
                continue;
            }
            BigInteger units = Values.units(values, row);
            if (units.bitLength() < Long.SIZE) {
                offer(groups[row], units.longValue() ^ flip);
            } else {
                wide.merge(groups[row], flip == 0 ? units : units.not(), BigInteger::min);
            }
        }
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        return states(groups, rows.length).get(0);
    }

    @Override
    public long bytes() {
        return (long) least.length * Long.BYTES + (long) wide.size() * BYTES_PER_WIDE_VALUE;
    }

    private void offer(int group, long value) {
        if (value <= least[group]) {
            least[group] = value;
            if (value == Long.MAX_VALUE) {
                hasMaxLong.set(group);
            }
        }
    }
}
