package org.legacyfmt.function;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.INFALLIBLE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Trait;

/** The arithmetic operators. Integers compute as BIGINT, floats as DOUBLE, and decimals exactly; nothing wraps. */
public final class Arithmetic {
    /** The type for a decimal whose digits are not known in advance. */
    public static final DataType ANY_DECIMAL = Decimals.UNCONSTRAINED;

    private static final int QUOTIENT_SCALE = 16;
    private static final int LEAST_QUOTIENT_DIGITS = 6;

    private Arithmetic() {}

    public static Expression add(Expression left, Expression right) {
        return apply("+", left, right);
    }

    public static Expression subtract(Expression left, Expression right) {
        return apply("-", left, right);
    }

    public static Expression multiply(Expression left, Expression right) {
        return apply("*", left, right);
    }

    public static Expression divide(Expression left, Expression right) {
        return apply("/", left, right);
    }

    public static Expression remainder(Expression left, Expression right) {
        return apply("%", left, right);
    }

    public static Expression negate(Expression value) {
        Expression negated = multiply(value, new Constant(-1L, DataType.TINYINT));
        Kind kind = value.type().kind();
        return kind == Kind.DECIMAL || kind == Kind.REAL ? Casts.relabel(negated, value.type()) : negated;
    }

    static QueryException divisionByZero() {
        return new QueryException(SqlState.DIVISION_BY_ZERO, "Division by zero");
    }

    static QueryException undefined(String operator, Expression left, Expression right) {
        return new QueryException(
                SqlState.TYPE_MISMATCH, "Cannot compute " + left.type() + " " + operator + " " + right.type());
    }

    private static Expression apply(String operator, Expression leftOperand, Expression rightOperand) {
        if (leftOperand.type().kind() == Kind.JSON && operator.equals("-")) {
            return Jsonb.without(leftOperand, rightOperand);
        }
        if (leftOperand.type().kind() == Kind.ARRAY || rightOperand.type().kind() == Kind.ARRAY) {
            return elementWise(operator, leftOperand, rightOperand);
        }
        if (TimeArithmetic.isTemporal(leftOperand) || TimeArithmetic.isTemporal(rightOperand)) {
            return TimeArithmetic.apply(operator, leftOperand, rightOperand);
        }
        Expression left = asNumber(leftOperand, rightOperand.type());
        Expression right = asNumber(rightOperand, left.type());
        Kind first = left.type().kind();
        Kind second = right.type().kind();
        if (!first.isNumber() || !second.isNumber()) {
            throw undefined(operator, leftOperand, rightOperand);
        }
        if (first.isFloating() || second.isFloating()) {
            return floating(operator, List.of(Casts.cast(left, DataType.DOUBLE), Casts.cast(right, DataType.DOUBLE)));
        }
        return first.isInteger() && second.isInteger()
                ? exactCall(operator, DataType.BIGINT, List.of(left, right))
                : decimal(operator, left, right);
    }

    /** Two arrays pair their elements, and a single value goes with each element. */
    private static Expression elementWise(String operator, Expression left, Expression right) {
        if (left.type().kind() != right.type().kind()) {
            boolean isArrayFirst = left.type().kind() == Kind.ARRAY;
            Lambda each = Lambda.over(isArrayFirst ? left : right);
            return each.transform(
                    isArrayFirst ? apply(operator, each.element(), right) : apply(operator, left, each.element()));
        }
        Lambda pairs = Lambda.over(left, right);
        return pairs.transform(apply(operator, pairs.element(), pairs.partner()));
    }

    private static Expression asNumber(Expression operand, DataType other) {
        Expression read = other.kind().isNumber() ? CommonTypes.readAs(operand, other) : operand;
        return read.type().kind() == Kind.NULL ? new Constant(null, DataType.INTEGER) : read;
    }

    private static Expression floating(String operator, List<Expression> operands) {
        return switch (operator) {
            case "+" -> floating(operator, operands, DoubleLoops::add, Double::sum);
            case "-" -> floating(operator, operands, DoubleLoops::subtract, (a, b) -> a - b);
            case "*" -> floating(operator, operands, DoubleLoops::multiply, (a, b) -> a * b);
            case "/" -> floating(operator, operands, DoubleLoops::divide, (a, b) -> a / b);
            default -> floating(operator, operands, DoubleLoops::remainder, (a, b) -> a % b);
        };
    }

    private static Expression floating(
            String operator, List<Expression> operands, Calls.DoubleLoop loop, DoubleBinaryOperator single) {
        Calls.Body exact = values -> single.applyAsDouble((Double) values[0], (Double) values[1]);
        return Calls.with(Calls.doubles(operator, DataType.DOUBLE, operands, loop, exact), CHEAP, INFALLIBLE);
    }

