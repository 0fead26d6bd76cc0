package org.legacyfmt.exec.accumulate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.flow.Columns;

/** SUM of integers, decimals or durations. A sum of longs has 128 bits, and the widest values go to a {@code BigInteger} beside it. */
final class LongSum implements Accumulator {
    private static final int BYTES_PER_EXCESS = 120;

    /** A power of two, within which no batch of values can overflow. */
    private static final long SAFE_MAGNITUDE = (1L << 62) / Batch.MAX_ROWS;

    /** The high halves of so wide a value could be added up for 2^46 rows. */
    private static final int MAX_CARRIED_BITS = 80;

    private final DataType type;
    private final Map<Integer, BigInteger> excess = new HashMap<>();
    private long[] sums = {};

    /** The high half of each sum. Empty until one needs it. */
    private long[] carries = {};

    LongSum(DataType type) {
        this.type = type;
    }

    @Override
    public void grow(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        if (carries.length > 0) {
            carries = Arrays.copyOf(carries, capacity);
        }
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        if (arguments[0] instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < count; row++) {
                add(groups[row], values[row]);
            }
        } else {
            addWide(groups, (ObjectVector) arguments[0], count);
        }
    }

    @Override
    public void addToOne(int[] groups, FlatVector[] arguments, int count) {
        if (arguments[0] instanceof LongVector longs) {
            long[] values = longs.values();
            long sum = 0;
            long biased = 0;
            for (int row = 0; row < count; row++) {
                sum += values[row];
                biased |= values[row] + SAFE_MAGNITUDE;
            }
            if (biased >= 0 && biased < 2 * SAFE_MAGNITUDE) {
                add(groups[0], sum);
                return;
            }
        }
        add(groups, arguments, count);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.decimal(DataType.MAX_DECIMAL_PRECISION, 0));
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        if (excess.isEmpty() && carries.length == 0) {
            return List.of(new LongVector(sums, null, sums.length).take(groups, count));
        }
        if (excess.isEmpty()) {
            return List.of(wideTotals(groups, null, count));
        }
        VectorBuilder builder = new VectorBuilder(stateTypes().get(0), count);
        for (int i = 0; i < count; i++) {
            if (isNarrow(groups[i])) {
                builder.appendLong(sums[groups[i]]);
            } else {
                builder.appendUnits(total(groups[i]));
            }
        }
        return List.of(builder.build());
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        if (excess.isEmpty() && carries.length > 0 && type.precision() >= DataType.MAX_DECIMAL_PRECISION) {
            return wideTotals(groups, Accumulator.empty(rows), rows.length);
        }
        BigInteger max = max();
        BigInteger min = type.kind() == Kind.DECIMAL ? max.negate() : max.not();
        long maxLong = max.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
        VectorBuilder builder = new VectorBuilder(type, rows.length);
        for (int i = 0; i < rows.length; i++) {
            long sum = sums[groups[i]];
            if (rows[i] == 0) {
                builder.appendNull();
            } else if (sum <= maxLong && sum >= -maxLong && isNarrow(groups[i])) {
                builder.appendLong(sum);
            } else {
                BigInteger total = total(groups[i]);
                if (total.compareTo(max) > 0 || total.compareTo(min) < 0) {
                    throw new QueryException(
                            SqlState.NUMBER_OUT_OF_RANGE,
                            "The sum " + new BigDecimal(total, type.scale()).toPlainString() + " does not fit " + type);
                }
                builder.appendUnits(total);
            }
        }
        return builder.build();
    }

    @Override
    public long bytes() {
        return ((long) sums.length + carries.length) * Long.BYTES + (long) excess.size() * BYTES_PER_EXCESS;
    }

    private void add(int group, long value) {
        long before = sums[group];
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, Long.signum(value));
        }
        sums[group] = after;
    }

    private void add(int group, long high, long low) {
        long before = sums[group];
        long after = before + low;
        // Without a branch: large low halves overflow as often as not.
        long overflow = (((before ^ after) & (low ^ after)) >> (Long.SIZE - 1)) & ((low >> (Long.SIZE - 1)) | 1);
        sums[group] = after;
        // The low half is signed, so a negative one has borrowed from the high half.
        carry(group, high + (low >>> (Long.SIZE - 1)) + overflow);
    }

    private void carry(int group, long amount) {
        if (carries.length == 0) {
            carries = new long[sums.length];
        }
        carries[group] = Math.addExact(carries[group], amount);
    }

    private void addWide(int[] groups, ObjectVector values, int count) {
        ObjectVector.Halves halves = values.halves();
        for (int row = 0; row < count; row++) {
            if (halves != null && Math.abs(halves.high()[row]) >>> (MAX_CARRIED_BITS - Long.SIZE) == 0) {
                add(groups[row], halves.high()[row], halves.low()[row]);
            } else {
                addUnits(groups[row], Values.units(values, row));
            }
        }
    }

    private void addUnits(int group, BigInteger units) {
        if (units.bitLength() < Long.SIZE) {
            add(group, units.longValue());
        } else if (units.bitLength() <= MAX_CARRIED_BITS) {
            add(group, units.shiftRight(Long.SIZE).longValue(), units.longValue());
        } else {
            excess.merge(group, units, BigInteger::add);
        }
    }

    /** For sums without an excess, which have fewer than 38 digits. */
    private FlatVector wideTotals(int[] groups, boolean @Nullable [] nulls, int count) {
        long[] high = new long[count];
        long[] low = new long[count];
        long anyCarry = 0;
        for (int i = 0; i < count; i++) {
            low[i] = sums[groups[i]];
            high[i] = carries[groups[i]] + (low[i] >> (Long.SIZE - 1));
            anyCarry |= carries[groups[i]];
        }
        return anyCarry == 0
                ? new LongVector(low, nulls, count)
                : new ObjectVector(new ObjectVector.Halves(high, low), nulls, count);
    }

    private boolean isNarrow(int group) {
        return (carries.length == 0 || carries[group] == 0) && (excess.isEmpty() || !excess.containsKey(group));
    }

    private BigInteger total(int group) {
        return BigInteger.valueOf(carries.length == 0 ? 0 : carries[group])
                .shiftLeft(Long.SIZE)
                .add(excess.getOrDefault(group, BigInteger.ZERO))
                .add(BigInteger.valueOf(sums[group]));
    }

    private BigInteger max() {
        return switch (type.kind()) {
            case DECIMAL ->
                BigInteger.TEN
                        .pow(type.precision() == 0 ? DataType.MAX_DECIMAL_PRECISION : type.precision())
                        .subtract(BigInteger.ONE);
            case TINYINT -> BigInteger.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigInteger.valueOf(Short.MAX_VALUE);
            case INTEGER -> BigInteger.valueOf(Integer.MAX_VALUE);
            default -> BigInteger.valueOf(Long.MAX_VALUE).multiply(BigInteger.TEN.pow(type.scale()));
        };
    }

    /** A running total, for as long as it fits a long. */
    static final class Sliding implements SlidingState {
        private final LongSum results;
        private long total;

        Sliding(DataType type) {
            results = new LongSum(type);
            results.grow(Batch.MAX_ROWS);
        }

        @Override
        public boolean add(FlatVector[] arguments, int row) {
            if (!(arguments[0] instanceof LongVector longs)) {
                return false;
            }
            long before = total;
            long value = longs.values()[row];
            total += value;
            return ((before ^ total) & (value ^ total)) >= 0;
        }

        @Override
        public boolean remove(FlatVector[] arguments, int row) {
            long before = total;
            long value = ((LongVector) arguments[0]).values()[row];
            total -= value;
            return ((before ^ total) & (before ^ value)) >= 0;
        }

        @Override
        public void clear() {
            total = 0;
        }

        @Override
        public void emit(int index, long rows) {
            results.sums[index] = total;
        }

        @Override
        public FlatVector results(long[] rows) {
            return results.results(Columns.sequence(new int[rows.length], 0, rows.length), rows);
        }
    }
}
