package org.legacyfmt.jdbc.type;

import java.sql.Time;
import java.time.Duration;
import java.time.LocalTime;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/** A time that converts and prints with all its digits. {@link Time} drops the fraction of a second from both. */
@SuppressWarnings("JavaUtilDate")
public final class ExactTime extends Time {
    private static final long serialVersionUID = 1;

    private final LocalTime reading;
    private final long millis;

    ExactTime(LocalTime reading, long millis) {
        super(millis);
        this.reading = reading;
        this.millis = millis;
    }

    @Override
    public LocalTime toLocalTime() {
        return isUnchanged() ? reading : super.toLocalTime();
    }

    @Override
    public String toString() {
        return isUnchanged()
                ? ValueText.format(DataType.time(DataType.NANO_SCALE), Duration.ofNanos(reading.toNanoOfDay()))
                : super.toString();
    }

    /** Once a setter has moved it, the reading no longer applies. */
    private boolean isUnchanged() {
        return getTime() == millis;
    }
}
