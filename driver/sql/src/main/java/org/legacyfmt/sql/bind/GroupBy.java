package org.legacyfmt.sql.bind;

import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.sql.aggregate.AggregateForm;
import org.legacyfmt.sql.aggregate.Groupings;
import org.legacyfmt.sql.syntax.StandIn;

/** A bound GROUP BY: its distinct keys, and its grouping sets as positions among them. */
final class GroupBy {
    private static final int MAX_SETS = 4096;

    private final Binder binder;
    private final List<BoundExpression> keys = new ArrayList<>();
    private List<List<Integer>> sets = List.of(List.of());

    private GroupBy(Binder binder) {
        this.binder = binder;
    }

    static GroupBy of(Binder binder, List<BoundExpression> keys) {
        GroupBy group = new GroupBy(binder);
        group.sets = List.of(keys.stream().map(group::indexOf).distinct().toList());
        return group;
    }

    static GroupBy bind(List<SqlNode> typed, SelectList list, ExpressionBinder expressions) {
        if (typed.size() == 1 && StandIn.of(typed.get(0)) == StandIn.ALL) {
            // Constants are left out beside an aggregate, which would otherwise lose its row for no rows.
            boolean aggregates = list.values().stream().anyMatch(GroupBy::spansRows);
            return of(
                    expressions.binder(),
                    list.values().stream()
                            .filter(value -> !spansRows(value)
                                    && (!aggregates
                                            || value.level()
                                                    == expressions.scope().level()))
                            .toList());
        }
        boolean isDistinct = typed.size() == 1 && typed.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT;
        GroupBy group = new GroupBy(expressions.binder());
        Function<SqlNode, BoundExpression> key = node -> list.groupKey(node).orElseGet(() -> expressions.bind(node));
        List<List<Integer>> sets = group.product(isDistinct ? ((SqlCall) typed.get(0)).getOperandList() : typed, key);
        group.sets = isDistinct ? sets.stream().distinct().toList() : sets;
        return group;
    }

    /** Whether a column is a key or a part of one. */
    boolean uses(BoundExpression column) {
        return !BoundExpression.find(keys, column::equals).isEmpty();
    }

    /** Whether a value shows a key, which is NULL in the sets that lack it. */
    boolean mayNull(BoundExpression value) {
        return sets.size() > 1
                && BoundExpression.find(
                                List.of(value),
                                part -> keys.contains(part) || part.operation() instanceof Operation.Aggregate)
                        .stream()
                        .anyMatch(keys::contains);
    }

    /** The aggregates in these expressions that belong to the query of a level. */
    static List<BoundExpression> aggregates(List<BoundExpression> expressions, int level) {
        return BoundExpression.find(expressions, Operation.Aggregate.class).stream()
                .filter(call -> call.level() == level)
                .toList();
    }

    /** Groups the rows, and gives the planner that knows the keys and the aggregates. */
    ExpressionPlanner plan(ExpressionPlanner input, List<BoundExpression> aggregates) {
        List<BoundExpression> measures =
                aggregates.stream().filter(call -> !formOf(call).isGrouping()).toList();
        input.addSets(concat(keys, measures));
        List<Groupings.Measure> planned = measures.stream()
                .map(call -> new Groupings.Measure(formOf(call), input.plan(call.operands())))
                .toList();
        ExpressionPlanner groups = input.afterGrouping(Groupings.group(input.rows(), input.plan(keys), sets, planned));
        List<Expression> columns = groups.rows().columns();
        Streams.forEachPair(concat(keys, measures).stream(), columns.stream(), groups::define);
        for (BoundExpression call : aggregates) {
            if (formOf(call).isGrouping()) {
                List<Integer> positions =
                        call.operands().stream().map(keys::indexOf).toList();
                if (positions.isEmpty() || positions.size() >= Long.SIZE || positions.contains(-1)) {
                    throw binder.error(
                            SqlState.INVALID_QUERY, "GROUPING takes up to 63 keys of GROUP BY", call.position());
                }
                groups.define(call, Groupings.groupingBits(positions, sets, last(columns)));
            }
        }
        return groups;
    }

    /** Elements side by side give a set for each choice of one set from each. */
    private List<List<Integer>> product(List<SqlNode> elements, Function<SqlNode, BoundExpression> key) {
        List<List<Integer>> product = List.of(List.of());
        for (SqlNode element : elements) {
            product = cross(product, setsOf(element, key), element);
        }
        return product;
    }

    private List<List<Integer>> setsOf(SqlNode element, Function<SqlNode, BoundExpression> key) {
        List<SqlNode> parts = element instanceof SqlCall call ? call.getOperandList() : List.of();
        List<List<Integer>> result = new ArrayList<>();
        switch (element.getKind()) {
            case ROW -> result.addAll(product(parts, key));
            case GROUPING_SETS -> parts.forEach(part -> result.addAll(limited(setsOf(part, key), result.size(), part)));
            case ROLLUP -> {
                List<List<Integer>> prefix = List.of(List.of());
                result.addAll(prefix);
                for (SqlNode part : parts) {
                    prefix = cross(prefix, setsOf(part, key), part);
                    result.addAll(0, limited(prefix, result.size(), part));
                }
            }
            case CUBE -> {
                List<List<Integer>> subsets = List.of(List.of());
                for (SqlNode part : Lists.reverse(parts)) {
                    subsets = cross(subsets, concat(setsOf(part, key), List.of(List.<Integer>of())), part);
                }
                result.addAll(subsets);
            }
            default -> result.add(element instanceof SqlNodeList ? List.of() : List.of(indexOf(key.apply(element))));
        }
        return result;
    }

    private List<List<Integer>> cross(List<List<Integer>> first, List<List<Integer>> second, SqlNode place) {
        List<List<Integer>> pairs = new ArrayList<>();
        for (List<Integer> left : first) {
            for (List<Integer> right : limited(second, pairs.size(), place)) {
                pairs.add(ImmutableSortedSet.copyOf(concat(left, right)).asList());
            }
        }
        return pairs;
    }

    private List<List<Integer>> limited(List<List<Integer>> more, int soFar, SqlNode place) {
        if (soFar + more.size() > MAX_SETS) {
            throw binder.error(SqlState.TOO_COMPLEX, "GROUP BY makes more than " + MAX_SETS + " grouping sets", place);
        }
        return more;
    }

    private int indexOf(BoundExpression key) {
        if (!keys.contains(key)) {
            keys.add(key);
        }
        return keys.indexOf(key);
    }

    private static boolean spansRows(BoundExpression value) {
        return value.contains(Operation.Aggregate.class) || value.contains(Operation.Window.class);
    }

    private static AggregateForm formOf(BoundExpression aggregate) {
        return ((Operation.Aggregate) aggregate.operation()).form();
    }
}
