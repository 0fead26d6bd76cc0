package org.legacyfmt.tde.storage;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.block.ZoneMap;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ColumnStatistics;

/**
 * What the writer recorded about a whole column. Any of it may be missing, and what cannot be parsed counts as missing.
 * The bounds of text are of no use: they are cut short, and in the order of a collation.
 */
public final class StoredStatistics {
    /** No file shows which calendar the text of an earlier date is in. */
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    private final ColumnDescriptor column;
    private final @Nullable Object min;
    private final @Nullable Object max;

    StoredStatistics(ColumnDescriptor column) {
        this.column = column;
        this.min = bound("min-value");
        this.max = bound("max-value");
    }

    /** The least value, boxed. */
    @Nullable
    Object min() {
        return min;
    }

    @Nullable
    Object max() {
        return max;
    }

    /** The number of distinct cells, among which NULL counts as one. */
    Optional<Long> cardinality() {
        return count("cardinality");
    }

    public ColumnStatistics forPlanning() {
        int nulls = column.mayHoldNulls() ? 1 : 0;
        return new ColumnStatistics(
                cardinality().stream()
                        .mapToDouble(cells -> Math.max(1, cells - nulls))
                        .findAny(),
                min == null || max == null ? Optional.empty() : Optional.of(new Bounds(min, max)));
    }

    /** False only if the filter wants no row of the column. */
    public boolean mayMatch(ColumnFilter filter) {
        // No file shows whether the bounds would cover a NaN.
        return (column.type().kind().isFloating() && filter.accepts(Double.NaN))
                || new ZoneMap(column.mayHoldNulls(), true, min, max).mayMatch(filter);
    }

    Optional<Long> count(String key) {
        return column.properties().find(key).map(Longs::tryParse).filter(count -> count >= 0);
    }

    Optional<Double> real(String key) {
        return column.properties().find(key).map(Doubles::tryParse).filter(Double::isFinite);
    }

    private @Nullable Object bound(String key) {
        BuiltinType builtin = column.builtin();
        String text = column.properties().find(key).orElse(null);
        if (builtin == null || text == null) {
            return null;
        }
        return switch (builtin) {
            case BIT -> Map.of("t", true, "f", false).get(text);
            case TINY, SHORT, LONG, BIGINT, OID -> Longs.tryParse(text);
            case FLOAT -> real(key).map(value -> (double) value.floatValue()).orElse(null);
            case DOUBLE -> real(key).orElse(null);
            case DATE -> time(text + "T00:00").map(LocalDateTime::toLocalDate).orElse(null);
            case DATETIME -> time(text.replace(' ', 'T')).orElse(null);
        };
    }

    private static Optional<LocalDateTime> time(String text) {
        try {
            return Optional.of(LocalDateTime.parse(text)).filter(time -> time.getYear() >= FIRST_GREGORIAN_YEAR);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
