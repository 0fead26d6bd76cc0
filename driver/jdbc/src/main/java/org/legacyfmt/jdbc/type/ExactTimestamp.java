package org.legacyfmt.jdbc.type;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/**
 * A timestamp whose reading no moment has: it lies in an hour that daylight saving skips, in the ten days that 1582
 * lacks, or outside the years 1 to 9999. It holds the nearest moment, and converts and prints as the reading.
 */
@SuppressWarnings({"deprecation", "JavaUtilDate", "JavaLocalDateTimeGetNano"
}) // Tools still read these classes field by field.
public final class ExactTimestamp extends Timestamp {
    private static final long serialVersionUID = 1;

    private final LocalDateTime reading;
    private final long millis;

    ExactTimestamp(LocalDateTime reading, long millis) {
        super(millis);
        setNanos(reading.getNano());
        this.reading = reading;
        this.millis = getTime();
    }

    @Override
    public LocalDateTime toLocalDateTime() {
        return isUnchanged() ? reading : super.toLocalDateTime();
    }

    @Override
    public String toString() {
        return isUnchanged()
                ? ValueText.format(DataType.timestamp(DataType.NANO_SCALE), reading)
                        + (reading.getNano() == 0 ? ".0" : "")
                : super.toString();
    }

    @Deprecated
    @Override
    public int getYear() {
        return isUnchanged() ? reading.getYear() - 1900 : super.getYear();
    }

    @Deprecated
    @Override
    public int getMonth() {
        return isUnchanged() ? reading.getMonthValue() - 1 : super.getMonth();
    }

    @Deprecated
    @Override
    public int getDate() {
        return isUnchanged() ? reading.getDayOfMonth() : super.getDate();
    }

    @Deprecated
    @Override
    public int getHours() {
        return isUnchanged() ? reading.getHour() : super.getHours();
    }

    @Deprecated
    @Override
    public int getMinutes() {
        return isUnchanged() ? reading.getMinute() : super.getMinutes();
    }

    @Deprecated
    @Override
    public int getSeconds() {
        return isUnchanged() ? reading.getSecond() : super.getSeconds();
    }

    /** Once a setter has moved it, the reading no longer applies. */
    private boolean isUnchanged() {
        return getTime() == millis && getNanos() == reading.getNano();
    }
}
