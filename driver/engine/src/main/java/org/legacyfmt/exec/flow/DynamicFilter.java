package org.legacyfmt.exec.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;

/**
 * What a join has learnt, from the side that it holds, about the rows of the other side that can match.
 *
 * @param operand an expression over that other side's columns
 * @param values those of the operand that can match, given its type
 * @param test passes at least the values that can match; null if there is no such test
 */
public record DynamicFilter(
        Expression operand,
        Function<DataType, ColumnFilter> values,
        @Nullable Supplier<Kernel> test) {
    /** The same filter on an expression that has the same value. */
    public DynamicFilter on(Expression other) {
        return new DynamicFilter(other, values, test);
    }

    /** A condition that the operand lies between the least and the greatest of the values. */
    public Expression span() {
        ColumnFilter wanted = values.apply(operand.type());
        List<Expression> ends = new ArrayList<>();
        wanted.lowest()
                .ifPresent(value -> ends.add(Comparisons.compare(
                        Comparison.GREATER_OR_EQUAL, operand, new Constant(value, operand.type()))));
        wanted.highest()
                .ifPresent(value -> ends.add(
                        Comparisons.compare(Comparison.LESS_OR_EQUAL, operand, new Constant(value, operand.type()))));
        return Logic.and(ends);
    }
}
