package org.legacyfmt.function.scalar;

import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TimeUnit;
import org.legacyfmt.function.Arithmetic;

/** Moves times by units, and counts the units between them. */
final class DateArithmetic {
    private DateArithmetic() {}

    static void define(FunctionRegistry registry) {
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
        registry.define(
                "last_day",
                "timestamp",
                call -> call.strict(
                        DataType.DATE,
                        values -> Ticks.point(values[0]).toLocalDate().with(TemporalAdjusters.lastDayOfMonth())));
    }

    /** A date stays a date if whole days are added. */
    private static Expression add(Invocation call) {
        if (call.constant(0) == null) {
            return new Constant(null, call.type(2));
        }
        TimeUnit unit = Times.unit(call);
        Expression time = call.argument(2);
        Expression moved =
                Arithmetic.add(time, Arithmetic.multiply(Constant.ofValue(Times.one(unit)), call.argument(1)));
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
                    values -> ChronoUnit.MONTHS.between((LocalDateTime) values[1], (LocalDateTime) values[2])
                            / unit.months());
        }
        return count(call, Arithmetic.subtract(call.argument(2), call.argument(1)), unit);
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
                call.call("date_trunc", step, call.argument(2)), call.call("date_trunc", step, call.argument(1)));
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
