package org.legacyfmt.sql.optimise;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.OuterRef;

/**
 * A harmless stand-in for a condition that can fail. It drops the rows that the condition rejects, but passes a whole
 * batch in which the condition fails. The condition itself stays where it was written, and fails only if such a row
 * gets that far.
 */
final class Precheck {
    private static final String NAME = "precheck";

    private Precheck() {}

    static Expression of(Expression condition) {
        Set<Expression> found = new LinkedHashSet<>();
        collectOperands(condition, found);
        if (found.isEmpty()) {
            return Constant.TRUE;
        }
        List<Expression> operands = List.copyOf(found);
        Expression test = overOperands(condition, operands);
        return new Call(
                NAME + "[" + test + "]",
                DataType.BOOLEAN,
                operands,
                Set.of(CALLED_ON_NULL, NULLABLE, INFALLIBLE, EXPENSIVE),
                () -> kernel(test));
    }

    static boolean is(Expression expression) {
        return expression instanceof Call call && call.name().startsWith(NAME);
    }

    /** The conjuncts without any precheck whose condition is among them. */
    static List<Expression> dropRedundant(List<Expression> conjuncts) {
        if (conjuncts.stream().noneMatch(Precheck::is)) {
            return conjuncts;
        }
        List<Expression> redundant = conjuncts.stream()
                .filter(each -> !Traits.isHarmless(each))
                .map(Precheck::of)
                .toList();
        return conjuncts.stream().filter(each -> !redundant.contains(each)).toList();
    }

    private static Kernel kernel(Expression test) {
        Evaluator evaluator = Evaluators.of(test);
        Evaluator passAll = Evaluators.of(Constant.TRUE);
        return (arguments, size) -> {
            Batch batch = Batch.of(size, Arrays.asList(arguments));
            try {
                return evaluator.evaluate(batch);
            } catch (QueryException e) {
                return passAll.evaluate(batch);
            }
        };
    }

    private static void collectOperands(Expression expression, Set<Expression> operands) {
        if (isOperand(expression)) {
            operands.add(expression);
        }
        expression.arguments().forEach(argument -> collectOperands(argument, operands));
    }

    private static Expression overOperands(Expression expression, List<Expression> operands) {
        return isOperand(expression)
                ? new ColumnRef(operands.indexOf(expression), expression.type())
                : expression.mapArguments(argument -> overOperands(argument, operands));
    }

    private static boolean isOperand(Expression expression) {
        return expression instanceof ColumnRef || expression instanceof OuterRef;
    }
}
