package org.legacyfmt.function;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/** Adds months, days and time to timestamps, on their ticks. It gives a batch that overflows to the exact kernel. */
final class CalendarShift implements Kernel {
    /** Fewer rows do not pay for a cache of days. */
    private static final int FEW_ROWS = 100;

    private final long sign;
    private final Kernel exact;
    private final long perDay;

    private final long nanosPerTick;
    private final Divisor days;
    private final Flattener flattener = new Flattener(2);
    private final Buffers buffers = new Buffers();
    private @Nullable DayCache movedDays;
    private int cachedMonths;

    CalendarShift(DataType type, long sign, Kernel exact) {
        this.sign = sign;
        this.exact = exact;
        this.perDay = Ticks.perDay(type.scale());

        this.nanosPerTick = Ticks.perSecond(DataType.NANO_SCALE - type.scale());
        this.days = new Divisor(perDay);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] flat = flattener.flatten(arguments);
        if (!(flat[0] instanceof LongVector times)) {
            return exact.apply(flat, size);
        }
        ObjectVector steps = (ObjectVector) flat[1];
        boolean[] nulls = buffers.anyNull(flat, size);
        long[] result = buffers.longs(size);
        try {
            if (size > FEW_ROWS
                    && arguments[1] instanceof DictionaryVector coded
                    && coded.isConstant()
                    && !coded.isNull(0)) {
                shiftAll(times.values(), (Interval) steps.get(0), result, size);
                return new LongVector(result, nulls, size);
            }
            for (int row = 0; row < size; row++) {
                if (nulls == null || !nulls[row]) {
                    Interval step = (Interval) steps.get(row);
                    long day = dayOf(times.values()[row]);
                    result[row] = shift(
                            times.values()[row],
                            day,
                            addMonths(day, step.months()) + sign * step.days(),
                            ticksOf(step));
                }
            }
        } catch (ArithmeticException | DateTimeException e) {
            return exact.apply(flat, size);
        }
        return new LongVector(result, nulls, size);
    }

    private void shiftAll(long[] times, Interval step, long[] result, int size) {
        int months = step.months();
        DayCache moved =
                movedDays != null && cachedMonths == months ? movedDays : new DayCache(day -> addMonths(day, months));
        movedDays = moved;
        cachedMonths = months;
        long moreDays = sign * step.days();
        long time = ticksOf(step);
        for (int row = 0; row < size; row++) {
            long day = dayOf(times[row]);
            result[row] = shift(times[row], day, moved.of(day) + moreDays, time);
        }
    }

    private long dayOf(long ticks) {
        return days.floorDivide(ticks) + Ticks.EPOCH_DAY;
    }

    private long addMonths(long day, int months) {
        return LocalDate.ofEpochDay(day).plusMonths(sign * months).toEpochDay();
    }

    private long ticksOf(Interval step) {
        return step.time().toNanos() / nanosPerTick;
    }

    private long shift(long ticks, long day, long moved, long time) {
        return Math.addExact(
                Math.addExact(ticks, Math.multiplyExact(Math.toIntExact(moved) - day, perDay)),
                Math.multiplyExact(sign, time));
    }
}
