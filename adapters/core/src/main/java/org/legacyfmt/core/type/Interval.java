package org.legacyfmt.core.type;

import java.time.Duration;

/** A calendar interval. Its three parts are independent, and so are their signs. */
public record Interval(int months, int days, Duration time) {
    public static final int DAYS_PER_MONTH = 30;

    /** The length by which intervals compare, as in PostgreSQL and Hyper: a month is 30 days of 24 hours. */
    public Duration length() {
        return time.plusDays((long) months * DAYS_PER_MONTH + days);
    }

    public Interval negated() {
        return new Interval(Math.negateExact(months), Math.negateExact(days), time.negated());
    }

    /** ISO 8601, with a sign on each negative part: {@code P1Y2M-3DT4H5M6.7S}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("P");
        appendPart(text, months / 12, 'Y');
        appendPart(text, months % 12, 'M');
        appendPart(text, days, 'D');
        if (!time.isZero() || text.length() == 1) {
            text.append(time.toString().substring(1));
        }
        return text.toString();
    }

    private static void appendPart(StringBuilder text, int count, char unit) {
        if (count != 0) {
            text.append(count).append(unit);
        }
    }
}
