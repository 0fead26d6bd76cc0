package org.legacyfmt.function.scalar;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.OFFSET_SECONDS;
import static java.time.temporal.ChronoField.YEAR;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;

/** Writes dates, times and numbers in a given format, and reads dates and times from one. */
final class FormatFunctions {
    /** Makes the formatter of a pattern, for reading or for writing. */
    private interface Dialect extends BiFunction<String, Boolean, DateTimeFormatter> {}

    private static final DataType PARSED = DataType.timestamp(DataType.NANO_SCALE);
    private static final int TEMPLATE_YEAR = 1;
    private static final int STRPTIME_YEAR = 1900;

    private FormatFunctions() {}

    static void define(FunctionRegistry registry) {
        for (String subject : List.of("timestamp", "time")) {
            registry.define("to_char", subject + ", text", call -> write(call, TimePatterns::template), EXPENSIVE);
            registry.define("strftime", subject + ", text", call -> write(call, TimePatterns::strftime), EXPENSIVE);
        }
        registry.define(
                "strftime",
                "text, timestamp",
                call -> write(call.with(call.argument(1), call.argument(0)), TimePatterns::strftime),
                EXPENSIVE);
        registry.define("to_char", "decimal, text", FormatFunctions::writeNumber, EXPENSIVE);
        registry.define("to_char", "double, text", FormatFunctions::writeNumber, EXPENSIVE);
        registry.define("dayname", "timestamp", call -> call.call("strftime", call.argument(0), Constant.of("%A")));
        registry.define("monthname", "timestamp", call -> call.call("strftime", call.argument(0), Constant.of("%B")));
        registry.define(
                "to_date",
                "text, text",
                call -> read(call, DataType.DATE, TimePatterns::template, TEMPLATE_YEAR),
                EXPENSIVE);
        registry.define(
                "to_timestamp",
                "text, text",
                call -> read(call, PARSED, TimePatterns::template, TEMPLATE_YEAR),
                EXPENSIVE);
        registry.define(
                "strptime", "text, text", call -> read(call, PARSED, TimePatterns::strftime, STRPTIME_YEAR), EXPENSIVE);
        registry.define(
                "try_strptime",
                "text, text",
                call -> read(call, PARSED, TimePatterns::strftime, STRPTIME_YEAR),
                NULLABLE,
                EXPENSIVE);
    }

    private static Expression write(Invocation call, Dialect dialect) {
        return call.stateful(DataType.VARCHAR, () -> {
            LastResult<String, DateTimeFormatter> formats = new LastResult<>(pattern -> dialect.apply(pattern, false));
            return values -> {
                DateTimeFormatter format = formats.of((String) values[1]);
                try {
                    return format.format(
                            values[0] instanceof Duration time
                                    ? LocalTime.ofNanoOfDay(time.toNanos()).atOffset(ZoneOffset.UTC)
                                    : ((LocalDateTime) values[0]).atOffset(ZoneOffset.UTC));
                } catch (DateTimeException e) {
                    throw call.invalid("a time has no date, and can be formatted only from 00:00 to before 24:00");
                }
            };
        });
    }

    private static Expression writeNumber(Invocation call) {
        return call.stateful(DataType.VARCHAR, () -> {
            LastResult<String, NumberPattern> formats = new LastResult<>(NumberPattern::new);
            return values -> {
                BigDecimal number = Decimals.of(values[0]);
                return formats.of((String) values[1]).format(number);
            };
        });
    }

    private static Expression read(Invocation call, DataType type, Dialect dialect, int defaultYear) {
        return call.stateful(type, () -> {
            LastResult<String, DateTimeFormatter> formats = new LastResult<>(pattern -> dialect.apply(pattern, true));
            return values -> {
                String text = (String) values[0];
                try {
                    TemporalAccessor fields = formats.of((String) values[1]).parse(text.strip());
                    LocalDate date = dateOf(fields, defaultYear);
                    return type.kind() == Kind.DATE
                            ? date
                            : date.atTime(timeOf(fields)).minusSeconds(field(fields, OFFSET_SECONDS, 0));
                } catch (DateTimeException e) {
                    if (call.name().equals("try_strptime")) {
                        return null;
                    }
                    throw new QueryException(
                            SqlState.INVALID_DATETIME,
                            Excerpt.of(text) + " is not a valid time in the format " + Excerpt.of((String) values[1]),
                            e);
                }
            };
        });
    }

    /** A missing field takes its first value. Fields that give no date, such as a week alone, are an error. */
    private static LocalDate dateOf(TemporalAccessor fields, int defaultYear) {
        LocalDate whole = fields.query(TemporalQueries.localDate());
        if (whole != null) {
            return whole;
        }
        if (fields.isSupported(ChronoField.INSTANT_SECONDS)) {
            throw new DateTimeException("seconds since 1970 are for to_timestamp(number)");
        }
        boolean hasOthers = Stream.<TemporalField>of(
                        ChronoField.DAY_OF_YEAR,
                        ChronoField.ALIGNED_WEEK_OF_YEAR,
                        ChronoField.ALIGNED_WEEK_OF_MONTH,
                        IsoFields.WEEK_BASED_YEAR,
                        IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                        TimePatterns.SUNDAY_WEEK,
                        TimePatterns.MONDAY_WEEK)
                .anyMatch(fields::isSupported);
        // A month implies its quarter.
        if (hasOthers || (fields.isSupported(IsoFields.QUARTER_OF_YEAR) && !fields.isSupported(MONTH_OF_YEAR))) {
            throw new DateTimeException("the fields name no day");
        }
        return LocalDate.of(
                field(fields, YEAR, defaultYear), field(fields, MONTH_OF_YEAR, 1), field(fields, DAY_OF_MONTH, 1));
    }

    private static LocalTime timeOf(TemporalAccessor fields) {
        LocalTime whole = fields.query(TemporalQueries.localTime());
        return whole != null
                ? whole
                : LocalTime.of(
                        field(
                                fields,
                                ChronoField.HOUR_OF_DAY,
                                field(fields, HOUR_OF_AMPM, 0) + 12 * field(fields, AMPM_OF_DAY, 0)),
                        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                        field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, ChronoField field, int otherwise) {
        return fields.isSupported(field) ? fields.get(field) : otherwise;
    }
}
