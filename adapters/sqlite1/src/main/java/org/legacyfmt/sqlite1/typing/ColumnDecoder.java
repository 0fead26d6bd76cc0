package org.legacyfmt.sqlite1.typing;

import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.sqlite1.storage.RecordRows;

/**
 * Turns one column of stored rows into vectors. Thread-safe.
 *
 * @param type one that was inferred from the same version of the file
 * @param place names the file, the table and the column in errors
 */
public record ColumnDecoder(int column, DataType type, TextCodec codec, String place) {
    /** The finest scale at which every year of four digits fits a long. */
    private static final int MAX_LONG_TIMESTAMP_SCALE = 7;

    /** Decodes the rows {@code first + offsets[i]}. Text may point into their bytes. */
    public FlatVector decode(RecordRows rows, int first, int[] offsets, int count) {
        int[] starts = new int[count];
        for (int i = 0; i < count; i++) {
            starts[i] = rows.valueStart(first + offsets[i], column);
        }
        return type.kind().isText() ? text(rows, starts) : converted(rows.bytes(), starts);
    }

    private BytesVector text(RecordRows rows, int[] starts) {
        int[] ends = new int[starts.length];
        boolean[] nulls = null;
        for (int i = 0; i < starts.length; i++) {
            if (starts[i] == RecordRows.NULL) {
                nulls = nulls == null ? new boolean[starts.length] : nulls;
                nulls[i] = true;
                starts[i] = 0;
            } else {
                ends[i] = rows.valueEnd(starts[i]);
            }
        }
        return codec.toUtf8(new BytesVector(rows.bytes(), starts, ends, nulls, starts.length), place);
    }

    private FlatVector converted(byte[] bytes, int[] starts) {
        VectorBuilder values = new VectorBuilder(type, starts.length);
        boolean isNumber = type.kind().isNumber();
        NumberText number = new NumberText();
        DateText date = new DateText();
        for (int start : starts) {
            // The engine held the empty string equal to NULL.
            if (start == RecordRows.NULL || bytes[start] == 0) {
                values.appendNull();
            } else if (isNumber && number.parse(bytes, start)) {
                appendNumber(number, values);
            } else if (!isNumber && date.parse(bytes, start)) {
                appendDate(date, values);
            } else {
                throw changed();
            }
        }
        return values.build();
    }

    private void appendNumber(NumberText number, VectorBuilder values) {
        if (type.kind().isFloating()) {
            values.appendDouble(number.toDouble());
        } else if (number.fractionDigits() > type.scale()) {
            throw changed();
        } else if (number.isSmall(type.scale())) {
            values.appendLong(number.units(type.scale()));
        } else {
            values.appendUnits(number.toBigDecimal().setScale(type.scale()).unscaledValue());
        }
    }

    private void appendDate(DateText date, VectorBuilder values) {
        if (!type.kind().isTimestamp()) {
            values.appendLong(date.epochDay());
        } else if (date.fractionDigits() > type.scale()) {
            throw changed();
        } else if (type.scale() > MAX_LONG_TIMESTAMP_SCALE) {
            values.append(date.toDateTime());
        } else {
            long seconds = (date.epochDay() - Ticks.EPOCH_DAY) * Ticks.SECONDS_PER_DAY + date.secondOfDay();
            long fraction = date.nano() / Ticks.perSecond(DataType.NANO_SCALE - type.scale());
            values.appendLong(seconds * Ticks.perSecond(type.scale()) + fraction);
        }
    }

    /** Type inference saw other values, so the file was written to without its size or time showing it. */
    private FormatException changed() {
        return new FormatException(Fault.CHANGED, place + " changed while it was being read; connect again");
    }
}
