package org.legacyfmt.sql.bind;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.sql.lower.ScalarOperators;

/**
 * An expression whose names are resolved and whose type is checked. It still has the shape that the user wrote, which is
 * what GROUP BY and DISTINCT compare; its position plays no part in that.
 */
final class BoundExpression {
    private final Operation operation;
    private final List<BoundExpression> operands;
    private final DataType type;
    private final boolean nullable;
    private final SqlParserPos position;
    private final @Nullable Expression closed;
    private final int hash;

    /** With {@code closed}, the expression for a value that depends on no row. */
    BoundExpression(
            Operation operation,
            List<BoundExpression> operands,
            DataType type,
            boolean nullable,
            SqlParserPos position,
            @Nullable Expression closed) {
        this.operation = operation;
        this.operands = List.copyOf(operands);
        this.type = type;
        this.nullable = nullable;
        this.position = position;
        this.closed = closed;
        // A sub-query's hash would walk its whole plan.
        this.hash = 31 * (operation instanceof Operation.Subquery ? 0 : operation.hashCode()) + operands.hashCode();
    }

    static BoundExpression literal(Constant value, SqlParserPos position) {
        return new BoundExpression(
                new Operation.Literal(value), List.of(), value.type(), value.value() == null, position, value);
    }

    Operation operation() {
        return operation;
    }

    List<BoundExpression> operands() {
        return operands;
    }

    DataType type() {
        return type;
    }

    boolean nullable() {
        return nullable;
    }

    SqlParserPos position() {
        return position;
    }

    @Nullable
    Expression closed() {
        return closed;
    }

    boolean isCallOf(String name) {
        return operation instanceof Operation.Apply call && call.name().equals(name);
    }

    /** As in PostgreSQL, {@code DATE '2024-01-02'} is a literal, while {@code 1 + 1} and {@code current_date} are not. */
    boolean isLiteral() {
        return operation instanceof Operation.Literal
                || ((isCallOf(ScalarOperators.CAST) || isCallOf(ScalarOperators.INTERVAL))
                        && operands.get(0).isLiteral());
    }

    /** The level of the innermost query whose columns it reads; -1 if it reads none. */
    int level() {
        if (operation instanceof Operation.InputColumn column) {
            return column.level();
        }
        if (operation instanceof Operation.Aggregate aggregate) {
            return aggregate.level();
        }
        return operands.stream().mapToInt(BoundExpression::level).max().orElse(-1);
    }

    boolean contains(Class<? extends Operation> kind) {
        return !find(List.of(this), kind).isEmpty();
    }

    /** The outermost parts with this kind of operation, once each. */
    static List<BoundExpression> find(List<BoundExpression> expressions, Class<? extends Operation> kind) {
        return find(expressions, part -> kind.isInstance(part.operation));
    }

    static List<BoundExpression> find(List<BoundExpression> expressions, Predicate<BoundExpression> test) {
        Set<BoundExpression> found = new LinkedHashSet<>();
        collect(expressions, test, found);
        return List.copyOf(found);
    }

    private static void collect(
            List<BoundExpression> parts, Predicate<BoundExpression> test, Set<BoundExpression> found) {
        for (BoundExpression part : parts) {
            if (test.test(part)) {
                found.add(part);
            } else {
                collect(part.operands, test, found);
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundExpression that
                && hash == that.hash
                && operation.equals(that.operation)
                && operands.equals(that.operands);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
