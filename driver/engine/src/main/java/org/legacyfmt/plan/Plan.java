package org.legacyfmt.plan;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Expression;

/**
 * A tree of operators. Integers are positions in the input's columns.
 *
 * <p>A <em>key</em>, whether it groups, joins or sorts, is a number, a time, text or bytes, and compares as {@link
 * org.legacyfmt.core.type.ValueOrder} says. The planner has already turned collated text, intervals and arrays into
 * such keys, and has given both sides of a join the same kind and scale.
 *
 * <p>Every operator gives its rows in the same order on every run.
 */
public sealed interface Plan {
    List<DataType> types();

    List<Plan> inputs();

    /** An operator with one input. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<DataType> types() {
            return input().types();
        }

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }
    }

    /** Reads a table in storage order. The request's filters are hints: a {@link Filter} above repeats them. */
    record Scan(String name, FormatTable table, ScanRequest request, List<DataType> types) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    /** Rows of boxed values. */
    record Values(List<DataType> types, List<List<@Nullable Object>> rows) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }

    record Filter(Plan input, Expression condition) implements Unary {}

    record Project(Plan input, List<Expression> expressions) implements Unary {
        @Override
        public List<DataType> types() {
            return expressions.stream().map(Expression::type).toList();
        }
    }

    /** Gives the keys and then the calls' results for each group. Without keys there is always exactly one row. */
    record Aggregate(Plan input, List<Integer> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<DataType> types() {
            return concat(
                    keys.stream().map(input.types()::get).toList(),
                    calls.stream().map(AggregateCall::type).toList());
        }
    }

    /**
     * Gives the left columns and, unless it is a semi or anti join, the right ones.
     *
     * @param keys none for a cross or theta join
     * @param residual what else a pair must satisfy, over the left and then the right columns
     * @param buildsLeft whether the left input is the smaller, and so the one to hold in memory
     */
    record Join(
            JoinType type,
            Plan left,
            Plan right,
            List<JoinKey> keys,
            @Nullable Expression residual,
            boolean buildsLeft) implements Plan {
        @Override
        public List<DataType> types() {
            return type.keepsRight() ? concat(left.types(), right.types()) : left.types();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }
    }

    /**
     * Joins each left row to the one right row with equal keys whose match value is nearest on the wanted side. Of right
     * rows that tie, looking back takes the last in input order, as q's {@code aj} does, and looking ahead the first.
     *
     * @param keepsUnmatched whether a left row without a match stays, with NULLs
     * @param match the pair of columns, usually times, to compare; NULL matches nothing
     * @param looksBack whether the right value must be before the left one, not after it
     * @param inclusive whether it may also be equal
     */
    record AsofJoin(
            boolean keepsUnmatched,
            Plan left,
            Plan right,
            List<JoinKey> keys,
            JoinKey match,
            boolean looksBack,
            boolean inclusive)
            implements Plan {
        @Override
        public List<DataType> types() {
            return concat(left.types(), right.types());
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }
    }

    /**
     * Runs a sub-query for each input row, where it could not be made a join. Its join type is not RIGHT or FULL.
     *
     * @param arguments the columns that the sub-query refers to
     * @param subQuery plans it for their boxed values; not thread-safe
     */
    record Correlate(
            JoinType type,
            Plan input,
            List<Integer> arguments,
            Function<List<@Nullable Object>, Plan> subQuery,
            List<DataType> subQueryTypes)
            implements Unary {
        @Override
        public List<DataType> types() {
            return type.keepsRight() ? concat(input.types(), subQueryTypes) : input.types();
        }
    }

    /** A stable sort that keeps the first {@code limit} rows, which is {@code Long.MAX_VALUE} for all. */
    record Sort(Plan input, List<SortKey> keys, long limit) implements Unary {}

    record Limit(Plan input, long offset, long count) implements Unary {}

    /** Gives the input's columns and then the calls' results. Rows that tie keep their input order. */
    record Window(Plan input, List<Integer> partitionKeys, List<SortKey> orderKeys, List<WindowCall> calls)
            implements Unary {
        @Override
        public List<DataType> types() {
            return concat(input.types(), calls.stream().map(WindowCall::type).toList());
        }
    }

    /** UNION ALL of inputs of the same types, one after the other. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public List<DataType> types() {
            return inputs.get(0).types();
        }
    }

    /**
     * Repeats each row for the elements of its arrays, side by side, with NULL where one is shorter. Gives the input's
     * columns, an element of each array, and the position from 1.
     */
    record Unnest(Plan input, List<Integer> arrays) implements Unary {
        @Override
        public List<DataType> types() {
            List<DataType> types = input.types();
            List<DataType> elements =
                    arrays.stream().map(array -> types.get(array).element()).toList();
            return concat(concat(types, elements), List.of(DataType.INTEGER));
        }
    }

    /**
     * Gives the seed's rows, then runs the step on the rows last given until there are none. Lazy, so a LIMIT ends it.
     *
     * @param distinctKeys for UNION, over its own columns: a row whose keys were seen is dropped. Empty for UNION ALL
     */
    record Recursion(String name, Plan seed, Plan step, List<Expression> distinctKeys) implements Plan {
        @Override
        public List<DataType> types() {
            return seed.types();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(seed, step);
        }
    }

    /** The rows last given by the enclosing {@link Recursion} of this name. */
    record WorkTable(String name, List<DataType> types) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }
    }
}
