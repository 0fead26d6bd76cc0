package org.legacyfmt.function.format;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;
import org.legacyfmt.function.Divisor;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/** Writes times by a {@link TimeFormat}, straight to UTF-8. The arguments are the time and the format's text. */
final class TimeFormatKernel implements Kernel {
    private final Invocation call;
    private final DataType type;
    private final RecentResults<String, TimeFormat> formats;
    private final Flattener flattener = new Flattener(2);
    private final Buffers buffers = new Buffers();
    private final TextBuffer results = new TextBuffer();
    private final Divisor perSecond;
    private final long nanosPerTick;
    private LocalDate lastDate = LocalDate.EPOCH;
    private long lastDay;

    TimeFormatKernel(Invocation call, Function<String, TimeFormat> dialect) {
        this.call = call;
        this.type = call.type(0);
        this.perSecond = new Divisor(Ticks.perSecond(type.scale()));
        this.nanosPerTick = Ticks.perSecond(DataType.NANO_SCALE - type.scale());
        this.formats = new RecentResults<>(dialect);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] flat = flattener.flatten(arguments);
        BytesVector patterns = (BytesVector) flat[1];
        boolean isFixed = arguments[1] instanceof DictionaryVector coded && coded.isConstant();
        boolean[] nulls = buffers.anyNull(flat, size);
        TimeFormat format = null;
        results.clear(size);
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                format = isFixed && format != null ? format : formats.of(patterns.text(row));
                write(format, flat[0], row);
            }
            results.endRow(row);
        }
        return results.build(nulls, size);
    }

    private void write(TimeFormat format, FlatVector times, int row) {
        try {
            if (type.kind().isTimestamp() && times instanceof LongVector ticks) {
                writeTicks(format, ticks.values()[row]);
                return;
            }
            Object value = requireNonNull(Values.get(type, times, row));
            if (value instanceof LocalDateTime time) {
                LocalDate date = time.toLocalDate();
                int second = time.toLocalTime().toSecondOfDay();
                int nanos = time.get(ChronoField.NANO_OF_SECOND);
                format.write(field -> field.of(date, second, nanos), results);
            } else {
                Interval interval = Casts.toInterval(type, value);
                format.write(field -> field.of(interval), results);
            }
        } catch (DateTimeException | ArithmeticException e) {
            throw call.invalid(String.valueOf(e.getMessage()));
        }
    }

    private void writeTicks(TimeFormat format, long ticks) {
        long seconds = perSecond.floorDivide(ticks);
        long day = Math.floorDiv(seconds, Ticks.SECONDS_PER_DAY) + Ticks.EPOCH_DAY;
        LocalDate date = day == lastDay ? lastDate : LocalDate.ofEpochDay(day);
        lastDate = date;
        lastDay = day;
        int second = (int) Math.floorMod(seconds, (long) Ticks.SECONDS_PER_DAY);
        int nanos = (int) (perSecond.floorModulo(ticks) * nanosPerTick);
        format.write(field -> field.of(date, second, nanos), results);
    }
}
