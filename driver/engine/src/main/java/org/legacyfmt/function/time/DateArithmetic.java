package org.legacyfmt.function.time;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;

import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TimeUnit;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Moves times by units, and counts the units between them. */
public final class DateArithmetic {
    private DateArithmetic() {}

    public static void define(FunctionRegistry registry) {
        for (String subject : List.of("date", "timestamp", "time")) {
            registry.define("timestampadd dateadd date_add", "name, integer, " + subject, DateArithmetic::add);
            registry.define(
                    "date_add", subject + ", interval", call -> Arithmetic.add(call.argument(0), call.argument(1)));
        }
        registry.define("date_add", "date, integer", call -> Arithmetic.add(call.argument(0), call.argument(1)));
        for (String subjects : List.of("timestamp, timestamp", "time, time")) {
            registry.define("timestampdiff date_sub datesub", "name, " + subjects, DateArithmetic::wholeUnits);
            registry.define("date_diff datediff", "name, " + subjects, DateArithmetic::boundaries);
        }
        registry.define(
                "add_months",
                "any, integer",
                call -> call.call("timestampadd", Constant.of("month"), call.argument(1), call.argument(0)));
        registry.define("age", "timestamp", call -> call.call("age", call.call("current_date"), call.argument(0)));
        registry.define(
                "age",
                "timestamp, timestamp",
                call -> call.strict(
                        DataType.INTERVAL, values -> age((LocalDateTime) values[0], (LocalDateTime) values[1])));
        registry.define("justify_hours", "interval", call -> justify(call, true, false));
        registry.define("justify_days", "interval", call -> justify(call, false, true));
        registry.define("justify_interval", "interval", call -> justify(call, true, true));
        registry.define(
                "overlaps",
                "any, any",
                call -> call.call("overlaps", end(call, 0, 1), end(call, 0, 2), end(call, 1, 1), end(call, 1, 2)));
        registry.define("overlaps", "any, any, any, any", DateArithmetic::overlaps, CALLED_ON_NULL);
        registry.define(
                "last_day",
                "timestamp",
                call -> call.statefulLongs(
                        DataType.DATE,
                        DayLoop.of(
                                call.type(0),
                                day -> Math.toIntExact(day.with(TemporalAdjusters.lastDayOfMonth())
                                        .toEpochDay())),
                        values -> Ticks.point(values[0]).toLocalDate().with(TemporalAdjusters.lastDayOfMonth())));
    }

    /** A date stays a date if whole days are added. */
    private static Expression add(Invocation call) {
        if (call.constant(0) == null) {
            return new Constant(null, call.type(2));
        }
        TimeUnit unit = Times.unit(call);
        Expression time = call.argument(2);
        Expression moved = Arithmetic.add(time, Arithmetic.multiply(Times.one(unit), call.argument(1)));
        boolean keepsType = time.type().kind() == Kind.DATE && unit.length().toDays() > 0;
        return keepsType || unit.months() > 0 ? castBack(call, moved, time.type()) : moved;
    }

    private static Expression castBack(Invocation call, Expression moved, DataType type) {
        if (!CommonTypes.isPointInTime(type.kind())) {
            throw call.invalid(type + " has no months");
        }
        return Casts.cast(moved, type);
    }

    private static Expression wholeUnits(Invocation call) {
        if (call.hasNullConstant()) {
            return new Constant(null, DataType.BIGINT);
        }
        TimeUnit unit = Times.unit(call);
        if (unit.months() > 0) {
            requirePoints(call);
            return call.strict(
                    DataType.BIGINT,
                    values -> wholeMonths((LocalDateTime) values[1], (LocalDateTime) values[2]) / unit.months());
        }
        return count(call, Arithmetic.subtract(call.argument(2), call.argument(1)), unit);
    }

    /** The last day of a short month completes a month from any later day, as adding months has it. */
    private static long wholeMonths(LocalDateTime from, LocalDateTime to) {
        if (to.isBefore(from)) {
            return -wholeMonths(to, from);
        }
        long months = Times.monthNumber(to.toLocalDate()) - Times.monthNumber(from.toLocalDate());
        return from.plusMonths(months).isAfter(to) ? months - 1 : months;
    }

    /** Carries 24 hours into a day, or 30 days into a month, or both, and gives the parts that it touched one sign. */
    private static Expression justify(Invocation call, boolean hours, boolean days) {
        return call.strict(DataType.INTERVAL, values -> {
            Interval given = Casts.toInterval(call.type(0), values[0]);
            Interval carried = hours
                    ? Casts.toInterval(
                            DataType.DURATION,
                            given.time()
                                    .plusDays(given.days()
                                            + (days ? (long) given.months() * Interval.DAYS_PER_MONTH : 0)))
                    : given;
            if (!days) {
                return new Interval(given.months(), carried.days(), carried.time());
            }
            long total = (long) carried.months() * Interval.DAYS_PER_MONTH + carried.days();
            return new Interval(
                    Math.toIntExact(total / Interval.DAYS_PER_MONTH),
                    (int) (total % Interval.DAYS_PER_MONTH),
                    carried.time());
        });
    }

