package org.legacyfmt.function.math;

import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.VOLATILE;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Functions of numbers. An argument outside a function's domain is an error, as in PostgreSQL and DuckDB. */
public final class MathFunctions {

    /** Beside the square of this, 1 is lost. */
    private static final double HUGE = 1e9;

    private static final double LN_2 = Math.log(2);

    private MathFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define("abs @", "decimal", MathFunctions::exactAbs);
        registry.define("abs @", "double", call -> mapping(call, Math::abs));
        registry.define("abs", "interval", call -> call.strict(call.type(0), values -> absLength(values[0])));
        registry.define("sign", "decimal", MathFunctions::exactSign);
        registry.define("sign", "double", call -> mapping(call, value -> value > 0 ? 1 : value < 0 ? -1 : 0));
        registry.define("mod", "any, any", call -> Arithmetic.remainder(call.argument(0), call.argument(1)));
        registry.define("pi", "", call -> Constant.ofValue(Math.PI));
        registry.define("div", "decimal, decimal", MathFunctions::wholeQuotient);
        registry.define("random rand $fn_rand", "", MathFunctions::random, VOLATILE, NEVER_NULL);
        registry.define(
                "$fn_rand",
                "integer",
                call -> call.strict(DataType.DOUBLE, values -> new SplittableRandom((Long) values[0]).nextDouble()));
        registry.define(
                "scale",
                "decimal",
                call -> call.strict(DataType.INTEGER, values ->
                        (long) Decimals.of(values[0]).scale()));
        registry.define(
                "min_scale",
                "decimal",
                call -> call.strict(
                        DataType.INTEGER,
                        values -> Math.max(
                                0L, Decimals.of(values[0]).stripTrailingZeros().scale())));
        registry.define("trim_scale", "decimal", call -> Casts.cast(call.argument(0), Decimals.UNCONSTRAINED));
        registry.define("isnan", "double", call -> test(call, Double::isNaN));
        registry.define("isinf", "double", call -> test(call, Double::isInfinite));
        registry.define("isfinite", "double", call -> test(call, Double::isFinite));
        registry.define("width_bucket", "double, double, double, integer", MathFunctions::widthBucket);
        definePowers(registry);
        defineAngles(registry);
    }

    /** A strict function of the first argument, a DOUBLE. */
    static Expression mapping(Invocation call, DoubleUnaryOperator function) {
        return call.kernel(DataType.DOUBLE, () -> {
            Gatherer gatherer = new Gatherer();
            Buffers buffers = new Buffers();
            return (arguments, size) -> {
                DoubleVector input = (DoubleVector) gatherer.flatten(arguments[0]);
                double[] values = input.values();
                double[] result = buffers.doubles(size);
                for (int row = 0; row < size; row++) {
                    result[row] = input.isNull(row) ? 0 : function.applyAsDouble(values[row]);
                }
                return new DoubleVector(result, input.nulls(), size);
            };
        });
    }

    private static void definePowers(FunctionRegistry registry) {
        define(registry, "sqrt |/", Math::sqrt, value -> value < 0);
        define(registry, "cbrt ||/", Math::cbrt);
        define(registry, "exp", Math::exp);
        define(registry, "ln $fn_log", Math::log, value -> value <= 0);
        define(registry, "log log10", Math::log10, value -> value <= 0);
        define(registry, "log2", MathFunctions::log2, value -> value <= 0);
        registry.define(
                "log",
                "double, double",
                call -> call.strict(DataType.DOUBLE, values -> {
                    double base = (Double) values[0];
                    double value = (Double) values[1];
                    if (base <= 0 || base == 1 || value <= 0) {
                        throw call.invalid("there is no logarithm of " + value + " to the base " + base);
                    }
                    double logarithm = Math.log10(value) / Math.log10(base);
                    return Math.pow(base, Math.rint(logarithm)) == value ? Math.rint(logarithm) : logarithm;
                }));
        registry.define("power pow", "double, double", MathFunctions::power);
    }

    private static Expression power(Invocation call) {
        // Java alone holds that 1 to an infinite power, or to NaN, is NaN.
        DoubleBinaryOperator raise =
                (base, power) -> base == 1 || (base == -1 && Double.isInfinite(power)) ? 1 : Math.pow(base, power);
        Calls.DoubleLoop loop = (arguments, result, size) -> {
            boolean defined = true;
            for (int row = 0; row < size; row++) {
                defined &= hasPower(arguments[0][row], arguments[1][row]);
                result[row] = raise.applyAsDouble(arguments[0][row], arguments[1][row]);
            }
            return defined;
        };
        return Calls.doubles(call.name(), DataType.DOUBLE, call.arguments(), loop, values -> {
            if (!hasPower((Double) values[0], (Double) values[1])) {
                throw call.invalid(values[0] + " has no power " + values[1]);
            }
            return raise.applyAsDouble((Double) values[0], (Double) values[1]);
        });
    }

    private static boolean hasPower(double base, double power) {
        return base == 0 ? !(power < 0) : !(base < 0 && Math.floor(power) < power);
    }

    /** Exact at the multiples of 30 degrees whose sines are rational. */
    private static double sineOfDegrees(double degrees) {
        double angle = Math.IEEEremainder(degrees, 360);
        double acute = Math.abs(angle) > 90 ? 180 - Math.abs(angle) : Math.abs(angle);
        return Math.copySign(acute == 30 ? 0.5 : Math.sin(Math.toRadians(acute)), angle) + 0.0;
    }

    private static double cosineOfDegrees(double degrees) {
        return sineOfDegrees(90 - Math.abs(Math.IEEEremainder(degrees, 360)));
    }

    /** Gives a whole number of degrees where the angle is within a rounding error of one. */
    private static double toDegrees(double radians) {
        double degrees = Math.toDegrees(radians);
        return Math.abs(degrees - Math.rint(degrees)) <= 2 * Math.ulp(degrees) ? Math.rint(degrees) : degrees;
    }

    private static double asinh(double value) {
        double size = Math.abs(value);
        return Math.copySign(
                size > HUGE ? Math.log(size) + LN_2 : Math.log1p(size + size * size / (1 + Math.hypot(1, size))),
                value);
    }

    private static double acosh(double value) {
        return value > HUGE ? Math.log(value) + LN_2 : Math.log1p(value - 1 + Math.sqrt((value - 1) * (value + 1)));
    }

    private static void defineAngles(FunctionRegistry registry) {
        define(registry, "sin", Math::sin, Double::isInfinite);
        define(registry, "cos", Math::cos, Double::isInfinite);
        define(registry, "tan", Math::tan, Double::isInfinite);
        define(registry, "cot", value -> 1 / Math.tan(value), Double::isInfinite);
        define(registry, "asin", Math::asin, value -> Math.abs(value) > 1);
        define(registry, "acos", Math::acos, value -> Math.abs(value) > 1);
        define(registry, "atan", Math::atan);
        define(registry, "sinh", Math::sinh);
        define(registry, "cosh", Math::cosh);
        define(registry, "tanh", Math::tanh);
        define(registry, "asinh", MathFunctions::asinh);
        define(registry, "acosh", MathFunctions::acosh, value -> value < 1);
        define(registry, "atanh", value -> (Math.log1p(value) - Math.log1p(-value)) / 2, value -> Math.abs(value) > 1);
        define(registry, "sind", MathFunctions::sineOfDegrees, Double::isInfinite);
        define(registry, "cosd", MathFunctions::cosineOfDegrees, Double::isInfinite);
        define(registry, "tand", value -> sineOfDegrees(value) / cosineOfDegrees(value) + 0.0, Double::isInfinite);
        define(registry, "cotd", value -> cosineOfDegrees(value) / sineOfDegrees(value) + 0.0, Double::isInfinite);
        define(registry, "asind", value -> toDegrees(Math.asin(value)), value -> Math.abs(value) > 1);
        define(registry, "acosd", value -> toDegrees(Math.acos(value)), value -> Math.abs(value) > 1);
        define(registry, "atand", value -> toDegrees(Math.atan(value)));
        registry.define("atan2d", "double, double", call -> binary(call, (y, x) -> toDegrees(Math.atan2(y, x))));
        define(registry, "degrees", Math::toDegrees);
        define(registry, "radians", Math::toRadians);
        registry.define("atan2", "double, double", call -> binary(call, Math::atan2));
    }

    private static void define(FunctionRegistry registry, String names, DoubleUnaryOperator function) {
        registry.define(names, "double", call -> mapping(call, function));
    }

    private static void define(
            FunctionRegistry registry, String names, DoubleUnaryOperator function, DoublePredicate undefined) {
        registry.define(
                names,
                "double",
                call -> mapping(call, value -> {
                    if (undefined.test(value)) {
                        throw call.invalid("not defined for " + ValueText.format(DataType.DOUBLE, value));
                    }
                    return function.applyAsDouble(value);
                }));
    }

    /** For a function that never fails, since the loop also gives it what lies under a NULL. */
    private static Expression binary(Invocation call, DoubleBinaryOperator function) {
        Calls.DoubleLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = function.applyAsDouble(arguments[0][row], arguments[1][row]);
            }
            return true;
        };
        return Calls.doubles(
                call.name(),
                DataType.DOUBLE,
                call.arguments(),
                loop,
                values -> function.applyAsDouble((Double) values[0], (Double) values[1]));
    }

    private static Expression wholeQuotient(Invocation call) {
        Expression multiple =
                Arithmetic.subtract(call.argument(0), Arithmetic.remainder(call.argument(0), call.argument(1)));
        return call.call("trunc", Arithmetic.divide(multiple, call.argument(1)));
    }

    private static Expression exactSign(Invocation call) {
        Calls.LongLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = Long.signum(arguments[0][row]);
            }
            return true;
        };
        return call.longs(
                DataType.decimal(1, 0),
                loop,
                values -> BigDecimal.valueOf(Decimals.of(values[0]).signum()));
    }

    private static Expression test(Invocation call, DoublePredicate test) {
        return call.strict(DataType.BOOLEAN, values -> test.test((Double) values[0]));
    }

    private static Expression exactAbs(Invocation call) {
        Calls.LongLoop loop = (arguments, result, size) -> {
            long signs = 0;
            for (int row = 0; row < size; row++) {
                result[row] = Math.abs(arguments[0][row]);
                signs |= result[row];
            }
            return signs >= 0;
        };
        return call.type(0).kind() == Kind.DECIMAL
                ? call.longs(call.type(0), loop, values -> ((BigDecimal) values[0]).abs())
                : call.longs(DataType.BIGINT, loop, values -> Math.absExact((Long) values[0]));
    }

    private static Object absLength(Object length) {
        if (length instanceof Interval interval) {
            return interval.length().isNegative() ? interval.negated() : interval;
        }
        return ((Duration) length).abs();
    }

    /** Exact for the powers of two. */
    private static double log2(double value) {
        int exponent = Math.getExponent(value);
        return value == Math.scalb(1.0, exponent) && Double.isFinite(value) ? exponent : Math.log(value) / LN_2;
    }

    private static Expression random(Invocation call) {
        SplittableRandom seeds = new SplittableRandom();
        return call.kernel(DataType.DOUBLE, () -> {
            SplittableRandom numbers = split(seeds);
            return (arguments, size) -> new DoubleVector(numbers.doubles(size).toArray(), null, size);
        });
    }

    private static synchronized SplittableRandom split(SplittableRandom seeds) {
        return seeds.split();
    }

    private static Expression widthBucket(Invocation call) {
        return call.strict(DataType.BIGINT, values -> {
            double value = (Double) values[0];
            double from = (Double) values[1];
            double to = (Double) values[2];
            long count = (Long) values[3];
            if (count < 1 || from == to || Double.isNaN(value) || !Double.isFinite(from) || !Double.isFinite(to)) {
                throw call.invalid("it needs a number, two different finite bounds, and at least one bucket");
            }
            if (from < to ? value < from : value > from) {
                return 0L;
            }
            if (from < to ? value >= to : value <= to) {
                return Math.addExact(count, 1);
            }
            BigDecimal start = BigDecimal.valueOf(from);
            return BigDecimal.valueOf(value)
                            .subtract(start)
                            .multiply(BigDecimal.valueOf(count))
                            .divideToIntegralValue(BigDecimal.valueOf(to).subtract(start))
                            .longValueExact()
                    + 1;
        });
    }
}
