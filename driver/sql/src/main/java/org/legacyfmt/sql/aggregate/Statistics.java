package org.legacyfmt.sql.aggregate;

import static org.legacyfmt.function.Arithmetic.add;
import static org.legacyfmt.function.Arithmetic.divide;
import static org.legacyfmt.function.Arithmetic.multiply;
import static org.legacyfmt.function.Arithmetic.subtract;

import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.AggregateFunction;

/** Moments, covariance and regression, over the rows in which neither value is NULL. */
record Statistics(Accumulation rows, Expression y, Expression x) {
    private static final Constant ZERO = Constant.of(0);

    static void define(Aggregates.Definer define) {
        define.as("var_pop", use -> ofOne(use).covariance(0));
        define.as("var_samp variance", use -> ofOne(use).covariance(1));
        define.as("stddev_pop", use -> root(ofOne(use).covariance(0)));
        define.as("stddev_samp stddev", use -> root(ofOne(use).covariance(1)));
        define.as("skewness", use -> ofOne(use).skewness());
        define.as("kurtosis", use -> ofOne(use).sampleKurtosis());
        define.as("kurtosis_pop", use -> ofOne(use).kurtosis());
        define.as("covar_pop", use -> ofPairs(use).covariance(0));
        define.as("covar_samp", use -> ofPairs(use).covariance(1));
        define.as("corr", use -> ofPairs(use).correlation());
        define.as("regr_count", use -> ofPairs(use).count());
        define.as("regr_avgx", use -> ofPairs(use).meanOf(Statistics::x));
        define.as("regr_avgy", use -> ofPairs(use).meanOf(Statistics::y));
        define.as("regr_sxx", use -> ofPairs(use).sxx());
        define.as("regr_syy", use -> ofPairs(use).syy());
        define.as("regr_sxy", use -> ofPairs(use).sxy());
        define.as("regr_slope", use -> ofPairs(use).slope());
        define.as("regr_intercept", use -> ofPairs(use).intercept());
        define.as("regr_r2", use -> ofPairs(use).determination());
    }

    private static Statistics ofOne(AggregateUse use) {
        Expression value = use.asDouble(use.onlyArgument());
        return new Statistics(use.accumulation(), value, value);
    }

    private static Statistics ofPairs(AggregateUse use) {
        List<Expression> pair = use.arguments(2, 2).stream().map(use::asDouble).toList();
        return new Statistics(use.accumulation(), pair.get(0), pair.get(1));
    }

    private Expression covariance(int lostDegrees) {
        return ratio(sxy(), subtract(count(), Constant.of(lostDegrees)));
    }

    /** The adjusted Fisher-Pearson coefficient. */
    private Expression skewness() {
        Expression spread = multiply(sxx(), root(sxx()));
        Expression adjustment = ratio(multiply(rowsLess(0), root(rowsLess(1))), rowsLess(2));
        return multiply(adjustment, ratio(rows.pick(AggregateFunction.THIRD_MOMENT, x), spread));
    }

    /** The excess over a normal distribution's. */
    private Expression kurtosis() {
        Expression scaled = multiply(rowsLess(0), rows.pick(AggregateFunction.FOURTH_MOMENT, x));
        return subtract(ratio(scaled, multiply(sxx(), sxx())), Constant.of(3));
    }

    private Expression sampleKurtosis() {
        Expression corrected = add(multiply(rowsLess(-1), kurtosis()), Constant.of(6));
        return ratio(multiply(corrected, rowsLess(1)), multiply(rowsLess(2), rowsLess(3)));
    }

    private Expression rowsLess(int count) {
        return Casts.cast(subtract(count(), Constant.of(count)), DataType.DOUBLE);
    }

    private Expression correlation() {
        return ratio(sxy(), multiply(root(sxx()), root(syy())));
    }

    private Expression slope() {
        return ratio(sxy(), sxx());
    }

    private Expression intercept() {
        return subtract(meanOf(Statistics::y), multiply(slope(), meanOf(Statistics::x)));
    }

    /** A level line fits constant values perfectly. */
    private Expression determination() {
        return Conditions.choose(List.of(
                Comparisons.compare(Comparison.EQUAL, sxx(), ZERO),
                Constant.NULL,
                Comparisons.compare(Comparison.EQUAL, syy(), ZERO),
                Constant.ofValue(1.0),
                multiply(slope(), ratio(sxy(), syy()))));
    }

    private Expression meanOf(Function<Statistics, Expression> variable) {
        return ratio(
                rows.where(Logic.and(List.of(Conditions.isNotNull(x), Conditions.isNotNull(y))))
                        .pick(AggregateFunction.SUM, variable.apply(this)),
                count());
    }

    private Expression count() {
        return x.equals(y) ? rows.count(x) : rows.count(x, y);
    }

    private Expression sxx() {
        return x.equals(y) ? sxy() : rows.pick(AggregateFunction.CO_MOMENT, x, x, y);
    }

    private Expression syy() {
        return rows.pick(AggregateFunction.CO_MOMENT, y, y, x);
    }

    private Expression sxy() {
        return rows.pick(AggregateFunction.CO_MOMENT, x, y);
    }

    private static Expression ratio(Expression dividend, Expression divisor) {
        return divide(dividend, Conditions.nullIf(divisor, ZERO));
    }

    private static Expression root(Expression value) {
        Calls.DoubleLoop loop = (arguments, result, size) -> {
            for (int row = 0; row < size; row++) {
                result[row] = Math.sqrt(arguments[0][row]);
            }
            return true;
        };
        return Calls.doubles("SQRT", DataType.DOUBLE, List.of(value), loop, values -> Math.sqrt((Double) values[0]));
    }
}
