package org.legacyfmt.exec.accumulate;

/**
 * A compensated sum, in two doubles, with a bound on its error. Nearly always that bound shows which double is nearest to
 * the exact value, which then need not be computed (Ziv's strategy).
 */
final class BoundedSum {
    /** Twice the most that one rounding loses, as a share of its result. */
    private static final double ROUNDING = 0x1p-52;
    /** Below this, what underflow has lost may matter. */
    private static final double TINY = 1e-200;

    private double high;
    private double low;
    private double error;

    /** Knuth's two-sum: exactly what {@code sum} lacks of {@code a + b}; NaN if anything is not finite. */
    static double roundingError(double a, double b, double sum) {
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    void add(double value) {
        double sum = high + value;
        low += roundingError(high, value, sum);
        high = sum;
        error += Math.abs(low) * ROUNDING;
    }

    /** Adds a value that was itself rounded. */
    void addRounded(double value) {
        add(value);
        error += Math.abs(value) * ROUNDING;
    }

    /** Adds a multiple of another sum. */
    void addProduct(double factor, BoundedSum other) {
        double product = factor * other.high;
        add(product);
        addRounded(Math.fma(factor, other.high, -product));
        addRounded(factor * other.low);
        error += 2 * Math.abs(factor) * other.error;
    }

    void subtractProduct(BoundedSum x, BoundedSum y) {
        addProduct(-x.high, y);
        addProduct(-x.low, y);
        error += 2 * x.error * (Math.abs(y.high) + Math.abs(y.low) + y.error);
    }

    /** The double nearest to the exact quotient by a positive number, or NaN if the bound cannot tell. */
    double dividedBy(double divisor) {
        double sum = high + low;
        double quotient = sum / divisor;
        double rest = (Math.fma(-quotient, divisor, sum) + roundingError(high, low, sum)) / divisor;
        double doubt = 2 * error / divisor + 4 * Math.ulp(rest);
        double least = quotient + (rest - doubt);
        return Math.abs(quotient) > TINY && Double.isFinite(least) && least == quotient + (rest + doubt)
                ? least
                : Double.NaN;
    }
}
