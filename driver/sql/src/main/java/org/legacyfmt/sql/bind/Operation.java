package org.legacyfmt.sql.bind;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Quantifier;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.aggregate.AggregateForm;
import org.legacyfmt.sql.aggregate.WindowForm;
import org.legacyfmt.sql.decorrelate.SubqueryKind;
import org.legacyfmt.sql.lower.RowComparisons;
import org.legacyfmt.sql.lower.ScalarOperators;

/** What a {@link BoundExpression} does with its operands. Equal operations on equal operands give equal values. */
sealed interface Operation {
    /** A value of one row that follows from its operands' values alone. */
    sealed interface Scalar extends Operation {
        Expression apply(List<Expression> operands, Instant statementStart);
    }

    record Literal(Constant value) implements Operation {}

    record Parameter(int index) implements Operation {}

    /** A column of the FROM clause that has so many sub-queries around it. */
    record InputColumn(int level, int index) implements Operation {}

    /** An operator or a function, by its name in lower case. The last operands may be named arguments. */
    record Apply(String name, List<String> argumentNames, boolean returnsSet) implements Scalar {
        Apply(String name) {
            this(name, List.of(), false);
        }

        @Override
        public Expression apply(List<Expression> operands, Instant statementStart) {
            int leading = operands.size() - argumentNames.size();
            Map<String, Expression> named = new LinkedHashMap<>();
            argumentNames.forEach(argument -> named.put(argument, operands.get(leading + named.size())));
            List<Expression> arguments = Functions.positional(name, operands.subList(0, leading), named);
            return returnsSet
                    ? Functions.callSet(name, arguments, statementStart)
                    : ScalarOperators.apply(name, arguments, statementStart);
        }
    }

    /** A call such as {@code random()}. Its position tells it from another, however often an alias repeats it. */
    record Volatile(Apply call, SqlParserPos position) implements Scalar {
        @Override
        public Expression apply(List<Expression> operands, Instant statementStart) {
            return call.apply(operands, statementStart);
        }
    }

    /** An operator on rows, such as {@code (a, b) < (1, 2)}. The operands are the fields of one row after another. */
    record RowTest(String operator, int width) implements Scalar {
        @Override
        public Expression apply(List<Expression> operands, Instant statementStart) {
            return RowComparisons.compare(operator, Lists.partition(operands, width));
        }
    }

    /** {@code x > ANY (array)} or {@code x NOT LIKE ALL (array)}. Operands after those two go to the operator too. */
    record ArrayTest(Quantifier quantifier, String operator, boolean isNegated) implements Scalar {
        @Override
        public Expression apply(List<Expression> operands, Instant statementStart) {
            Optional<Comparison> comparison = Comparison.bySymbol(operator);
            if (comparison.isPresent()) {
                return quantifier.compare(comparison.get(), operands.get(0), operands.get(1));
            }
            return quantifier.test(operands.get(1), element -> {
                List<Expression> arguments = new ArrayList<>(operands);
                arguments.set(1, element);
                Expression test = Functions.call(operator, arguments, statementStart);
                return isNegated ? Conditions.not(test) : test;
            });
        }
    }

    /** A function of an array and a lambda's body, inside so many other lambdas. */
    record HigherOrder(String name, int depth) implements Operation {}

    /** The element, or its position, in the nearest {@link HigherOrder} of this depth. */
    record LambdaVariable(int depth, boolean isPosition) implements Operation {}

    /** Its level is that of the query whose rows it aggregates, which may be one around the query that it stands in. */
    record Aggregate(AggregateForm form, int level) implements Operation {}

    record Window(WindowForm form) implements Operation {}

    /** Each element of its operand, in a row of its own. */
    record Unnest() implements Operation {}

    /**
     * The operands are what the plan's outer references stand for, and then the values to compare with its rows.
     *
     * @param position set for a volatile query, which equals no other
     */
    record Subquery(
            SubqueryKind kind,
            Comparison comparison,
            int comparedValues,
            Plan plan,
            @Nullable SqlParserPos position) implements Operation {}
}
