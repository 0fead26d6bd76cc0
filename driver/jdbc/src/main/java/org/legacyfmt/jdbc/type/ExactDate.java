package org.legacyfmt.jdbc.type;

import java.sql.Date;
import java.time.LocalDate;

/**
 * A date that {@link Date} would show as another: one that a zone or the year 1582 skips, or one outside the years 1 to
 * 9999. It holds the nearest moment, and converts and prints as the reading.
 */
@SuppressWarnings({"deprecation", "JavaUtilDate"}) // Tools still read these classes field by field.
public final class ExactDate extends Date {
    private static final long serialVersionUID = 1;

    private final LocalDate reading;
    private final long millis;

    ExactDate(LocalDate reading, long millis) {
        super(millis);
        this.reading = reading;
        this.millis = millis;
    }

    @Override
    public LocalDate toLocalDate() {
        return isUnchanged() ? reading : super.toLocalDate();
    }

    @Override
    public String toString() {
        return isUnchanged() ? reading.toString() : super.toString();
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

    /** Once a setter has moved it, the reading no longer applies. */
    private boolean isUnchanged() {
        return getTime() == millis;
    }
}
