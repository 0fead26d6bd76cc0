package org.legacyfmt.function;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import java.time.Duration;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.expression.TimeUnit;

/**
 * {@code INTERVAL '1 day'}, {@code INTERVAL n DAY} and the standard's {@code INTERVAL '1 2:30' DAY TO MINUTE}. The
 * units are none, one, or the first and the last with a space between, in upper case.
 */
public final class Intervals {
    private static final ImmutableSet<TimeUnit> CUTTING =
            Sets.immutableEnumSet(TimeUnit.YEAR, TimeUnit.MONTH, TimeUnit.DAY, TimeUnit.HOUR, TimeUnit.MINUTE);

    private Intervals() {}

    public static Expression of(Expression value, String units) {
        if (units.isEmpty() || units.contains(" ") || value.type().kind().isText()) {
            return restrict(new TypeName("interval").cast(qualified(value, units)), units);
        }
        return value instanceof Constant constant && constant.value() != null
                ? parse(constant + " " + units)
                : Arithmetic.multiply(value, parse("1 " + units));
    }

    /**
     * Writes the qualifier's units into the text, so that {@code '5'} under HOUR becomes {@code '5 HOUR'}. Other values
     * stay as they are.
     */
    static Expression qualified(Expression value, String units) {
        if (units.isEmpty() || !value.type().kind().isText()) {
            return value;
        }
        return Calls.strict(
                "WITH_UNITS",
                DataType.VARCHAR,
                List.of(value, Constant.of(units)),
                values -> withUnits(((String) values[0]).strip(), units));
    }

    private static String withUnits(String text, String units) {
        return text.chars().anyMatch(Character::isLetter) ? text : nameFields(text, units);
    }

    private static String nameFields(String text, String units) {
        if (units.equals("MINUTE SECOND") && text.indexOf(':') > 0 && text.indexOf(':') == text.lastIndexOf(':')) {
            return text.replaceFirst("(\\d+:)", "0:$1");
        }
        if (text.contains(":") || text.indexOf('-', 1) > 0) {
            return text;
        }
        return (units.equals("DAY HOUR") ? text.replaceFirst(" ", " days ") : text) + " "
                + units.substring(units.indexOf(' ') + 1);
    }

    /** Drops the fields after the last of the units, as a qualifier such as DAY TO MINUTE asks. */
    static Expression restrict(Expression interval, String units) {
        return TimeUnit.find(units.substring(units.indexOf(' ') + 1))
                .filter(CUTTING::contains)
                .map(unit -> truncate(interval, unit))
                .orElse(interval);
    }

    /** Drops the fields below a unit, which rounds each towards zero. */
    public static Expression truncate(Expression interval, TimeUnit unit) {
        DataType type = interval.type();
        String name = "TRUNCATE_TO_" + unit;
        Calls.Body exact = values -> {
            Interval cut = truncate(Casts.toInterval(type, values[0]), unit);
            return type.kind() == Kind.INTERVAL ? cut : cut.length();
        };
        long step = LongMath.saturatedMultiply(unit.length().toSeconds(), Ticks.perSecond(type.scale()))
                + unit.length().toNanosPart() / Ticks.perSecond(DataType.NANO_SCALE - type.scale());
        if (type.kind() == Kind.INTERVAL || step == 0 || unit.length().toDays() > 0) {
            return Calls.strict(name, type, List.of(interval), exact);
        }
        Calls.LongLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = arguments[0][row] / step * step;
            }
            return true;
        };
        return Calls.longs(name, type, List.of(interval), loop, exact);
    }

    private static Interval truncate(Interval interval, TimeUnit unit) {
        if (unit.months() > 0) {
            return new Interval(interval.months() / unit.months() * unit.months(), 0, Duration.ZERO);
        }
        int days = (int) unit.length().toDays();
        return days > 0
                ? new Interval(interval.months(), interval.days() / days * days, Duration.ZERO)
                : new Interval(
                        interval.months(),
                        interval.days(),
                        unit.length().multipliedBy(interval.time().dividedBy(unit.length())));
    }

    private static Constant parse(String text) {
        return TextValues.parseLike(text, DataType.INTERVAL);
    }
}
