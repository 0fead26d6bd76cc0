package org.legacyfmt.expression;

import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import com.google.common.math.LongMath;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.error.QueryException;

/** CAST. {@link Conversions} defines it value by value; the common casts also have {@link CastLoops}. */
public final class Casts {
    /** How the name of a cast's call begins. */
    public static final String NAME_PREFIX = "CAST_TO_";

    /** The powers of ten that a long holds. */
    public static final int MAX_LONG_DIGITS = 18;

    private Casts() {}

    /** Casts one boxed value. */
    public static Object convert(DataType from, DataType to, Object value) {
        return Conversions.between(from, to).apply(value);
    }

    /** A boxed time, duration or interval as months, days and time. */
    public static Interval toInterval(DataType type, Object value) {
        return Conversions.toInterval(type, value);
    }

    public static Expression cast(Expression value, DataType to) {
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        if (from.kind() == Kind.NULL) {
            return new Constant(null, to);
        }
        Expression operand = to.kind() == Kind.DECIMAL ? beforeNumeric(value) : value;
        return operand.type().equals(to) ? operand : Calls.with(convert(operand, to), traits(operand.type(), to));
    }

    private static Set<Trait> traits(DataType from, DataType to) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (CommonTypes.widens(from, to) || (from.kind().isText() && to.kind() == Kind.VARCHAR)) {
            traits.add(INFALLIBLE);
        }
        if (from.kind().storage() != Kind.Storage.BYTES && !to.kind().isText()) {
            traits.add(CHEAP);
        }
        return traits;
    }

    private static Expression convert(Expression value, DataType to) {
        DataType from = value.type();
        String name = NAME_PREFIX + to;
        List<Expression> arguments = List.of(value);
        UnaryOperator<Object> conversion = Conversions.between(from, to);
        Calls.Body exact = values -> conversion.apply(values[0]);
        if (isLosslessRescale(from, to)) {
            return to.scale() == from.scale()
                    ? relabel(value, to)
                    : Calls.longs(
                            name,
                            to,
                            arguments,
                            CastLoops.linear(0, LongMath.pow(10, to.scale() - from.scale())),
                            exact);
        }
        if (isSameText(from, to) || (from.kind() == Kind.REAL && to.kind() == Kind.DOUBLE)) {
            return relabel(value, to);
        }
        if (from.kind() == Kind.DATE && to.kind().isTimestamp()) {
            return Calls.longs(
                    name, to, arguments, CastLoops.linear(-Ticks.EPOCH_DAY, Ticks.perDay(to.scale())), exact);
        }
        if (from.kind().isTimestamp() && to.kind() == Kind.DATE) {
            return Calls.longs(name, to, arguments, CastLoops.toDays(Ticks.perDay(from.scale())), exact);
        }
        if (from.kind().isExactNumber() && to.kind() == Kind.DOUBLE && from.scale() <= MAX_LONG_DIGITS) {
            return Calls.of(
                    name,
                    to,
                    arguments,
                    Set.of(),
                    () -> CastLoops.toDouble(from.scale(), Calls.exactKernel(name, to, arguments, exact)));
        }
        if (from.kind().isExactNumber()
                && to.kind().isExactNumber()
                && Math.abs(to.scale() - from.scale()) <= MAX_LONG_DIGITS) {
            Calls.LongLoop loop = CastLoops.rescale(from, to);
            return Calls.longs(
                    name,
                    to,
                    arguments,
                    () -> loop,
                    () -> CastLoops.rescaleWide(from, to, Calls.exactKernel(name, to, arguments, exact)));
        }
        if (from.kind().isFloating() && to.kind().isInteger()) {
            return Calls.of(
                    name,
                    to,
                    arguments,
                    Set.of(),
                    () -> CastLoops.toInteger(to, Calls.exactKernel(name, to, arguments, exact)));
        }
        if (from.kind().isTimestamp() && to.kind() == Kind.TIME && to.scale() >= from.scale()) {
            DataType time = DataType.time(from.scale());
            return to.equals(time)
                    ? Calls.longs(name, to, arguments, CastLoops.timeOfDay(Ticks.perDay(to.scale())), exact)
                    : cast(cast(value, time), to);
        }
        if (from.kind() == Kind.DOUBLE && to.kind() == Kind.DECIMAL && to.scale() <= MAX_LONG_DIGITS) {
            return Calls.of(name, to, arguments, Set.of(), () -> CastLoops.toDecimal(to, conversion));
        }
        if (from.kind().isText() && TextScanner.reads(to)) {
            return Calls.of(name, to, arguments, Set.of(), () -> new TextScanner(to, conversion));
        }
        if (TextPrinter.prints(from, to)) {
            return Calls.of(
                    name,
                    to,
                    arguments,
                    Set.of(),
                    () -> new TextPrinter(from, Calls.exactKernel(name, to, arguments, exact)));
        }
        return Calls.strict(name, to, arguments, exact);
    }

    /**
     * The operand of a cast to an unconstrained NUMERIC, which is better rounded straight to its final scale; or else
     * the value itself.
     */
    public static Expression beforeNumeric(Expression value) {
        return value.isCallOf(NAME_PREFIX + Decimals.UNCONSTRAINED)
                ? value.arguments().get(0)
                : value;
    }

    /** As {@link #cast}, but a value that does not convert gives NULL. */
    public static Expression tryCast(Expression value, DataType to) {
        UnaryOperator<Object> conversion = Conversions.between(value.type(), to);
        boolean readsNumbers = value.type().kind().isText() && to.kind().isNumber();
        Function<Object, @Nullable Object> attempt = given -> {
            try {
                // An exception costs far more than this test, and a column may be full of other words.
                return readsNumbers && !TextValues.mayBeNumber((String) given) ? null : conversion.apply(given);
            } catch (QueryException e) {
                return null;
            }
        };
        String name = "TRY_" + NAME_PREFIX + to;
        List<Expression> arguments = List.of(value);
        boolean isScanned = value.type().kind().isText() && TextScanner.reads(to);
        return Calls.of(
                name,
                to,
                arguments,
                Set.of(NULLABLE, INFALLIBLE),
                () -> isScanned
                        ? new TextScanner(to, attempt)
                        : Calls.exactKernel(name, to, arguments, values -> attempt.apply(values[0])));
    }

    /** The same vectors under another type, which must hold its values in the same way. */
    public static Expression relabel(Expression value, DataType to) {
        return value.type().equals(to)
                ? value
                : Calls.of(
                        NAME_PREFIX + to,
                        to,
                        List.of(value),
                        Set.of(INFALLIBLE, CHEAP),
                        () -> (vectors, size) -> vectors[0]);
    }

    /** Whether every value keeps its number of units, times a power of ten. */
    private static boolean isLosslessRescale(DataType from, DataType to) {
        return CommonTypes.widens(from, to)
                && from.kind() != Kind.DATE
                && to.kind() != Kind.DOUBLE
                && to.scale() - from.scale() <= MAX_LONG_DIGITS;
    }

    private static boolean isSameText(DataType from, DataType to) {
        boolean sameButForCollation = from.withCollation(to.collation()).equals(to);
        return sameButForCollation
                || (from.kind().isText()
                        && from.kind() != Kind.CHAR
                        && to.kind() == Kind.VARCHAR
                        && to.precision() == 0);
    }
}
