package org.legacyfmt.jdbc.type;

import java.sql.SQLException;
import java.time.Duration;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;

/** Why a value cannot be given as the class that was asked for. */
final class ConversionErrors {

    private ConversionErrors() {}

    static SQLException noConversion(DataType type, String target) {
        return SqlErrors.of(SqlState.INVALID_CAST, "A value of type " + type + " cannot be read as " + target);
    }

    static SQLException malformed(DataType type, Object value, String target) {
        return SqlErrors.of(SqlState.INVALID_CAST, quoted(type, value) + " cannot be read as " + target);
    }

    static SQLException outOfRange(DataType type, Object value, String target) {
        boolean number = type.kind().isNumber() || type.kind().isText();
        return SqlErrors.of(
                number ? SqlState.NUMBER_OUT_OF_RANGE : SqlState.DATETIME_OVERFLOW,
                quoted(type, value) + " is outside the range of " + target);
    }

    /** DBeaver takes this cause as the sign to ask {@code getObject} instead, which gives the time as text. */
    static SQLException notTimeOfDay(Duration time, String target) {
        return SqlErrors.of(
                SqlState.DATETIME_OVERFLOW,
                quoted(DataType.DURATION, time) + " is outside the range of " + target
                        + "; read it as text or as a Duration",
                new UnsupportedOperationException(target + " holds only a time of day"));
    }

    private static String quoted(DataType type, Object value) {
        return "The value " + Excerpt.of(ValueText.format(type, value));
    }
}
