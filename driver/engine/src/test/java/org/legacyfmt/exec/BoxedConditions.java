package org.legacyfmt.exec;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;

/** The one comparison that these tests need, computed on boxed values so that they depend on no kernel. */
final class BoxedConditions {
    private BoxedConditions() {}

    /** Compares a column of the random tables with a middling value, either way round. */
    static Expression less(int column, boolean reversed) {
        DataType type = RandomMemoryTables.TYPES.get(column);
        Object middle = switch (type.kind()) {
            case BOOLEAN -> !reversed;
            case DECIMAL -> new BigDecimal("0.01");
            case DOUBLE -> 0.1;
            case VARCHAR -> "2";
            default -> 2L;
        };
        Expression ref = new ColumnRef(column, type);
        Expression constant = new Constant(middle, type);
        return reversed ? less(constant, ref) : less(ref, constant);
    }

    static Expression less(Expression left, Expression right) {
        return new Call("<", DataType.BOOLEAN, List.of(left, right), () -> (arguments, size) -> {
            VectorBuilder truths = new VectorBuilder(DataType.BOOLEAN, size);
            for (int row = 0; row < size; row++) {
                truths.append(isLess(
                        Values.get(left.type(), arguments[0], row), Values.get(right.type(), arguments[1], row)));
            }
            return truths.build();
        });
    }

    static Object evaluate(Expression expression, List<Object> row) {
        if (expression instanceof ColumnRef column) {
            return row.get(column.index());
        }
        if (expression instanceof Constant constant) {
            return constant.value();
        }
        return isLess(
                evaluate(expression.arguments().get(0), row),
                evaluate(expression.arguments().get(1), row));
    }

    static boolean holds(Expression condition, List<Object> row) {
        if (condition instanceof Logic) {
            return condition.arguments().stream().allMatch(each -> holds(each, row));
        }
        return condition == null || Objects.equals(evaluate(condition, row), true);
    }

    private static Boolean isLess(Object left, Object right) {
        return (left == null || right == null) ? null : ValueOrder.compare(left, right) < 0;
    }
}
