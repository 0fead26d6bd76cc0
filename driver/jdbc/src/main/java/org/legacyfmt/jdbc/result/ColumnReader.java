package org.legacyfmt.jdbc.result;

import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.jdbc.type.NumberConversions;

/**
 * One column of the current batch. The usual getter for each type reads the vector's array; the others box the value
 * and convert it. Only {@link #isNull} may be asked about a NULL row.
 */
final class ColumnReader {
    /** Beyond this, a table of decoded entries would cost more than it saves. */
    private static final int MAX_REMEMBERED = 1 << 18;

    private static final @Nullable String[] NO_TEXTS = {};
    private static final @Nullable Object[] NO_BOXES = {};

    private final DataType type;
    private FlatVector values;
    private int @Nullable [] codes;
    private boolean @Nullable [] nulls;
    private long @Nullable [] integers;
    private double @Nullable [] doubles;
    private @Nullable BytesVector utf8;
    /** The text of each dictionary entry that has been asked for. */
    private @Nullable String[] texts = NO_TEXTS;

    /** Likewise its boxed value. Getters copy what a caller could change. */
    private @Nullable Object[] boxes = NO_BOXES;

    ColumnReader(DataType type) {
        this.type = type;
        this.values = Values.single(type, null);
    }

    DataType type() {
        return type;
    }

    void load(Vector vector) {
        FlatVector next = vector instanceof DictionaryVector coded ? coded.dictionary() : vector.flat();
        codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
        if (next != values || codes == null) {
            texts = NO_TEXTS;
            boxes = NO_BOXES;
        }
        values = next;
        nulls = next.nulls();
        boolean plainLongs = type.kind().isInteger() || type.kind() == Kind.BOOLEAN;
        integers = plainLongs && next instanceof LongVector longs ? longs.values() : null;
        doubles = next instanceof DoubleVector floating ? floating.values() : null;
        utf8 = type.kind().isText() && next instanceof BytesVector bytes ? bytes : null;
    }

    boolean isNull(int row) {
        return nulls != null && nulls[entry(row)];
    }

    boolean getBoolean(int row) throws SQLException {
        return integers != null ? integers[entry(row)] != 0 : NumberConversions.toBoolean(type, boxed(row));
    }

    /** Reads the integer class that {@code target} names and {@code max} bounds. */
    long getInteger(int row, long max, String target) throws SQLException {
        if (integers != null) {
            long value = integers[entry(row)];
            if (value <= max && value >= ~max) {
                return value;
            }
        }
        return NumberConversions.toInteger(type, boxed(row), max, target);
    }

    float getFloat(int row) throws SQLException {
        return doubles != null && type.kind() == Kind.REAL
                ? (float) doubles[entry(row)]
                : NumberConversions.toFloat(type, boxed(row));
    }

    double getDouble(int row) throws SQLException {
        if (doubles != null) {
            return doubles[entry(row)];
        }
        return integers != null ? (double) integers[entry(row)] : NumberConversions.toDouble(type, boxed(row));
    }

    String getString(int row) throws SQLException {
        if (codes == null || values.size() > MAX_REMEMBERED) {
            return format(row);
        }
        if (texts.length == 0) {
            texts = new String[values.size()];
        }
        int code = codes[row];
        String text = texts[code];
        if (text == null) {
            text = format(row);
            texts[code] = text;
        }
        return text;
    }

    /** The value as {@link Kind} boxes it. */
    Object boxed(int row) throws SQLException {
        if (utf8 != null) {
            return getString(row);
        }
        if (codes == null || values.size() > MAX_REMEMBERED) {
            return box(row);
        }
        if (boxes.length == 0) {
            boxes = new Object[values.size()];
        }
        int code = codes[row];
        Object value = boxes[code];
        if (value == null) {
            value = box(row);
            boxes[code] = value;
        }
        return value;
    }

    private Object box(int row) throws SQLException {
        try {
            return Objects.requireNonNull(Values.get(type, values, entry(row)));
        } catch (ArithmeticException | DateTimeException e) {
            throw SqlErrors.of(SqlState.DATETIME_OVERFLOW, "A value is outside the range of " + type, e);
        }
    }

    private String format(int row) throws SQLException {
        return utf8 != null ? utf8.text(entry(row)) : ValueText.format(type, box(row));
    }

    private int entry(int row) {
        return codes == null ? row : codes[row];
    }
}
