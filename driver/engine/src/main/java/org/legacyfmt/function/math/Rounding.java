package org.legacyfmt.function.math;

import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_EVEN;
import static java.math.RoundingMode.HALF_UP;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Supplier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.CastLoops;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Int128Kernel;
import org.legacyfmt.expression.Int128s;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.function.Divisor;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/**
 * ROUND, TRUNC, FLOOR and CEIL. An exact number gives a DECIMAL, so that dividing it keeps the fraction. A float is
 * rounded to places as the digits that it prints; without places, its halves go to the even integer, as in PostgreSQL.
 */
public final class Rounding {
    /** Beyond this, either way, more digits change nothing. */
    private static final int MAX_PLACES = Constant.MAX_DIGITS + 1;

    private Rounding() {}

    public static void define(FunctionRegistry registry) {
        define(registry, "round", HALF_UP);
        define(registry, "round_even", HALF_EVEN);
        define(registry, "trunc truncate", DOWN);
        define(registry, "floor", FLOOR);
        define(registry, "ceil ceiling", CEILING);
    }

    private static void define(FunctionRegistry registry, String names, RoundingMode mode) {
        registry.define(names, "decimal[, integer]", call -> exact(call.withDefaults(2, Constant.of(0)), mode));
        registry.define(
                names,
                "double[, integer]",
                call -> floating(
                        call.withDefaults(2, Constant.of(0))
                                .named(call.count() == 1 ? call.name() + "_whole" : call.name()),
                        mode == HALF_UP && call.count() == 1 ? HALF_EVEN : mode));
    }

    private static Expression exact(Invocation call, RoundingMode mode) {
        Expression source = Casts.beforeNumeric(call.argument(0));
        if (mode == HALF_UP
                && !source.equals(call.argument(0))
                && call.constant(1) instanceof Long given
                && given >= 0
                && given <= Casts.MAX_LONG_DIGITS) {
            // round(x::numeric, 2) is how PostgreSQL's users round a float.
            return Casts.cast(source, DataType.decimal(call.type(0).precision(), given.intValue()));
        }
        DataType from = CommonTypes.asDecimal(call.type(0));
        int known = call.constant(1) instanceof Long given ? places(given) : MAX_PLACES;
        int scale = Math.max(0, Math.min(from.scale(), known));
        int leading = Math.max(from.precision() - from.scale(), -known);
        DataType type = DataType.decimal(Math.min(leading + 1 + scale, Constant.MAX_DIGITS), scale);
        Calls.Body body = values -> Decimals.fit(round(Decimals.of(values[0]), places((Long) values[1]), mode), type);
        if (call.constant(1) != null && known >= from.scale()) {
            // PostgreSQL pads to the places, as in round(1.5, 2).
            int padded = mode == HALF_EVEN || known > DataType.MAX_DECIMAL_PRECISION ? from.scale() : known;
            return Casts.cast(call.argument(0), DataType.decimal(from.precision() - from.scale() + padded, padded));
        }
        if (call.constant(1) == null || known < 0 || from.scale() - known > Casts.MAX_LONG_DIGITS) {
            return call.strict(type, body);
        }
        long divisor = LongMath.pow(10, from.scale() - known);
        Calls.LongLoop loop = dividing(divisor, mode);
        Supplier<Kernel> wide =
                () -> dividingWide(type, divisor, mode, Calls.exactKernel(call.name(), type, call.arguments(), body));
        return Calls.with(Calls.longs(call.name(), type, call.arguments(), () -> loop, wide), call.traits());
    }

    private static Kernel dividingWide(DataType type, long divisor, RoundingMode mode, Kernel exact) {
        Int128Kernel.Step step = (values, spare) -> values.divide(spare.fill(divisor, values.size()), mode);
        return mode == HALF_EVEN ? exact : new Int128Kernel(type, 2, step, exact);
    }

    private static Calls.LongLoop dividing(long divisor, RoundingMode mode) {
        Divisor quick = new Divisor(divisor);
        long ifPositive = Int128s.bias(divisor, mode, false);
        long ifNegative = Int128s.bias(divisor, mode, true);
        return (arguments, result, size) -> {
            long[] values = arguments[0];
            long overflow = 0;
            for (int row = 0; row < size; row++) {
                long sign = values[row] >> 63;
                long magnitude = (values[row] ^ sign) - sign + ((ifNegative & sign) | (ifPositive & ~sign));
                overflow |= magnitude;
                result[row] = mode == HALF_EVEN
                        ? LongMath.divide(values[row], divisor, mode)
                        : (quick.floorDivide(magnitude) ^ sign) - sign;
            }
            return overflow >= 0;
        };
    }

    private static Expression floating(Invocation call, RoundingMode mode) {
        if (!(call.constant(1) instanceof Long places) || places < 0 || places > Casts.MAX_LONG_DIGITS) {
            return call.strict(
                    DataType.DOUBLE, values -> roundDigits((Double) values[0], places((Long) values[1]), mode));
        }
        int digits = places.intValue();
        double factor = (double) LongMath.pow(10, digits);
        return MathFunctions.mapping(
                call, digits == 0 ? value -> toWhole(value, mode) : value -> round(value, digits, factor, mode));
    }

    /** Scaling by a power of ten errs a little, which only matters close to where the result steps. */
    private static double round(double value, int places, double factor, RoundingMode mode) {
        double scaled = value * factor;
        double nearest = Math.rint(scaled);
        if (Math.abs(scaled) < CastLoops.SAFE_MAGNITUDE) {
            double distance = Math.abs(scaled - nearest);
            boolean stepsAtHalves = mode == HALF_UP || mode == HALF_EVEN;
            if (stepsAtHalves ? distance < 0.5 - CastLoops.SAFE_DISTANCE : distance > CastLoops.SAFE_DISTANCE) {
                return toWhole(scaled, mode) / factor;
            }
            if (nearest / factor == value) {
                return value;
            }
        }
        return roundDigits(value, places, mode);
    }

    private static double toWhole(double value, RoundingMode mode) {
        return switch (mode) {
            case FLOOR -> Math.floor(value);
            case CEILING -> Math.ceil(value);
            case DOWN -> value < 0 ? Math.ceil(value) : Math.floor(value);
            case HALF_UP ->
                Math.abs(value - Math.rint(value)) == 0.5 ? value + Math.copySign(0.5, value) : Math.rint(value);
            default -> Math.rint(value);
        };
    }

    private static double roundDigits(double value, int places, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return value;
        }

        return Math.copySign(round(Decimals.of(value), places, mode).doubleValue(), value);
    }

    private static BigDecimal round(BigDecimal value, int places, RoundingMode mode) {
        return places >= value.scale() ? value : value.setScale(places, mode);
    }

    private static int places(long given) {
        return (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, given));
    }
}
