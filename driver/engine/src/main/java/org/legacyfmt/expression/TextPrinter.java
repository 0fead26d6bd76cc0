package org.legacyfmt.expression;

import com.google.common.math.LongMath;
import java.time.LocalDate;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;

/** Casts exact numbers, dates and timestamps to text, straight to UTF-8. A batch with an extreme value goes to the exact kernel. */
final class TextPrinter implements Kernel {
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final DataType from;
    private final long unit;
    private final Kernel exact;
    private final Gatherer gatherer = new Gatherer();
    private final TextBuffer results = new TextBuffer();

    TextPrinter(DataType from, Kernel exact) {
        this.from = from;
        this.unit = LongMath.pow(10, from.scale());
        this.exact = exact;
    }

    static boolean prints(DataType from, DataType to) {
        return to.kind() == Kind.VARCHAR
                && to.precision() == 0
                && (from.kind() == Kind.DATE
                        || from.kind() == Kind.TIMESTAMP
                        || (from.kind().isExactNumber() && from.scale() <= Casts.MAX_LONG_DIGITS));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (!(gatherer.flatten(arguments[0]) instanceof LongVector longs)) {
            return exact.apply(arguments, size);
        }
        long[] values = longs.values();
        results.clear(size);
        for (int row = 0; row < size; row++) {
            if (!longs.isNull(row) && !print(values[row])) {
                return exact.apply(arguments, size);
            }
            results.endRow(row);
        }
        return results.build(longs.nulls(), size);
    }

    private boolean print(long value) {
        return switch (from.kind()) {
            case DATE -> printDate(value);
            case TIMESTAMP -> printTimestamp(value);
            default -> printNumber(value);
        };
    }

    private boolean printTimestamp(long ticks) {
        long seconds = Math.floorDiv(ticks, unit);
        if (!printDate(Math.floorDiv(seconds, Ticks.SECONDS_PER_DAY) + Ticks.EPOCH_DAY)) {
            return false;
        }
        int second = Math.floorMod(seconds, Ticks.SECONDS_PER_DAY);
        results.appendAscii(' ');
        results.appendDigits(second / 3600, 2, '0');
        results.appendAscii(':');
        results.appendDigits(second / 60 % 60, 2, '0');
        results.appendAscii(':');
        results.appendDigits(second % 60, 2, '0');
        long fraction = ticks - seconds * unit;
        if (fraction != 0) {
            int digits = from.scale();
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            results.appendAscii('.');
            results.appendDigits(fraction, digits, '0');
        }
        return true;
    }

    private boolean printNumber(long units) {
        if (units == Long.MIN_VALUE) {
            return false;
        }
        results.repeatAscii('-', units < 0 ? 1 : 0);
        long magnitude = Math.abs(units);
        long whole = unit == 1 ? magnitude : magnitude / unit;
        results.appendDigits(whole, 1, '0');
        if (unit > 1) {
            results.appendAscii('.');
            results.appendDigits(magnitude - whole * unit, from.scale(), '0');
        }
        return true;
    }

    private boolean printDate(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            return false;
        }
        LocalDate date = LocalDate.ofEpochDay(day);
        results.appendDigits(date.getYear(), 4, '0');
        results.appendAscii('-');
        results.appendDigits(date.getMonthValue(), 2, '0');
        results.appendAscii('-');
        results.appendDigits(date.getDayOfMonth(), 2, '0');
        return true;
    }
}