    private static Expression decimal(String operator, Expression left, Expression right) {
        DataType first = CommonTypes.asDecimal(left.type());
        DataType second = CommonTypes.asDecimal(right.type());
        if (operator.equals("*")) {
            DataType type =
                    bounded(first.precision() + second.precision(), first.scale() + second.scale(), first, second);
            return exactCall(operator, type, List.of(left, right));
        }
        if (operator.equals("/")) {
            int scale = quotientScale(left, right);
            DataType type = checked(first.precision() - first.scale() + second.scale() + scale, scale);
            List<Expression> operands = List.of(left, right);
            int shift = scale - first.scale() + second.scale();
            return Calls.of(
                    operator,
                    type,
                    operands,
                    exactTraits(operator, type, operands),
                    () -> WideDecimals.kernel(operator, type, shift));
        }
        DataType common = CommonTypes.of(operator, List.of(first, second));
        return exactCall(
                operator,
                bounded(common.precision() + 1, common.scale(), common, common),
                List.of(Casts.cast(left, common), Casts.cast(right, common)));
    }

    /**
     * At least 16 places. Constants show when a quotient is small, and it then gets more, to keep its leading digits.
     */
    private static int quotientScale(Expression dividend, Expression divisor) {
        int scale = max(QUOTIENT_SCALE, dividend.type().scale());
        if (divisor.type().equals(ANY_DECIMAL)) {
            return max(scale, ANY_DECIMAL.scale());
        }
        if (!(divisor instanceof Constant known)
                || known.value() == null
                || dividend.type().equals(ANY_DECIMAL)) {
            return scale;
        }
        BigDecimal over = Decimals.of(known.value());
        if (dividend instanceof Constant constant && constant.value() != null && over.signum() != 0) {
            BigDecimal quotient = Decimals.of(constant.value()).divide(over, MathContext.DECIMAL64);
            return max(scale, quotient.stripTrailingZeros().scale());
        }
        return max(scale, dividend.type().scale() + over.precision() - over.scale() + LEAST_QUOTIENT_DIGITS);
    }

    /** Keeps to the 38 digits that other systems hold, unless the operands or the scale already need more. */
    private static DataType bounded(int precision, int scale, DataType first, DataType second) {
        int integerDigits = max(first.precision() - first.scale(), second.precision() - second.scale());
        int ceiling = max(DataType.MAX_DECIMAL_PRECISION, scale + min(integerDigits, Casts.MAX_LONG_DIGITS));
        return checked(min(precision, max(ceiling, max(first.precision(), second.precision()))), scale);
    }

    private static DataType checked(int precision, int scale) {
        if (precision > Constant.MAX_DIGITS) {
            throw new QueryException(
                    SqlState.NUMBER_OUT_OF_RANGE, "A result would need more than " + Constant.MAX_DIGITS + " digits");
        }
        return DataType.decimal(precision, scale);
    }

    private static Expression exactCall(String operator, DataType type, List<Expression> operands) {
        return switch (operator) {
            case "+" -> exactCall(operator, type, operands, LongLoops::add, BigDecimal::add);
            case "-" -> exactCall(operator, type, operands, LongLoops::subtract, BigDecimal::subtract);
            case "*" -> exactCall(operator, type, operands, LongLoops::multiply, BigDecimal::multiply);
            case "/" ->
                exactCall(operator, type, operands, LongLoops::divide, (a, b) -> a.divideToIntegralValue(divisor(b)));
            default -> exactCall(operator, type, operands, LongLoops::remainder, (a, b) -> a.remainder(divisor(b)));
        };
    }

    private static Expression exactCall(
            String operator,
            DataType type,
            List<Expression> operands,
            Calls.LongLoop loop,
            BinaryOperator<BigDecimal> single) {
        Expression call = type.kind() == Kind.DECIMAL
                ? Calls.longs(operator, type, operands, () -> loop, () -> WideDecimals.kernel(operator, type, 0))
                : Calls.longs(
                        operator,
                        type,
                        operands,
                        loop,
                        values -> single.apply(Decimals.of(values[0]), Decimals.of(values[1]))
                                .longValueExact());
        return Calls.with(call, exactTraits(operator, type, operands));
    }

    /** An exact operation cannot fail if its divisor is a known one, or its type has room for any result. */
    private static Set<Trait> exactTraits(String operator, DataType type, List<Expression> operands) {
        boolean isSafe;
        if (operator.equals("/") || operator.equals("%")) {
            isSafe = operands.get(1) instanceof Constant divisor
                    && divisor.value() instanceof Number number
                    && number.doubleValue() >= 1;
        } else if (type.kind() == Kind.DECIMAL) {
            isSafe = type.precision() < DataType.MAX_DECIMAL_PRECISION;
        } else {
            isSafe = operands.stream().noneMatch(operand -> operand.type().kind() == Kind.BIGINT);
        }
        return isSafe ? Set.of(CHEAP, INFALLIBLE) : Set.of(CHEAP);
    }

    static BigDecimal divisor(BigDecimal value) {
        if (value.signum() == 0) {
            throw divisionByZero();
        }
        return value;
    }
}
