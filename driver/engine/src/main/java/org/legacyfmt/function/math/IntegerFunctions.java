package org.legacyfmt.function.math;

import com.google.common.math.BigIntegerMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Functions of whole numbers and of their bits. */
public final class IntegerFunctions {
    private static final int LARGEST_FACTORIAL = 253;

    /** The digits of the largest factorial, which leave room to compute with it. */
    private static final int LARGEST_DIGITS = 500;

    private static final int LARGEST_IN_38_DIGITS = 33;

    private IntegerFunctions() {}

    public static void define(FunctionRegistry registry) {
        defineBitwise(registry, "& bitand", (left, right) -> left & right);
        defineBitwise(registry, "| bitor", (left, right) -> left | right);
        defineBitwise(registry, "xor bitxor #", (left, right) -> left ^ right);
        registry.define("~ bitnot", "integer", call -> call.call("xor", call.argument(0), Constant.of(-1)));
        registry.define("<<", "integer, integer", call -> shift(call, true));
        registry.define(">>", "integer, integer", call -> shift(call, false));
        registry.define("gcd", "integer, integer", call -> call.strict(DataType.BIGINT, values -> gcd(values)));
        registry.define(
                "lcm",
                "integer, integer",
                call -> call.strict(DataType.BIGINT, values -> {
                    long divisor = gcd(values);
                    return divisor == 0
                            ? 0
                            : Math.absExact(Math.multiplyExact((Long) values[0] / divisor, (Long) values[1]));
                }));
        registry.define(
                "bit_count",
                "integer",
                call -> call.strict(
                        DataType.INTEGER, values -> (long) Long.bitCount((Long) values[0] & bitsOf(call.type(0)))));
        registry.define("factorial", "integer", IntegerFunctions::factorial);
    }

    private static void defineBitwise(FunctionRegistry registry, String names, LongBinaryOperator operator) {
        Calls.LongLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = operator.applyAsLong(arguments[0][row], arguments[1][row]);
            }
            return true;
        };
        registry.define(
                names,
                "integer, integer",
                call -> call.longs(
                        DataType.BIGINT, loop, values -> operator.applyAsLong((Long) values[0], (Long) values[1])));
    }

    private static Expression shift(Invocation call, boolean left) {
        return call.strict(DataType.BIGINT, values -> {
            long places = (Long) values[1];
            if (places < 0) {
                throw call.invalid("cannot shift by " + places + " places");
            }
            int bounded = (int) Math.min(places, Long.SIZE);
            return BigInteger.valueOf((Long) values[0])
                    .shiftLeft(left ? bounded : -bounded)
                    .longValueExact();
        });
    }

    private static long bitsOf(DataType integer) {
        return switch (integer.kind()) {
            case TINYINT -> 0xFFL;
            case SMALLINT -> 0xFFFFL;
            case INTEGER -> 0xFFFF_FFFFL;
            default -> -1L;
        };
    }

    private static long gcd(Object[] values) {
        return BigInteger.valueOf((Long) values[0])
                .gcd(BigInteger.valueOf((Long) values[1]))
                .longValueExact();
    }

    private static Expression factorial(Invocation call) {
        int digits = call.constant(0) instanceof Long known && known <= LARGEST_IN_38_DIGITS
                ? DataType.MAX_DECIMAL_PRECISION
                : LARGEST_DIGITS;
        return call.strict(DataType.decimal(digits, 0), values -> {
            long number = (Long) values[0];
            if (number < 0 || number > LARGEST_FACTORIAL) {
                throw call.invalid(number + " is not from 0 to " + LARGEST_FACTORIAL);
            }
            return new BigDecimal(BigIntegerMath.factorial((int) number));
        });
    }
}
