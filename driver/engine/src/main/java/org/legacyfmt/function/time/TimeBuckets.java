package org.legacyfmt.function.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.UnaryOperator;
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
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Divisor;
import org.legacyfmt.function.Intervals;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.SettingsKernel;

/** Puts times into buckets of equal width: {@code date_trunc}, {@code date_ceil} and {@code time_bucket}. */
public final class TimeBuckets {
    /** A Monday in January, so that weeks start on Mondays and years in January. */
    private static final LocalDate ORIGIN = LocalDate.of(2000, 1, 3);

    private static final LocalDate CENTURY_ORIGIN = LocalDate.of(2001, 1, 1);

    private TimeBuckets() {}

    public static void define(FunctionRegistry registry) {
        for (String subject : List.of("timestamp", "time", "interval")) {
            registry.define(
                    "date_trunc datetrunc",
                    "text, " + subject,
                    call -> SettingsKernel.resolve(call, 1, call.type(1), TimeBuckets::truncate));
        }
        registry.define("date_trunc datetrunc", "text, timestamp, text", TimeBuckets::truncateInZone);
        for (String subject : List.of("timestamp", "time")) {
            registry.define("date_ceil", "name, " + subject, TimeBuckets::ceil);
        }
        for (String subject : List.of("date", "timestamp", "time")) {
            registry.define(
                    "time_bucket",
                    "interval, " + subject,
                    call -> SettingsKernel.resolve(
                            call, 1, finest(call), known -> bucket(known, defaultOrigin(known))));
        }
        for (String subjects : List.of("date, date", "timestamp, timestamp", "time, time")) {
            registry.define(
                    "time_bucket date_bin",
                    "interval, " + subjects,
                    call -> SettingsKernel.resolve(call, 1, finest(call), TimeBuckets::fromOrigin));
        }
        for (String subject : List.of("date", "timestamp")) {
            registry.define("time_bucket", "interval, " + subject + ", interval", TimeBuckets::withOffset);
        }
    }

    /** The type that holds the start of a bucket of any width. */
    private static DataType finest(Invocation call) {
        Kind kind = call.type(1).kind();
        return DataType.temporal(kind == Kind.DATE ? Kind.TIMESTAMP : kind, DataType.NANO_SCALE);
    }

    private static Expression fromOrigin(Invocation call) {
        return call.hasNullConstant() ? unknown(call) : bucket(call, call.requireConstant(2, "the origin"));
    }

    /** Truncates what the zone's clocks show. Below a day the offset stays, so that a repeated hour is two hours. */
    private static Expression truncateInZone(Invocation call) {
        Expression instant =
                Casts.cast(call.argument(1), DataType.timestampTz(call.type(1).scale()));
        Expression local = call.call("timezone", call.argument(2), instant);
        Expression start = call.call("date_trunc", call.argument(0), local);
        return call.constant(0) != null
                        && Times.unit(call).months() == 0
                        && Times.unit(call).length().toDays() == 0
                ? Arithmetic.subtract(instant, Arithmetic.subtract(local, start))
                : call.call("timezone", call.argument(2), start);
    }

    private static Object defaultOrigin(Invocation call) {
        return CommonTypes.isPointInTime(call.type(1).kind()) ? ORIGIN : Duration.ZERO;
    }

    private static Expression unknown(Invocation call) {
        return new Constant(null, call.type(1));
    }

    /** A duration or an interval goes towards zero. */
    private static Expression truncate(Invocation call) {
        Kind kind = call.type(1).kind();
        return !call.hasNullConstant() && (kind == Kind.DURATION || kind == Kind.INTERVAL)
                ? Intervals.truncate(call.argument(1), Times.unit(call))
                : floor(call);
    }

    static Expression floor(Invocation call) {
        if (call.hasNullConstant()) {
            return unknown(call);
        }
        TimeUnit unit = Times.unit(call);
        DataType type = call.type(1);
        if (unit.months() == 0 && Times.inUnits(unit.length(), type) == 0) {
            return call.argument(1);
        }
        boolean countsFromOne = unit == TimeUnit.CENTURY || unit == TimeUnit.MILLENNIUM;
        return bucket(
                call.with(Times.one(unit), call.argument(1)), countsFromOne ? CENTURY_ORIGIN : defaultOrigin(call));
    }

    private static Expression ceil(Invocation call) {
        Expression floor = floor(call);
        Expression value = call.argument(1);
        if (call.hasNullConstant() || floor.equals(value)) {
            return floor;
        }
        // The ceiling of 23:59:30 is 24:00:00, where adding to a TIME would go round to midnight.
        DataType type = value.type();
        Expression start = type.kind() == Kind.TIME ? Casts.cast(floor, DataType.DURATION) : floor;
        Expression next = Casts.cast(Arithmetic.add(start, Times.one(Times.unit(call))), type);
        return Conditions.when(Comparisons.compare(Comparison.EQUAL, floor, value), value, next);
    }

