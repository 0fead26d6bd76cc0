package org.legacyfmt.cli.encode;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.legacyfmt.cli.terminal.Amounts;

/** Counts, for each column, the values that were not written as they are stored. Thread-safe. */
public final class ValueChanges {
    /** Why a value was changed. */
    public enum Cause {
        /** It lies outside the range of its type in Parquet, and became the nearest end of that range. */
        CLAMPED,
        /** It lost digits below the microsecond, as the user asked. */
        CUT,
        /** It got an apostrophe, so that a spreadsheet does not run it. */
        GUARDED
    }

    private final Map<Cause, Map<String, Long>> counts = new EnumMap<>(Cause.class);

    public synchronized void add(Cause cause, String column, long count) {
        if (count > 0) {
            counts.computeIfAbsent(cause, unused -> new HashMap<>()).merge(column, count, Long::sum);
        }
    }

    public void addAll(ValueChanges other) {
        for (Cause cause : Cause.values()) {
            other.byColumn(cause).forEach((column, count) -> add(cause, column, count));
        }
    }

    public synchronized SortedMap<String, Long> byColumn(Cause cause) {
        return new TreeMap<>(counts.getOrDefault(cause, Map.of()));
    }

    /** A sentence for each cause that changed a value. */
    public List<String> warnings() {
        return Arrays.stream(Cause.values())
                .filter(cause -> !byColumn(cause).isEmpty())
                .map(this::warning)
                .toList();
    }

    private String warning(Cause cause) {
        long total = byColumn(cause).values().stream().mapToLong(count -> count).sum();
        String values = Amounts.count(total, "value");
        return switch (cause) {
            case CLAMPED ->
                "wrote " + values + " beyond the range of a Parquet type, such as an infinite timestamp, as the end of"
                        + " that range; --format jsonl keeps every value";
            case CUT -> "cut the digits below the microsecond from " + values;
            case GUARDED ->
                "put ' before " + values
                        + " that a spreadsheet would run as a formula; --exact leaves them as they are";
        };
    }
}
