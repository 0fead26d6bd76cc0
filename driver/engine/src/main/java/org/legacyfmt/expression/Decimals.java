package org.legacyfmt.expression;

import java.math.BigDecimal;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/** Boxed numbers as {@code BigDecimal}s. What has no such form, or does not fit, is an {@code ArithmeticException}. */
public final class Decimals {
    /**
     * NUMERIC without a size, for numbers whose digits are not known in advance. Its values are shown without trailing
     * zeros.
     */
    public static final DataType UNCONSTRAINED = DataType.decimal(160, 60);

    private Decimals() {}

    /** A {@code Double} counts as the digits that it prints. */
    public static BigDecimal of(Object number) {
        return of(DataType.DOUBLE, number);
    }

    /** The same, but a REAL prints fewer digits than the DOUBLE that it is boxed as. */
    static BigDecimal of(DataType type, Object number) {
        if (number instanceof Double floating) {
            return new BigDecimal(ValueText.format(type, finite(floating)));
        }
        return number instanceof Long integer ? BigDecimal.valueOf(integer) : (BigDecimal) number;
    }

    /** The value at the type's scale, to which it is not rounded. */
    public static BigDecimal fit(BigDecimal value, DataType type) {
        BigDecimal scaled = value.setScale(type.scale());
        if (scaled.precision() > type.precision()) {
            throw new ArithmeticException("overflow");
        }
        return scaled;
    }

    static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException("not finite");
        }
        return value;
    }
}