    private static Expression withOffset(Invocation call) {
        if (call.hasNullConstant()) {
            return unknown(call);
        }
        Expression offset = call.argument(2);
        Expression shifted = Arithmetic.subtract(call.argument(1), offset);
        return Arithmetic.add(bucket(call.with(call.argument(0), shifted), ORIGIN), offset);
    }

    /** The call's first two arguments are the width and the time. */
    private static Expression bucket(Invocation call, Object origin) {
        if (call.hasNullConstant()) {
            return unknown(call);
        }
        Object width = call.requireConstant(0, "the width");
        if (!(width instanceof Interval interval) || interval.months() == 0) {
            return fixed(call, width instanceof Interval days ? days.length() : (Duration) width, origin);
        }
        if (interval.months() < 0 || interval.days() != 0 || !interval.time().isZero()) {
            throw call.invalid("a width in months must be positive, and have no days or hours beside them");
        }
        if (!CommonTypes.isPointInTime(call.type(1).kind())) {
            throw call.invalid(call.type(1) + " has no months");
        }
        return months(call, interval.months(), origin);
    }

    /** Buckets start on the first of a month, whatever the origin's day. */
    private static Expression months(Invocation call, int width, Object origin) {
        long first = Times.monthNumber(Ticks.point(origin).toLocalDate());
        UnaryOperator<LocalDate> start = date -> {
            long month = Times.monthNumber(date);
            return Times.startOfMonth(month - Math.floorMod(month - first, width));
        };
        DataType type = call.type(1);
        boolean isDate = type.kind() == Kind.DATE;
        return Calls.statefulLongs(
                describe(call, origin),
                type,
                List.of(call.argument(1)),
                DayLoop.of(type, date -> {
                    long day = start.apply(date).toEpochDay();
                    return isDate
                            ? Math.toIntExact(day)
                            : Math.multiplyExact(day - Ticks.EPOCH_DAY, Ticks.perDay(type.scale()));
                }),
                values -> {
                    LocalDate day = start.apply(Ticks.point(values[0]).toLocalDate());
                    return isDate ? day : day.atStartOfDay();
                });
    }

    private static Expression fixed(Invocation call, Duration width, Object origin) {
        if (width.isNegative() || width.isZero()) {
            throw call.invalid("the width must be positive");
        }
        DataType from = call.type(1);
        BigDecimal step = Ticks.seconds(width);
        BigDecimal anchor = Times.seconds(origin);
        boolean staysDate = from.kind() == Kind.DATE && Times.inUnits(width, from) > 0;
        int scale = Math.max(from.scale(), Math.max(Constant.scaleOf(width), Constant.scaleOf(Times.duration(anchor))));
        DataType type = staysDate || (from.kind() != Kind.DATE && from.scale() == scale)
                ? from
                : DataType.temporal(from.kind() == Kind.DATE ? Kind.TIMESTAMP : from.kind(), scale);
        List<Expression> subject = List.of(Casts.cast(call.argument(1), type));
        Calls.Body exact = values -> {
            BigDecimal count = Times.seconds(values[0]).subtract(anchor).divide(step, 0, RoundingMode.FLOOR);
            Duration start = Times.duration(count.multiply(step).add(anchor));
            if (values[0] instanceof Duration) {
                return start;
            }
            LocalDateTime time = Ticks.toDateTime(start);
            return staysDate ? time.toLocalDate() : time;
        };
        long units = Times.inUnits(width, type);
        if (units == 0) {
            return Calls.strict(describe(call, origin), type, subject, exact);
        }
        long phase = staysDate
                ? ((LocalDate) origin).toEpochDay()
                : Times.inUnits(Times.duration(anchor.remainder(step)), type);
        return Calls.longs(
                describe(call, origin),
                type,
                subject,
                flooring(units, Math.floorMod(phase, units), staysDate ? Integer.MIN_VALUE : Long.MIN_VALUE),
                exact);
    }

    private static Calls.LongLoop flooring(long width, long phase, long least) {
        Divisor divisor = new Divisor(width);
        long safe = least + width;
        return (arguments, result, size) -> {
            long[] values = arguments[0];
            boolean fits = true;
            for (int row = 0; row < size; row++) {
                fits &= values[row] >= safe;
                result[row] = values[row] - divisor.floorModulo(values[row] - phase);
            }
            return fits;
        };
    }

    /**
     * A name that shows the width and the origin. They are built into the loop, and calls are equal by name and
     * arguments.
     */
    private static String describe(Invocation call, Object origin) {
        return call.name() + "[" + call.argument(0) + " from " + origin + "]";
    }
}
