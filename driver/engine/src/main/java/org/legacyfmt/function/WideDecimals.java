package org.legacyfmt.function;

import static java.math.RoundingMode.HALF_UP;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Int128Kernel;
import org.legacyfmt.expression.Int128s;
import org.legacyfmt.expression.Kernel;

/** Decimal arithmetic whose results may outgrow a long, on unscaled values: in 128 bits where it can, else of any width. */
final class WideDecimals implements Kernel {
    private final String operator;
    private final DataType type;
    private final BigInteger bound;
    private final BigInteger factor;
    private final Flattener flattener = new Flattener(2);

    private WideDecimals(String operator, DataType type, int shift) {
        this.operator = operator;
        this.type = type;
        this.bound = BigInteger.TEN.pow(type.precision());
        this.factor = BigInteger.TEN.pow(shift);
    }

    /** For a division, the dividend is first shifted left by so many decimal digits. */
    static Kernel kernel(String operator, DataType type, int shift) {
        Kernel exact = new WideDecimals(operator, type, shift);
        Int128s powers = new Int128s();
        long power = LongMath.saturatedPow(10, shift);
        Int128Kernel.Step step = switch (operator) {
            case "+" -> Int128s::add;
            case "-" ->
                (left, right) -> {
                    right.negate();
                    return left.add(right);
                };
            case "*" -> Int128s::multiply;
            case "/" ->
                shift > Casts.MAX_LONG_DIGITS
                        ? null
                        : (left, right) ->
                                left.multiply(powers.fill(power, left.size())) && left.divide(right, HALF_UP);
            default -> null;
        };
        return step == null ? exact : new Int128Kernel(type, 2, step, exact);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] sides = flattener.flatten(arguments);
        VectorBuilder results = new VectorBuilder(type, size);
        for (int row = 0; row < size; row++) {
            if (sides[0].isNull(row) || sides[1].isNull(row)) {
                results.appendNull();
            } else {
                results.appendUnits(checked(compute(Values.units(sides[0], row), Values.units(sides[1], row))));
            }
        }
        return results.build();
    }

    private BigInteger compute(BigInteger left, BigInteger right) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" ->
                new BigDecimal(left.multiply(factor))
                        .divide(Arithmetic.divisor(new BigDecimal(right)), 0, HALF_UP)
                        .unscaledValue();
            default ->
                new BigDecimal(left)
                        .remainder(Arithmetic.divisor(new BigDecimal(right)))
                        .toBigInteger();
        };
    }

    private BigInteger checked(BigInteger units) {
        if (units.bitLength() >= bound.bitLength() - 1 && units.abs().compareTo(bound) >= 0) {
            throw Calls.outOfRange(operator, type, null);
        }
        return units;
    }
}
