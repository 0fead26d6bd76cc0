package org.legacyfmt.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.SelectingKernel;

/**
 * Fuses a lower and an upper bound into one range test, so that the value is computed once and no selection vector is
 * built in between.
 */
public final class Between extends SelectingKernel {
    private final Bound lower;
    private final Bound upper;
    private final RangeTest range = new RangeTest();
    private final Gatherer gatherer = new Gatherer();
    private final Flattener flattener = new Flattener(3);

    /** A value compared with a constant that is held as a long or a double. */
    private record Bound(Expression value, Comparison operator, Constant constant, FlatVector vector) {
        static Optional<Bound> of(Expression condition) {
            if (!(condition instanceof Call call)
                    || !call.isDeterministic()
                    || call.arguments().size() != 2
                    || !(call.arguments().get(1) instanceof Constant constant)) {
                return Optional.empty();
            }
            return Comparison.bySymbol(call.name())
                    .filter(operator -> operator.holds(-1) != operator.holds(1))
                    .map(operator -> new Bound(
                            call.arguments().get(0),
                            operator,
                            constant,
                            Values.single(constant.type(), constant.value())))
                    .filter(bound -> !bound.vector.isNull(0) && RangeTest.fits(bound.vector, bound.vector));
        }

        boolean isLower() {
            return operator.holds(1);
        }

        long word() {
            return RangeTest.word(vector);
        }

        long nearestWordThatPasses() {
            return word() + (operator.holds(0) ? 0 : isLower() ? 1 : -1);
        }
    }

    private Between(Bound lower, Bound upper) {
        this.lower = lower;
        this.upper = upper;
    }

    /** Rewrites a filter so that adjacent bounds on one value become a single {@link Between}. */
    public static Expression joinBounds(Expression condition) {
        List<Expression> joined = new ArrayList<>();
        for (Expression conjunct : Logic.conjuncts(condition)) {
            int last = joined.size() - 1;
            Optional<Expression> both = last < 0 ? Optional.empty() : join(joined.get(last), conjunct);
            both.ifPresentOrElse(between -> joined.set(last, between), () -> joined.add(conjunct));
        }
        return Logic.and(joined);
    }

    private static Optional<Expression> join(Expression first, Expression second) {
        return Bound.of(first)
                .flatMap(one -> Bound.of(second).flatMap(other -> one.isLower() ? join(one, other) : join(other, one)));
    }

    private static Optional<Expression> join(Bound lower, Bound upper) {
        boolean enclose = lower.isLower()
                && !upper.isLower()
                && lower.value().equals(upper.value())
                && lower.word() < upper.word()
                && lower.nearestWordThatPasses() <= upper.nearestWordThatPasses();
        if (!enclose) {
            return Optional.empty();
        }
        return Optional.of(new Call(
                "between " + lower.operator().symbol() + " " + upper.operator().symbol(),
                DataType.BOOLEAN,
                List.of(lower.value(), lower.constant(), upper.constant()),
                () -> new Between(lower, upper)));
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        FlatVector values = gatherer.flatten(arguments[0]);
        if (RangeTest.fits(values, lower.vector())) {
            return range.select(values, lower.nearestWordThatPasses(), upper.nearestWordThatPasses(), true, size, rows);
        }
        FlatVector[] wide = flattener.flatten(arguments);
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (!values.isNull(row)
                    && lower.operator().holds(VectorOrder.compare(wide[0], row, wide[1], row))
                    && upper.operator().holds(VectorOrder.compare(wide[0], row, wide[2], row))) {
                rows[count++] = row;
            }
        }
        return count;
    }
}
