package org.legacyfmt.expression;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.legacyfmt.core.type.DataType;

/** AND or OR, in three-valued logic. A later operand is computed only for the rows that are still undecided. */
public record Logic(boolean isAnd, List<Expression> arguments) implements Expression {
    public static Expression and(List<Expression> operands) {
        return combine(true, operands);
    }

    public static Expression or(List<Expression> operands) {
        return combine(false, operands);
    }

    /** The conditions that must all hold for this one to. */
    public static List<Expression> conjuncts(Expression condition) {
        return flatten(true, List.of(condition));
    }

    private static Expression combine(boolean isAnd, List<Expression> operands) {
        List<Expression> flat = flatten(isAnd, operands);
        Constant decisive = isAnd ? Constant.FALSE : Constant.TRUE;
        if (flat.contains(decisive)) {
            return decisive;
        }
        return switch (flat.size()) {
            case 0 -> new Constant(isAnd, DataType.BOOLEAN);
            case 1 -> flat.get(0);
            default -> new Logic(isAnd, flat);
        };
    }

    private static List<Expression> flatten(boolean isAnd, List<Expression> operands) {
        Constant neutral = new Constant(isAnd, DataType.BOOLEAN);
        return operands.stream()
                .flatMap(operand -> operand instanceof Logic logic && logic.isAnd == isAnd
                        ? logic.arguments.stream()
                        : List.of(operand).stream())
                .filter(operand -> !operand.equals(neutral))
                .toList();
    }

    @Override
    public DataType type() {
        return DataType.BOOLEAN;
    }

    @Override
    public Expression mapArguments(UnaryOperator<Expression> mapping) {
        return combine(isAnd, arguments.stream().map(mapping).toList());
    }

    @Override
    public String toString() {
        return arguments.stream()
                .map(Expression::toString)
                .collect(Collectors.joining(isAnd ? " AND " : " OR ", "(", ")"));
    }
}
