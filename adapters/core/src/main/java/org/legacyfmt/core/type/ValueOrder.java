package org.legacyfmt.core.type;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The order of boxed values of one type, collations aside. Text goes by code point. NaN equals itself and lies above
 * infinity, and the two zeros are equal. Inside an array, NULL equals NULL and comes last.
 */
public final class ValueOrder {
    private ValueOrder() {}

    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof Long a) {
            return a.compareTo((Long) right);
        }
        if (left instanceof Double a) {
            return compareDoubles(a, (Double) right);
        }
        if (left instanceof String a) {
            return compareText(a, (String) right);
        }
        if (left instanceof BigDecimal a) {
            return a.compareTo((BigDecimal) right);
        }
        if (left instanceof LocalDate a) {
            return a.compareTo((LocalDate) right);
        }
        if (left instanceof LocalDateTime a) {
            return a.compareTo((LocalDateTime) right);
        }
        if (left instanceof Duration a) {
            return a.compareTo((Duration) right);
        }
        if (left instanceof Boolean a) {
            return a.compareTo((Boolean) right);
        }
        if (left instanceof byte[] a) {
            return Arrays.compareUnsigned(a, (byte[]) right);
        }
        if (left instanceof UUID a) {
            return compareUuids(a, (UUID) right);
        }
        if (left instanceof Interval a) {
            return a.length().compareTo(((Interval) right).length());
        }
        return compareLists((List<?>) left, (List<?>) right);
    }

    public static int compareDoubles(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    private static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static int compareUuids(UUID left, UUID right) {
        int high = Long.compareUnsigned(left.getMostSignificantBits(), right.getMostSignificantBits());
        return high != 0 ? high : Long.compareUnsigned(left.getLeastSignificantBits(), right.getLeastSignificantBits());
    }

    private static int compareLists(List<?> left, List<?> right) {
        int shared = Math.min(left.size(), right.size());
        for (int i = 0; i < shared; i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
