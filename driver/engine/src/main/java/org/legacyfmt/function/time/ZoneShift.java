package org.legacyfmt.function.time;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Zones;
import org.legacyfmt.function.Divisor;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/**
 * AT TIME ZONE: gives an instant's local time, or a local time's instant. The loop adds an offset to the ticks. It asks
 * the zone's rules once for each day, and only on a day with a transition for each row.
 */
final class ZoneShift implements Calls.LongLoop {
    private static final int DAY_SLOTS = 4096;
    private static final long UNSETTLED = Long.MIN_VALUE;

    private final UnaryOperator<LocalDateTime> shift;
    private final long perSecond;
    private final Divisor perDay;
    private final Divisor seconds;
    private final long[] days = new long[DAY_SLOTS];
    private final long[] offsets = new long[DAY_SLOTS];

    private ZoneShift(UnaryOperator<LocalDateTime> shift, int scale) {
        this.shift = shift;
        this.perSecond = Ticks.perSecond(scale);
        this.perDay = new Divisor(Ticks.perDay(scale));
        this.seconds = new Divisor(perSecond);
        // No day is in the slot of the one after it, so all slots start empty.
        Arrays.setAll(days, slot -> slot + 1L);
    }

    /** The arguments are the zone's name and the time. */
    static Expression of(Invocation call) {
        return of(call, Zones::named);
    }

    static Expression of(Invocation call, Function<String, ZoneId> zones) {
        boolean toLocal = call.type(1).kind() == Kind.TIMESTAMP_TZ;
        int scale = call.type(1).scale();
        DataType type = toLocal ? DataType.timestamp(scale) : DataType.timestampTz(scale);
        Function<String, UnaryOperator<LocalDateTime>> shifts = name -> {
            try {
                ZoneId zone = zones.apply(name);
                return time -> toLocal ? Zones.toLocal(time, zone) : Zones.toUtc(time, zone);
            } catch (DateTimeException e) {
                throw call.invalid(Excerpt.of(name) + " is not a time zone, such as 'Europe/Paris' or 'JST'");
            }
        };
        if (call.constant(0) instanceof String name) {
            UnaryOperator<LocalDateTime> shift = shifts.apply(name);
            return call.with(call.argument(1))
                    .named(call.name() + "[" + name + "]")
                    .statefulLongs(
                            type, () -> new ZoneShift(shift, scale), values -> shift.apply((LocalDateTime) values[0]));
        }
        return call.stateful(type, () -> {
            RecentResults<String, UnaryOperator<LocalDateTime>> last = new RecentResults<>(shifts);
            return values -> last.of((String) values[0]).apply((LocalDateTime) values[1]);
        });
    }

    @Override
    public boolean apply(long[][] arguments, long[] result, int size) {
        long[] ticks = arguments[0];
        try {
            for (int row = 0; row < size; row++) {
                long day = perDay.floorDivide(ticks[row]);
                int slot = (int) day & (DAY_SLOTS - 1);
                if (days[slot] != day) {
                    long first = offsetAt(day * Ticks.SECONDS_PER_DAY);
                    offsets[slot] = first == offsetAt((day + 1) * Ticks.SECONDS_PER_DAY - 1) ? first : UNSETTLED;
                    days[slot] = day;
                }
                result[row] = Math.addExact(
                        ticks[row],
                        offsets[slot] == UNSETTLED ? offsetAt(seconds.floorDivide(ticks[row])) : offsets[slot]);
            }
            return true;
        } catch (ArithmeticException | DateTimeException e) {
            return false;
        }
    }

    private long offsetAt(long second) {
        return (Ticks.sinceEpoch(shift.apply(Ticks.toDateTime(Duration.ofSeconds(second))))
                                .toSeconds()
                        - second)
                * perSecond;
    }
}
