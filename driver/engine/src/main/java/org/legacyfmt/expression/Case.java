package org.legacyfmt.expression;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;

/** The result of the first condition that holds. A branch is computed only for the rows that take it. */
public record Case(DataType type, List<Expression> conditions, List<Expression> results, Expression otherwise)
        implements Expression {
    @Override
    public List<Expression> arguments() {
        return ImmutableList.<Expression>builder()
                .addAll(conditions)
                .addAll(results)
                .add(otherwise)
                .build();
    }

    @Override
    public Case mapArguments(UnaryOperator<Expression> mapping) {
        return new Case(
                type,
                conditions.stream().map(mapping).toList(),
                results.stream().map(mapping).toList(),
                mapping.apply(otherwise));
    }

    @Override
    public boolean isNullable(IntPredicate nullableColumns) {
        return otherwise.isNullable(nullableColumns)
                || IntStream.range(0, results.size())
                        .anyMatch(branch -> results.get(branch).isNullable(nullableColumns) && !isGuarded(branch));
    }

    /** Whether a branch is {@code WHEN x IS NOT NULL THEN x}, which is how COALESCE is evaluated lazily. */
    private boolean isGuarded(int branch) {
        Expression condition = conditions.get(branch);
        return condition.isCallOf(Call.NOT)
                && condition.arguments().get(0).isCallOf(Call.IS_NULL)
                && condition.arguments().get(0).arguments().get(0).equals(results.get(branch))
                && condition.isDeterministic();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < conditions.size(); i++) {
            text.append(" WHEN ").append(conditions.get(i)).append(" THEN ").append(results.get(i));
        }
        return text + " ELSE " + otherwise + " END";
    }
}
