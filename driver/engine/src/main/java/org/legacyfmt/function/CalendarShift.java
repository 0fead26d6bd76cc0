package org.legacyfmt.function;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/** Adds months, days and time to timestamps, on their ticks. It gives a batch that overflows to the exact kernel. */
final class CalendarShift implements Kernel {
    private final long sign;
    private final Kernel exact;
    private final long perDay;

    private final long nanosPerTick;
    private final Divisor days;
    private final Flattener flattener = new Flattener(2);
    private final Buffers buffers = new Buffers();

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
            for (int row = 0; row < size; row++) {
                result[row] = nulls != null && nulls[row] ? 0 : shift(times.values()[row], (Interval) steps.get(row));
            }
        } catch (ArithmeticException | DateTimeException e) {
            return exact.apply(flat, size);
        }
        return new LongVector(result, nulls, size);
    }

    private long shift(long ticks, Interval step) {
        long day = days.floorDivide(ticks) + Ticks.EPOCH_DAY;
        long moved = LocalDate.ofEpochDay(day).plusMonths(sign * step.months()).toEpochDay() + sign * step.days();
        long time = step.time().toNanos() / nanosPerTick;
        return Math.addExact(
                Math.addExact(ticks, Math.multiplyExact(Math.toIntExact(moved) - day, perDay)),
                Math.multiplyExact(sign, time));
    }
}
