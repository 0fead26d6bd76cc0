package org.legacyfmt.function.time;

import static org.legacyfmt.expression.Trait.INFALLIBLE;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Infinities;
import org.legacyfmt.expression.TimeUnit;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Divisor;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.SettingsKernel;

/** EXTRACT, and the functions that are named after its fields. */
public final class DateParts {
    private static final List<String> SUBJECTS = List.of("date", "timestamp", "time", "interval");
    private static final ImmutableList<String> FIELD_FUNCTIONS = ImmutableList.copyOf(Splitter.on(' ')
            .split("millennium century decade year quarter month week day dayofmonth dayofweek dayofyear weekofyear"
                    + " weekday isodow isoyear yearweek hour minute millisecond microsecond nanosecond epoch"));
    private static final int EPOCH_DIGITS = 19;
    private static final Duration MINUTE = Duration.ofMinutes(1);
    /** A year of an interval counts 365.25 days, as in PostgreSQL and DuckDB. */
    private static final Duration YEAR = Duration.ofDays(365).plusHours(6);

    private DateParts() {}

    public static void define(FunctionRegistry registry) {
        for (String subject : SUBJECTS) {
            registry.define(
                    "date_part datepart",
                    "text, " + subject,
                    call -> SettingsKernel.resolve(call, 1, Decimals.UNCONSTRAINED, DateParts::extract),
                    INFALLIBLE);
            for (String field : FIELD_FUNCTIONS) {
                registry.define(field, subject, call -> part(call, field), INFALLIBLE);
            }
            registry.define("second", subject, call -> whole(call.call("trunc", part(call, "second"))));
            registry.define("epoch_ms", subject, call -> epochIn(call, 3));
            registry.define("epoch_us", subject, call -> epochIn(call, 6));
            registry.define("epoch_ns", subject, call -> epochIn(call, 9));
        }
        registry.define(
                "isfinite",
                "timestamp",
                call -> call.strict(
                        DataType.BOOLEAN, values -> Infinities.sign(((LocalDateTime) values[0]).toLocalDate()) == 0));
        registry.define("isfinite", "interval", call -> call.strict(DataType.BOOLEAN, values -> true));
        registry.define("isinf", "timestamp", call -> Conditions.not(call.call("isfinite", call.argument(0))));
        registry.define("$fn_dayofweek", "timestamp", call -> Arithmetic.add(part(call, "dow"), Constant.of(1)));
    }

    /** A DECIMAL, as in PostgreSQL, so that dividing it keeps the fraction. There the year before 1 is -1. */
    private static Expression extract(Invocation call) {
        Expression field = part(call);
        Optional<DateField> named = call.constant(0) instanceof String name ? DateField.find(name) : Optional.empty();
        if (CommonTypes.isPointInTime(call.type(1).kind())
                && named.filter(found -> found == DateField.YEAR || found == DateField.ISOYEAR)
                        .isPresent()) {
            Calls.LongLoop loop = (arguments, result, size) -> {
                for (int row = 0; row < size; row++) {
                    result[row] = withoutYearZero(arguments[0][row]);
                }
                return true;
            };
            field = call.with(field)
                    .named("era_year")
                    .longs(DataType.BIGINT, loop, values -> withoutYearZero((Long) values[0]));
        }
        if (call.type(1).kind().isTimestamp() && named.equals(Optional.of(DateField.JULIAN))) {
            Expression seconds = part(
                    call.with(Casts.cast(
                            call.argument(1), DataType.time(call.type(1).scale()))),
                    "epoch");
            return Arithmetic.add(field, Arithmetic.divide(seconds, Constant.of(Ticks.SECONDS_PER_DAY)));
        }
        return Casts.cast(field, CommonTypes.asDecimal(field.type()));
    }

    private static long withoutYearZero(long year) {
        return year > 0 ? year : year - 1;
    }

    /** Moves the point where it can, since a product of nanoseconds would outgrow a long. */
    private static Expression epochIn(Invocation call, int digits) {
        Expression seconds = part(call, "epoch");
        DataType type = CommonTypes.asDecimal(seconds.type());
        int moved = Math.min(digits, type.scale());
        Expression units = Casts.relabel(seconds, DataType.decimal(type.precision(), type.scale() - moved));
        return whole(call.call("floor", Arithmetic.multiply(units, Constant.of(Ticks.perSecond(digits - moved)))));
    }

    private static Expression whole(Expression number) {
        return Casts.cast(number, DataType.BIGINT);
    }

    private static Expression part(Invocation call, String field) {
        return part(call.with(Constant.of(field), call.argument(0)));
    }

    private static Expression part(Invocation call) {
        if (call.hasNullConstant()) {
            return new Constant(null, DataType.BIGINT);
        }
        String name = Ascii.toLowerCase((String) call.requireConstant(0, "the field"));
        DataType type = call.type(1);
        boolean isPoint = CommonTypes.isPointInTime(type.kind());
        Optional<DateField> dateField = DateField.find(name);
        if (isPoint && dateField.isPresent()) {
            DateField field = dateField.get();
            return call.with(call.argument(1))
                    .named(Ascii.toLowerCase(field.name()))
                    .statefulLongs(
                            DataType.BIGINT,
                            DayLoop.of(type, field::of),
                            values -> field.of(Ticks.point(values[0]).toLocalDate()));
        }
        Invocation subject = call.with(call.argument(1)).named(name);
        if (type.kind() == Kind.DATE) {
            subject = subject.with(Casts.cast(call.argument(1), DataType.timestamp(0)));
        }
        if (name.equals("epoch")) {
            return epoch(subject);
        }
        if (isPoint && List.of("timezone", "timezone_hour", "timezone_minute").contains(name)) {
            return subject.strict(DataType.BIGINT, values -> 0L);
        }
        TimeUnit unit = TimeUnit.find(name)
                .filter(found -> type.kind() != Kind.TIME
                        || (found.months() == 0 && found.length().toDays() == 0))
                .orElseThrow(() -> call.invalid(type + " has no field " + Excerpt.of(name)));
        return type.kind() == Kind.INTERVAL ? intervalPart(subject, unit) : clockPart(subject, unit);
    }

