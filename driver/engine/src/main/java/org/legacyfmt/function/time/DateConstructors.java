package org.legacyfmt.function.time;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TimeUnit;
import org.legacyfmt.expression.Zones;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Makes dates and times: from the clock, from numbers, and in other zones. The session's zone is UTC. */
public final class DateConstructors {
    private static final int CLOCK_SCALE = 6;
    private static final int SECONDS_PER_MINUTE = 60;

    private DateConstructors() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "current_date curdate today",
                "",
                call -> Constant.ofValue(now(call).toLocalDate()));
        registry.define("current_time localtime curtime", "[integer]", call -> clock(call, Kind.TIME));
        registry.define(
                "current_timestamp now statement_timestamp transaction_timestamp clock_timestamp",
                "[integer]",
                call -> clock(call, Kind.TIMESTAMP_TZ));
        registry.define("localtimestamp", "[integer]", call -> clock(call, Kind.TIMESTAMP));
        registry.define("date to_date", "any", call -> Casts.cast(call.argument(0), DataType.DATE));
        registry.define(
                "make_date",
                "year integer, month integer, day integer",
                call -> call.longs(DataType.DATE, DateConstructors::dates, naming(call, DateConstructors::date)));
        for (String seconds : List.of("decimal", "double")) {
            registry.define(
                    "make_time",
                    "hour integer, min integer, sec " + seconds,
                    call -> making(call, DataType.time(scaleOf(call.type(2))), values -> time(values, 0)));
            registry.define(
                    "make_timestamp",
                    "year integer, month integer, mday integer, hour integer, min integer, sec " + seconds,
                    call -> making(
                            call,
                            DataType.timestamp(scaleOf(call.type(5))),
                            values -> date(values).atStartOfDay().plus(time(values, 3))));
            registry.define(
                    "make_timestamptz",
                    "year integer, month integer, mday integer, hour integer, min integer, sec " + seconds
                            + "[, timezone text]",
                    DateConstructors::zonedTimestamp);
            registry.define(
                    "to_timestamp",
                    seconds,
                    call -> sinceUnixEpoch(call, DataType.timestampTz(scaleOf(call.type(0))), 0));
        }
        registry.define("epoch_ms", "integer", call -> sinceUnixEpoch(call, DataType.timestamp(3), 3));
        registry.define("make_timestamp", "integer", call -> sinceUnixEpoch(call, DataType.timestamp(6), 6));
        registry.define("make_timestamp_ns", "integer", call -> sinceUnixEpoch(call, DataType.timestamp(9), 9));
        for (String unit : List.of(
                "years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds")) {
            registry.define(
                    "to_" + unit,
                    "any",
                    call -> Arithmetic.multiply(Times.one(TimeUnit.find(unit).orElseThrow()), call.argument(0)));
        }
        registry.define(
                "make_interval",
                "[years integer = 0, months integer = 0, weeks integer = 0, days integer = 0,"
                        + " hours integer = 0, mins integer = 0, secs any]",
                DateConstructors::interval);
        registry.define("timezone", "text, timestamp", ZoneShift::of);
        registry.define("timezone", "interval, timestamp", DateConstructors::atOffset);
    }

    private static Expression interval(Invocation call) {
        List<String> units = List.of("years", "months", "weeks", "days", "hours", "minutes", "seconds");
        Expression total = Constant.ofValue(new Interval(0, 0, Duration.ZERO));
        for (int i = 0; i < call.count(); i++) {
            total = Arithmetic.add(total, call.call("to_" + units.get(i), call.argument(i)));
        }
        return total;
    }

    private static LocalDateTime now(Invocation call) {
        return LocalDateTime.ofInstant(call.statementStart(), ZoneOffset.UTC);
    }

    private static Expression clock(Invocation call, Kind kind) {
        long scale = call.count() == 0 ? CLOCK_SCALE : (Long) call.requireConstant(0, "the precision");
        if (scale < 0 || scale > DataType.NANO_SCALE) {
            throw call.invalid("the precision must be from 0 to 9");
        }
        Duration time = Ticks.timeOfDay(now(call));
        Duration cut = time.minusNanos(time.toNanos() % Ticks.perSecond(DataType.NANO_SCALE - (int) scale));
        return new Constant(
                kind == Kind.TIME ? cut : now(call).toLocalDate().atStartOfDay().plus(cut),
                DataType.temporal(kind, (int) scale));
    }

    private static Expression making(Invocation call, DataType type, Calls.Body body) {
        return call.strict(type, naming(call, body));
    }

    private static Calls.Body naming(Invocation call, Calls.Body body) {
        return values -> {
            try {
                return body.apply(values);
            } catch (DateTimeException e) {
                throw new QueryException(SqlState.DATETIME_OVERFLOW, call.name() + ": " + e.getMessage(), e);
            }
        };
    }

    /** Leaves years before 1, and what is no date, to {@link #date}. */
    private static boolean dates(long[][] arguments, long[] days, int size) {
        try {
            for (int row = 0; row < size; row++) {
                int year = Math.toIntExact(arguments[0][row]);
                if (year < 1) {
                    return false;
                }
                LocalDate date =
                        LocalDate.of(year, Math.toIntExact(arguments[1][row]), Math.toIntExact(arguments[2][row]));
                days[row] = Math.toIntExact(date.toEpochDay());
            }
            return true;
        } catch (DateTimeException | ArithmeticException e) {
            return false;
        }
    }

    private static LocalDate date(Object[] values) {
        int year = integer(values[0]);
        if (year == 0) {
            throw new DateTimeException("there is no year 0; the year before 1 is -1");
        }
        return LocalDate.of(year < 0 ? year + 1 : year, integer(values[1]), integer(values[2]));
    }

    private static Duration time(Object[] values, int first) {
        BigDecimal seconds = Decimals.of(values[first + 2]);
        if (seconds.signum() < 0 || seconds.compareTo(BigDecimal.valueOf(SECONDS_PER_MINUTE)) >= 0) {
            throw new DateTimeException("the seconds must be from 0 to below 60");
        }
        LocalTime start = LocalTime.of(integer(values[first]), integer(values[first + 1]));
        return Duration.ofNanos(start.toNanoOfDay()).plus(Times.duration(seconds));
    }

    private static Expression sinceUnixEpoch(Invocation call, DataType type, int digits) {
        Calls.Body exact = values ->
                Times.UNIX_EPOCH.plus(Times.duration(Decimals.of(values[0]).movePointLeft(digits)));
        if (!call.type(0).kind().isExactNumber() || call.type(0).scale() + digits != type.scale()) {
            return call.strict(type, exact);
        }
        long epoch = Ticks.EPOCH_DAY * Ticks.perDay(type.scale());
        Calls.LongLoop loop = (arguments, result, size) -> {
            long overflow = 0;
            for (int row = 0; row < size; row++) {
                result[row] = arguments[0][row] - epoch;
                overflow |= arguments[0][row] & ~result[row];
            }
            return overflow >= 0;
        };
        return call.longs(type, loop, exact);
    }

    private static int scaleOf(DataType seconds) {
        return seconds.kind().isFloating() ? DataType.NANO_SCALE : Math.min(seconds.scale(), DataType.NANO_SCALE);
    }

    private static int integer(Object value) {
        return Math.toIntExact((Long) value);
    }

    /** An offset that is given as an interval is east of Greenwich. */
    private static Expression atOffset(Invocation call) {
        Expression offset = Casts.cast(call.argument(0), DataType.temporal(Kind.DURATION, 0));
        int scale = call.type(1).scale();
        return call.type(1).kind() == Kind.TIMESTAMP_TZ
                ? Casts.cast(Arithmetic.add(call.argument(1), offset), DataType.timestamp(scale))
                : Casts.cast(Arithmetic.subtract(call.argument(1), offset), DataType.timestampTz(scale));
    }

    private static Expression zonedTimestamp(Invocation call) {
        Expression local =
                call.call("make_timestamp", call.arguments().subList(0, 6).toArray(Expression[]::new));
        return ZoneShift.of(
                call.with(call.count() > 6 ? call.argument(6) : Constant.of("UTC"), local), Zones::inLiteral);
    }
}
