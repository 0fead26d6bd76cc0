package org.legacyfmt.function.format;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.LastResult;
import org.legacyfmt.function.text.TextBuffer;

/** Writes times by a {@link TimeFormat}, straight to UTF-8. The arguments are the time and the format's text. */
final class TimeFormatKernel implements Kernel {
    private final Invocation call;
    private final DataType type;
    private final LastResult<String, TimeFormat> formats;
    private final Flattener flattener = new Flattener(2);
    private final Buffers buffers = new Buffers();
    private final TextBuffer results = new TextBuffer();

    TimeFormatKernel(Invocation call, Function<String, TimeFormat> dialect) {
        this.call = call;
        this.type = call.type(0);
        this.formats = new LastResult<>(dialect);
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
}
