package org.legacyfmt.core.calcite;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** Says which stored values may pass a comparison that Calcite makes on what {@link StockType} turns them into. */
final class StockComparisons {
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final LocalDateTime YEAR_10000 = LocalDateTime.of(10_000, 1, 1, 0, 0);

    /** Every stored value that Calcite sees as equal to some constant lies from {@code low} to {@code high}. */
    private record Span(Object low, Object high) {
        static Optional<Span> of(Object low, Object high) {
            return Optional.of(new Span(low, high));
        }

        static Optional<Span> at(Object value) {
            return of(value, value);
        }
    }

    private StockComparisons() {}

    /** {@code constant} is in Calcite's internal form of {@code shown}, with a {@code BigDecimal} for exact numbers. */
    static ColumnFilter filter(DataType stored, SqlTypeName shown, SqlKind comparison, Object constant) {
        if (stored.kind() == Kind.VARCHAR) {
            // Calcite orders text by UTF-16 unit rather than by code point, so only equality carries over.
            return comparison == SqlKind.EQUALS && stored.collation() == null
                    ? ColumnFilter.anyOf(List.of(constant))
                    : ColumnFilter.NOT_NULL;
        }
        Optional<Span> found = span(stored, shown, constant);
        if (found.isEmpty()) {
            return ColumnFilter.NOT_NULL;
        }
        Span span = found.get();
        // Calcite may tell the two zeros of a double apart.
        boolean exact = span.low().equals(span.high()) && !stored.kind().isFloating();
        if (comparison == SqlKind.NOT_EQUALS) {
            return exact
                    ? ColumnFilter.below(span.low(), false).or(ColumnFilter.above(span.high(), false))
                    : ColumnFilter.NOT_NULL;
        }
        ColumnFilter above = ColumnFilter.above(span.low(), !exact || comparison != SqlKind.GREATER_THAN);
        ColumnFilter below = ColumnFilter.below(span.high(), !exact || comparison != SqlKind.LESS_THAN);
        return switch (comparison) {
            case EQUALS -> above.and(below);
            case GREATER_THAN, GREATER_THAN_OR_EQUAL -> above;
            // A year of five digits starts with a plus sign, and so comes first as text.
            case LESS_THAN, LESS_THAN_OR_EQUAL ->
                shown == SqlTypeName.VARCHAR ? below.or(ColumnFilter.above(YEAR_10000, true)) : below;
            default -> ColumnFilter.NOT_NULL;
        };
    }

    private static Optional<Span> span(DataType stored, SqlTypeName shown, Object constant) {
        Duration cut = Duration.ofMillis(stored.scale() > StockType.MILLI_SCALE ? 1 : 0);
        return switch (shown) {
            case BOOLEAN, DECIMAL -> Span.at(constant);
            case DOUBLE -> stored.kind() == Kind.DOUBLE ? Span.at(constant) : Optional.empty();
            case TINYINT, SMALLINT, INTEGER, BIGINT -> wholeNumber(stored, (BigDecimal) constant);
            case DATE -> Span.at(LocalDate.ofEpochDay((Integer) constant));
            case TIME -> {
                Duration time = Duration.ofMillis((Integer) constant);
                yield Span.of(time, time.plus(cut));
            }
            case TIMESTAMP -> {
                LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli((Long) constant), ZoneOffset.UTC);
                yield Span.of(time, time.plus(cut));
            }
            case VARCHAR -> stored.kind().isTimestamp() ? dayOf((String) constant) : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static Optional<Span> wholeNumber(DataType stored, BigDecimal constant) {
        try {
            long number = constant.longValueExact();
            return Span.at(stored.kind() == Kind.DURATION ? Duration.ofNanos(number) : Long.valueOf(number));
        } catch (ArithmeticException notALong) {
            return Optional.empty();
        }
    }

    /** Whatever follows the date in a text, it sorts among the timestamps of that day. */
    private static Optional<Span> dayOf(String text) {
        try {
            LocalDateTime start = LocalDate.parse(text.substring(0, Math.min(text.length(), DATE_LENGTH)))
                    .atStartOfDay();
            return Span.of(start, start.plusDays(1));
        } catch (DateTimeException notADate) {
            return Optional.empty();
        }
    }
}