    /** A field of a period that is given as a row. */
    private static Expression end(Invocation call, int period, int field) {
        Expression row = call.argument(period);
        if (row.type().kind() != Kind.ROW || row.type().children().size() != 2) {
            throw call.invalid("a period is a pair, such as (start, end), not " + row.type());
        }
        return row.isCallOf("row") ? row.arguments().get(field - 1) : call.call("[]", row, Constant.of(field));
    }

    /**
     * {@code (start, end) OVERLAPS (start, end)}. A period holds its start but not its end, which may be given as a length.
     */
    private static Expression overlaps(Invocation call) {
        List<Expression> ends = new ArrayList<>();
        for (int i = 0; i < call.count(); i += 2) {
            Kind kind = call.type(i + 1).kind();
            boolean isLength = (kind == Kind.DURATION || kind == Kind.INTERVAL)
                    && call.type(i).kind() != Kind.DURATION;
            ends.add(call.argument(i));
            ends.add(isLength ? Arithmetic.add(call.argument(i), call.argument(i + 1)) : call.argument(i + 1));
        }
        return call.with(CommonTypes.unify("OVERLAPS", ends).toArray(Expression[]::new))
                .nullable(DataType.BOOLEAN, values -> {
                    // NULL sorts last, so a period with one known end starts there.
                    Arrays.sort(values, 0, 2, ValueOrder::compare);
                    Arrays.sort(values, 2, 4, ValueOrder::compare);
                    if (values[0] == null || values[2] == null) {
                        return null;
                    }
                    int order = ValueOrder.compare(values[0], values[2]);
                    Object earlierEnd = values[order < 0 ? 1 : 3];
                    if (order != 0
                            && earlierEnd != null
                            && ValueOrder.compare(values[order < 0 ? 2 : 0], earlierEnd) < 0) {
                        return true;
                    }
                    return values[1] == null || values[3] == null ? null : (Object) (order == 0);
                });
    }

    /** How often the unit's field steps. As in DuckDB, weeks are whole sevens of days, and centuries start at 00. */
    private static Expression boundaries(Invocation call) {
        if (call.hasNullConstant()) {
            return new Constant(null, DataType.BIGINT);
        }
        TimeUnit unit = Times.unit(call);
        if (unit.months() > 0) {
            requirePoints(call);
            return Arithmetic.subtract(period(call.argument(2), unit), period(call.argument(1), unit));
        }
        Constant step = Constant.of(unit == TimeUnit.WEEK ? "day" : unit.name());
        Expression span = Arithmetic.subtract(
                TimeBuckets.floor(call.with(step, call.argument(2))),
                TimeBuckets.floor(call.with(step, call.argument(1))));
        return count(call, span, unit);
    }

    private static Expression period(Expression time, TimeUnit unit) {
        return Calls.statefulLongs(
                unit + "_NUMBER",
                DataType.BIGINT,
                List.of(time),
                DayLoop.of(time.type(), date -> period(date, unit)),
                values -> period(Ticks.point(values[0]).toLocalDate(), unit));
    }

    private static long period(LocalDate date, TimeUnit unit) {
        return Math.floorDiv(Times.monthNumber(date), unit.months());
    }

    private static Expression count(Invocation call, Expression span, TimeUnit unit) {
        String name = call.name() + "[" + unit + "]";
        Calls.Body exact = values -> Ticks.seconds((Duration) values[0])
                .divide(Ticks.seconds(unit.length()), 0, RoundingMode.DOWN)
                .longValueExact();
        long step = Times.inUnits(unit.length(), span.type());
        if (step == 0) {
            return Calls.strict(name, DataType.BIGINT, List.of(span), exact);
        }
        Calls.LongLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = arguments[0][row] / step;
            }
            return true;
        };
        return Calls.longs(name, DataType.BIGINT, List.of(span), loop, exact);
    }

    private static void requirePoints(Invocation call) {
        if (!CommonTypes.isPointInTime(call.type(1).kind())) {
            throw call.invalid(call.type(1) + " has no months");
        }
    }

    /** Subtracts field by field. A month that is borrowed has the days of the earlier time's month. */
    private static Interval age(LocalDateTime later, LocalDateTime earlier) {
        if (later.isBefore(earlier)) {
            return age(earlier, later).negated();
        }
        long months = Times.monthNumber(later.toLocalDate()) - Times.monthNumber(earlier.toLocalDate());
        int days = later.getDayOfMonth() - earlier.getDayOfMonth();
        Duration time = Duration.between(earlier.toLocalTime(), later.toLocalTime());
        if (time.isNegative()) {
            time = time.plusDays(1);
            days--;
        }
        if (days < 0) {
            days += earlier.toLocalDate().lengthOfMonth();
            months--;
        }
        return new Interval(Math.toIntExact(months), days, time);
    }
}
