package org.legacyfmt.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Keys;

/**
 * Interval arithmetic: from bounds on its columns, tells that a condition holds for no row. It follows sums, differences
 * and casts that keep the order, which covers {@code date + time BETWEEN a AND b}.
 */
public final class IntervalAnalysis {
    private final IntFunction<Optional<Bounds>> columns;

    public IntervalAnalysis(IntFunction<Optional<Bounds>> columns) {
        this.columns = columns;
    }

    /** False only if no row can pass. */
    public boolean mayHold(Expression condition) {
        if (condition instanceof Logic logic) {
            return logic.isAnd()
                    ? logic.arguments().stream().allMatch(this::mayHold)
                    : logic.arguments().stream().anyMatch(this::mayHold);
        }
        Optional<Comparison> comparison =
                condition instanceof Call call ? Comparison.bySymbol(call.name()) : Optional.empty();
        return comparison
                .flatMap(operator -> boundsOf(condition.arguments().get(1))
                        .flatMap(right ->
                                boundsOf(condition.arguments().get(0)).map(left -> mayHold(operator, left, right))))
                .orElse(true);
    }

    private static boolean mayHold(Comparison operator, Bounds left, Bounds right) {
        int least = ValueOrder.compare(left.min(), right.max());
        int greatest = ValueOrder.compare(left.max(), right.min());
        return operator.holds(least) || operator.holds(greatest) || (least < 0 && greatest > 0 && operator.holds(0));
    }

    private Optional<Bounds> boundsOf(Expression value) {
        if (value instanceof Constant constant) {
            return Optional.ofNullable(constant.value()).map(point -> new Bounds(point, point));
        }
        if (value instanceof ColumnRef column) {
            return Keys.isKey(column.type()) ? columns.apply(column.index()) : Optional.empty();
        }
        if (!(value instanceof Call call) || !isMonotonic(call)) {
            return Optional.empty();
        }
        List<Expression> least = new ArrayList<>();
        List<Expression> greatest = new ArrayList<>();
        for (Expression operand : call.arguments()) {
            Optional<Bounds> bounds = boundsOf(operand);
            if (bounds.isEmpty()) {
                return bounds;
            }
            boolean isSubtracted = call.isCallOf("-") && least.size() == 1;
            least.add(new Constant(
                    isSubtracted ? bounds.get().max() : bounds.get().min(), operand.type()));
            greatest.add(new Constant(
                    isSubtracted ? bounds.get().min() : bounds.get().max(), operand.type()));
        }
        return valueOf(call, least).flatMap(min -> valueOf(call, greatest).map(max -> new Bounds(min, max)));
    }

    private static boolean isMonotonic(Call call) {
        List<Expression> operands = call.arguments();
        if (call.name().startsWith(Casts.NAME_PREFIX)) {
            return Subject.keepsOrder(operands.get(0).type(), call.type());
        }
        return (call.isCallOf("+") || call.isCallOf("-"))
                && operands.size() == 2
                && operands.stream().allMatch(operand -> operand.type().kind().storage() == Kind.Storage.LONG);
    }

    /** Empty if the call fails, as it does when it overflows. */
    private static Optional<Object> valueOf(Call call, List<Expression> operands) {
        Iterator<Expression> next = operands.iterator();
        return Calls.fold(call.mapArguments(unused -> next.next())) instanceof Constant result
                ? Optional.ofNullable(result.value())
                : Optional.empty();
    }
}
