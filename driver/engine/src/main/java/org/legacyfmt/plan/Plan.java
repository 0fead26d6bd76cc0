package org.legacyfmt.plan;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.function.Comparison;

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

    /** The same operator with each input, in order, and each expression over the inputs replaced by one of its types. */
    Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values);

    <R> R accept(PlanVisitor<R> visitor);

    /** An operator without inputs. */
    sealed interface Leaf extends Plan {
        @Override
        default List<Plan> inputs() {
            return List.of();
        }

        @Override
        default Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return this;
        }
    }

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
    record Scan(String name, FormatTable table, ScanRequest request, List<DataType> types) implements Leaf {
        /** The same scan with further hints, by position among its own columns. */
        public Scan withHints(Map<Integer, ColumnFilter> hints) {
            Map<Integer, ColumnFilter> filters = new HashMap<>(request.filters());
            hints.forEach((column, hint) -> filters.merge(request.columns().get(column), hint, ColumnFilter::and));
            return new Scan(name, table, new ScanRequest(request.columns(), filters), types);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitScan(this);
        }
    }

    /** Rows of boxed values. */
    record Values(List<DataType> types, List<List<@Nullable Object>> rows) implements Leaf {
        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitValues(this);
        }
    }

    record Filter(Plan input, Expression condition) implements Unary {
        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Filter(plans.apply(input), values.apply(condition));
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitFilter(this);
        }
    }

    record Project(Plan input, List<Expression> expressions) implements Unary {
        @Override
        public List<DataType> types() {
            return expressions.stream().map(Expression::type).toList();
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Project(
                    plans.apply(input), expressions.stream().map(values).toList());
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitProject(this);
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

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Aggregate(plans.apply(input), keys, calls);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitAggregate(this);
        }
    }

    /**
     * Groups its input once for each set, and gives the groups set after set. A row has the keys, with NULL for those
     * outside its set, then the calls' results, and then its set's number from 0. An empty set always has one row.
     *
     * @param sets each lists positions in {@code keys}
     */
    record GroupingSets(Plan input, List<Integer> keys, List<List<Integer>> sets, List<AggregateCall> calls)
            implements Unary {
        @Override
        public List<DataType> types() {
            return concat(new Aggregate(input, keys, calls).types(), List.of(DataType.INTEGER));
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new GroupingSets(plans.apply(input), keys, sets, calls);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitGroupingSets(this);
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

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Join(
                    type,
                    plans.apply(left),
                    plans.apply(right),
                    keys,
                    residual == null ? null : values.apply(residual),
                    buildsLeft);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitJoin(this);
        }
    }

    /**
     * Joins each left row to one right row: of those that have equal keys and satisfy the residual, the one whose match
     * value is nearest on the wanted side. Of right rows that tie, looking back takes the last in input order, as q's
     * {@code aj} does, and looking ahead the first.
     *
     * @param keepsUnmatched whether a left row without a match stays, with NULLs
     * @param match the pair of columns, usually times, to compare; NULL matches nothing
     * @param looksBack whether the right value must be before the left one, not after it
     * @param inclusive whether it may also be equal
     * @param residual what else a pair must satisfy, such as a tolerance, over the left and then the right columns
     * @param buildsLeft whether to hold the left rows, a chunk at a time, and read the right input once for each chunk
     */
    record AsofJoin(
            boolean keepsUnmatched,
            Plan left,
            Plan right,
            List<JoinKey> keys,
            JoinKey match,
            boolean looksBack,
            boolean inclusive,
            @Nullable Expression residual,
            boolean buildsLeft)
            implements Plan {
        public AsofJoin(
                boolean keepsUnmatched,
                Plan left,
                Plan right,
                List<JoinKey> keys,
                JoinKey match,
                boolean looksBack,
                boolean inclusive,
                @Nullable Expression residual) {
            this(keepsUnmatched, left, right, keys, match, looksBack, inclusive, residual, false);
        }

        /** How the left match value must compare with the right one. */
        public Comparison comparison() {
            Comparison back = inclusive ? Comparison.GREATER_OR_EQUAL : Comparison.GREATER;
            return looksBack ? back : back.swapped();
        }

        @Override
        public List<DataType> types() {
            return concat(left.types(), right.types());
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new AsofJoin(
                    keepsUnmatched,
                    plans.apply(left),
                    plans.apply(right),
                    keys,
                    match,
                    looksBack,
                    inclusive,
                    residual == null ? null : values.apply(residual),
                    buildsLeft);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitAsofJoin(this);
        }
    }

    /**
     * Runs a sub-query for each input row, where it could not be made a join. Its join type is not RIGHT or FULL.
     *
     * @param arguments the input's columns that the sub-query's {@link OuterRef}s stand for, by their index
     */
    record Correlate(JoinType type, Plan input, List<Integer> arguments, Plan subQuery) implements Plan {
        @Override
        public List<DataType> types() {
            return type.keepsRight() ? concat(input.types(), subQuery.types()) : input.types();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input, subQuery);
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Correlate(type, plans.apply(input), arguments, plans.apply(subQuery));
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitCorrelate(this);
        }
    }

    /** A stable sort that keeps the first {@code limit} rows, which is {@code Long.MAX_VALUE} for all. */
    record Sort(Plan input, List<SortKey> keys, long limit) implements Unary {
        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Sort(plans.apply(input), keys, limit);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitSort(this);
        }
    }

    record Limit(Plan input, long offset, long count) implements Unary {
        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Limit(plans.apply(input), offset, count);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitLimit(this);
        }
    }

    /**
     * Gives the input's columns and then the calls' results. The rows come by partition and then in the window's order,
     * with ties in their input order, unless it {@link #keepsInputOrder}.
     *
     * @param limit rows that rank after this in their partition are of no use, so any of them may be left out
     */
    record Window(Plan input, List<Integer> partitionKeys, List<SortKey> orderKeys, List<WindowCall> calls, long limit)
            implements Unary {
        public Window(Plan input, List<Integer> partitionKeys, List<SortKey> orderKeys, List<WindowCall> calls) {
            this(input, partitionKeys, orderKeys, calls, Long.MAX_VALUE);
        }

        /** True if it has no order, and only aggregates whole partitions. */
        public boolean keepsInputOrder() {
            return orderKeys.isEmpty()
                    && calls.stream()
                            .allMatch(call -> call instanceof WindowCall.Aggregated aggregated
                                    && aggregated.frame().isWholePartition(false));
        }

        @Override
        public List<DataType> types() {
            return concat(input.types(), calls.stream().map(WindowCall::type).toList());
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Window(plans.apply(input), partitionKeys, orderKeys, calls, limit);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitWindow(this);
        }
    }

    /** UNION ALL of inputs of the same types, one after the other. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public List<DataType> types() {
            return inputs.get(0).types();
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Union(inputs.stream().map(plans).toList());
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitUnion(this);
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

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Unnest(plans.apply(input), arrays);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitUnnest(this);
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

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new Recursion(name, plans.apply(seed), plans.apply(step), distinctKeys);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitRecursion(this);
        }
    }

    /** The rows last given by the enclosing {@link Recursion} of this name. */
    record WorkTable(String name, List<DataType> types) implements Leaf {
        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitWorkTable(this);
        }
    }

    /** What a WITH query asks for: nothing, MATERIALIZED or NOT MATERIALIZED. */
    enum Materialization {
        DEFAULT,
        ALWAYS,
        NEVER
    }

    /**
     * Gives the rows of the body, in which each {@link CteScan} of this id reads the query: a common table expression
     * (CTE). The query runs at most once, and only as far as some scan reads.
     *
     * @param name for EXPLAIN
     */
    record With(int id, String name, Materialization materialization, Plan query, Plan body) implements Plan {
        @Override
        public List<DataType> types() {
            return body.types();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(query, body);
        }

        @Override
        public Plan map(UnaryOperator<Plan> plans, UnaryOperator<Expression> values) {
            return new With(id, name, materialization, plans.apply(query), plans.apply(body));
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitWith(this);
        }
    }

    /** Reads some columns of the query of the enclosing {@link With} that has this id. */
    record CteScan(int id, String name, List<Integer> columns, List<DataType> types) implements Leaf {
        /** Reads all columns of a query that has these types. */
        public static CteScan of(int id, String name, List<DataType> types) {
            return new CteScan(
                    id, name, IntStream.range(0, types.size()).boxed().toList(), types);
        }

        @Override
        public <R> R accept(PlanVisitor<R> visitor) {
            return visitor.visitCteScan(this);
        }
    }
}