    private static Expression epoch(Invocation call) {
        DataType from = call.type(0);
        if (from.kind() == Kind.INTERVAL) {
            return call.strict(DataType.decimal(EPOCH_DIGITS + DataType.NANO_SCALE, DataType.NANO_SCALE), values -> {
                Interval interval = (Interval) values[0];
                int months = interval.months() % Times.MONTHS_PER_YEAR;
                return Ticks.seconds(new Interval(months, interval.days(), interval.time())
                        .length()
                        .plus(YEAR.multipliedBy(interval.months() / Times.MONTHS_PER_YEAR)));
            });
        }
        Expression seconds =
                Casts.relabel(call.argument(0), DataType.decimal(EPOCH_DIGITS + from.scale(), from.scale()));
        return from.kind().isTimestamp()
                ? Arithmetic.add(seconds, Constant.of((long) Ticks.EPOCH_DAY * Ticks.SECONDS_PER_DAY))
                : seconds;
    }

    private static Expression intervalPart(Invocation call, TimeUnit unit) {
        if (unit.months() == 0 && unit.length().toDays() == 0) {
            DataType type = partType(unit, DataType.NANO_SCALE);
            return call.strict(type, values -> clockPart(((Interval) values[0]).time(), unit, false));
        }
        return call.strict(DataType.BIGINT, values -> {
            Interval interval = (Interval) values[0];
            long months = interval.months();
            return switch (unit) {
                case QUARTER -> months % Times.MONTHS_PER_YEAR / unit.months() + 1;
                case MONTH -> months % Times.MONTHS_PER_YEAR;
                case WEEK, DAY -> interval.days() / unit.length().toDays();
                default -> months / unit.months();
            };
        });
    }

    /** Each part of a negative timespan is negative. The hours of a TIME go on past 23, as it has no days. */
    private static Expression clockPart(Invocation call, TimeUnit unit) {
        DataType from = call.type(0);
        DataType type = partType(unit, from.scale());
        if (unit.months() > 0) {
            return call.strict(type, values -> unit == TimeUnit.QUARTER ? 1L : 0L);
        }
        boolean isPoint = from.kind().isTimestamp();
        boolean hasDays = !from.countsHours();
        if (!hasDays && unit.length().toDays() > 0) {
            return call.strict(type, values -> 0L);
        }
        Calls.Body exact = values ->
                clockPart(isPoint ? Ticks.timeOfDay(Ticks.point(values[0])) : (Duration) values[0], unit, hasDays);
        long step = unit == TimeUnit.SECOND ? 1 : Times.inUnits(unit.length(), from);
        long factor = step > 0
                ? 1
                : Ticks.perSecond(DataType.NANO_SCALE - from.scale())
                        / unit.length().toNanos();
        Divisor divisor = new Divisor(Math.max(1, step));
        Divisor cycle = new Divisor(
                cycle(unit, hasDays).map(length -> Times.inUnits(length, from)).orElse(Long.MAX_VALUE));
        Calls.LongLoop loop = (arguments, result, size) -> {
            long[] values = arguments[0];
            boolean fits = true;
            for (int row = 0; row < size; row++) {
                long sign = isPoint ? 0 : values[row] >> 63;
                long magnitude = (values[row] ^ sign) - sign;
                fits &= magnitude != Long.MIN_VALUE && magnitude != Long.MAX_VALUE;
                result[row] = ((divisor.floorDivide(cycle.floorModulo(magnitude)) ^ sign) - sign) * factor;
            }
            return fits;
        };
        return call.longs(type, loop, exact);
    }

    private static Object clockPart(Duration time, TimeUnit unit, boolean hasDays) {
        BigDecimal whole = Ticks.seconds(time);
        BigDecimal seconds = cycle(unit, hasDays)
                .map(length -> whole.remainder(Ticks.seconds(length)))
                .orElse(whole);
        return unit == TimeUnit.SECOND
                ? seconds
                : (Object) seconds.divideToIntegralValue(Ticks.seconds(unit.length()))
                        .longValueExact();
    }

    /** The time after which a field starts again. The fields below the second include the seconds. */
    private static Optional<Duration> cycle(TimeUnit unit, boolean hasDays) {
        return switch (unit) {
            case WEEK, DAY -> Optional.empty();
            case HOUR -> hasDays ? Optional.of(Duration.ofDays(1)) : Optional.empty();
            case MINUTE -> Optional.of(Duration.ofHours(1));
            default -> Optional.of(MINUTE);
        };
    }

    private static DataType partType(TimeUnit unit, int scale) {
        return unit == TimeUnit.SECOND ? DataType.decimal(2 + scale, scale) : DataType.BIGINT;
    }
}
