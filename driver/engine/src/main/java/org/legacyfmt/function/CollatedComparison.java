package org.legacyfmt.function;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.SelectingKernel;

/** Compares collated text with a constant. It stops at the first difference, so only a text that ties needs a sort key. */
public final class CollatedComparison extends SelectingKernel {
    private final Comparison operator;
    private final CollatedPivot bound;
    private final SortKeys sortKeys;
    private final byte[] boundKey;
    private final Gatherer gatherer = new Gatherer();

    /** Makes kernels that compare sort keys, and remembers the text of which the constant is the key. */
    record OfKeys(Comparison operator, String bound) implements Supplier<Kernel> {
        @Override
        public Kernel get() {
            return new CompareKernel(operator);
        }
    }

    private CollatedComparison(OfKeys comparison, String collation) {
        this.operator = comparison.operator();
        this.bound = new CollatedPivot(collation, comparison.bound());
        this.sortKeys = new SortKeys(collation);
        this.boundKey = sortKeys.of(comparison.bound());
    }

    /** Rewrites a filter that is about to run. Until then its comparisons are of keys, as the optimiser expects. */
    public static Expression skipKeys(Expression condition) {
        if (condition instanceof Call call
                && call.kernels() instanceof OfKeys comparison
                && call.arguments().get(0).isCallOf(Keys.KEY)) {
            Expression text = call.arguments().get(0).arguments().get(0);
            String collation = text.type().collation();
            if (collation != null) {
                return new Call(
                        "collated " + call.name(),
                        call.type(),
                        List.of(text, new Constant(comparison.bound(), text.type())),
                        call.traits(),
                        () -> new CollatedComparison(comparison, collation));
            }
        }
        return condition instanceof Logic || condition.isCallOf(Call.NOT)
                ? condition.mapArguments(CollatedComparison::skipKeys)
                : condition;
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (!texts.isNull(row) && operator.holds(compare(texts, row))) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private int compare(BytesVector texts, int row) {
        int order = bound.compareRoughly(texts, row);
        return order != 0 ? order : Arrays.compareUnsigned(sortKeys.of(texts.text(row)), boundKey);
    }
}
