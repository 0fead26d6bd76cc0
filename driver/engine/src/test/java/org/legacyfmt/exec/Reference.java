package org.legacyfmt.exec;

import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.OuterRefs;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/** What each operator must give, in order, computed naively on boxed rows. */
final class Reference {
    private Reference() {}

    static List<List<Object>> rows(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return ((MemoryTable) scan.table()).rows();
        }
        if (plan instanceof Plan.With with) {
            return rows(Plans.mapCteScans(with.body(), with.id(), scan -> with.query()));
        }
        if (plan instanceof Plan.Union union) {
            return union.inputs().stream()
                    .flatMap(input -> rows(input).stream())
                    .toList();
        }
        if (plan instanceof Plan.Join join) {
            return join(join, rows(join.left()), rows(join.right()));
        }
        if (plan instanceof Plan.AsofJoin join) {
            List<List<Object>> right = rows(join.right());
            return rows(join.left()).stream()
                    .flatMap(left -> asof(join, left, right))
                    .toList();
        }
        List<List<Object>> input = rows(plan.inputs().get(0));
        if (plan instanceof Plan.Filter filter) {
            return input.stream()
                    .filter(row -> BoxedConditions.holds(filter.condition(), row))
                    .toList();
        }
        if (plan instanceof Plan.Project project) {
            return input.stream()
                    .map(row -> project.expressions().stream()
                            .map(value -> BoxedConditions.evaluate(value, row))
                            .toList())
                    .toList();
        }
        if (plan instanceof Plan.Limit limit) {
            return input.stream().skip(limit.offset()).limit(limit.count()).toList();
        }
        if (plan instanceof Plan.Sort sort) {
            return input.stream().sorted(order(sort.keys())).limit(sort.limit()).toList();
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(aggregate, input);
        }
        if (plan instanceof Plan.GroupingSets sets) {
            return groupingSets(sets, input);
        }
        if (plan instanceof Plan.Window window) {
            return ReferenceWindows.rows(window, input);
        }
        if (plan instanceof Plan.Unnest unnest) {
            return input.stream().flatMap(row -> unnest(unnest, row)).toList();
        }
        return input.stream()
                .flatMap(row -> correlate((Plan.Correlate) plan, row))
                .toList();
    }

    static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = Ordering.allEqual()::compare;
        for (SortKey key : keys) {
            order = order.thenComparing(row -> row.get(key.column()), order(key));
        }
        return order;
    }

    static Comparator<Object> order(SortKey key) {
        Comparator<Object> values = ValueOrder::compare;
        values = key.descending() ? values.reversed() : values;
        return key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    }

    /** In order of first appearance. */
    static List<List<List<Object>>> groups(List<List<Object>> rows, List<Integer> keys) {
        Map<List<Object>, List<List<Object>>> byKey = new TreeMap<>(ValueOrder::compare);
        List<List<List<Object>>> groups = new ArrayList<>();
        for (List<Object> row : rows) {
            List<List<Object>> group = byKey.computeIfAbsent(Columns.pick(row, keys), unused -> new ArrayList<>());
            if (group.isEmpty()) {
                groups.add(group);
            }
            group.add(row);
        }
        return groups;
    }

    static List<Object> concat(List<?> left, List<?> right) {
        return Stream.<Object>concat(left.stream(), right.stream()).toList();
    }

    private static List<List<Object>> aggregate(Plan.Aggregate plan, List<List<Object>> input) {
        return (plan.keys().isEmpty() ? List.of(input) : groups(input, plan.keys()))
                .stream()
                        .map(group -> concat(
                                plan.keys().stream()
                                        .map(key -> group.get(0).get(key))
                                        .toList(),
                                plan.calls().stream()
                                        .map(call -> ReferenceAggregates.of(call, group))
                                        .toList()))
                        .toList();
    }

    /** The side that is not held comes first in the order; the held side's rows without a partner come last. */
    private static List<List<Object>> join(Plan.Join join, List<List<Object>> left, List<List<Object>> right) {
        boolean swaps = join.buildsLeft();
        List<List<Object>> held = swaps ? left : right;
        BitSet matched = new BitSet();
        List<List<Object>> result = new ArrayList<>();
        for (List<Object> row : swaps ? right : left) {
            boolean any = false;
            for (int i = 0; i < held.size(); i++) {
                List<Object> l = swaps ? held.get(i) : row;
                List<Object> r = swaps ? row : held.get(i);
                if (keysMatch(join.keys(), l, r) && BoxedConditions.holds(join.residual(), concat(l, r))) {
                    any = true;
                    matched.set(i);
                    if (join.type().keepsRight()) {
                        result.add(concat(l, r));
                    }
                }
            }
            alone(join.type(), !swaps, row, any).forEach(result::add);
        }
        for (int i = 0; i < held.size(); i++) {
            alone(join.type(), swaps, held.get(i), matched.get(i)).forEach(result::add);
        }
        return result;
    }

    private static Stream<List<Object>> alone(JoinType type, boolean isLeft, List<Object> row, boolean matched) {
        if (!type.keepsRight()) {
            return isLeft && matched == (type == JoinType.SEMI) ? Stream.of(row) : Stream.empty();
        }
        List<Object> nulls = Collections.nCopies(row.size(), null);
        boolean kept = !matched && (type == JoinType.FULL || type == (isLeft ? JoinType.LEFT : JoinType.RIGHT));
        return kept ? Stream.of(isLeft ? concat(row, nulls) : concat(nulls, row)) : Stream.empty();
    }

    private static boolean keysMatch(List<JoinKey> keys, List<Object> left, List<Object> right) {
        for (JoinKey key : keys) {
            Object value = left.get(key.left());
            if ((value == null && !key.nullsMatch()) || ValueOrder.compare(value, right.get(key.right())) != 0) {
                return false;
            }
        }
        return true;
    }

    private static Stream<List<Object>> asof(Plan.AsofJoin join, List<Object> left, List<List<Object>> right) {
        Object wanted = left.get(join.match().left());
        int time = join.match().right();
        List<Object> best = null;
        for (List<Object> row : right) {
            if (wanted == null
                    || row.get(time) == null
                    || !BoxedConditions.holds(join.residual(), concat(left, row))
                    || !keysMatch(join.keys(), left, row)) {
                continue;
            }
            int side = ValueOrder.compare(row.get(time), wanted);
            boolean allowed = side == 0 ? join.inclusive() : (side < 0) == join.looksBack();
            if (allowed
                    && (best == null || (ValueOrder.compare(row.get(time), best.get(time)) >= 0) == join.looksBack())) {
                best = row;
            }
        }
        return best != null
                ? Stream.of(concat(left, best))
                : alone(join.keepsUnmatched() ? JoinType.LEFT : JoinType.INNER, true, left, false);
    }

    private static Stream<List<Object>> unnest(Plan.Unnest plan, List<Object> row) {
        List<List<?>> arrays = plan.arrays().stream()
                .<List<?>>map(column -> row.get(column) instanceof List<?> list ? list : List.of())
                .toList();
        int length = arrays.stream().mapToInt(List::size).max().orElseThrow();

        return IntStream.range(0, length)
                .mapToObj(i -> concat(
                        concat(
                                row,
                                arrays.stream()
                                        .map(array -> i < array.size() ? array.get(i) : null)
                                        .toList()),
                        List.of(i + 1L)));
    }

    private static Stream<List<Object>> correlate(Plan.Correlate plan, List<Object> row) {
        List<List<Object>> inner = rows(OuterRefs.bind(plan, Columns.pick(row, plan.arguments())));
        return Stream.concat(
                inner.stream().filter(unused -> plan.type().keepsRight()).map(partner -> concat(row, partner)),
                alone(plan.type(), true, row, !inner.isEmpty()));
    }

    private static List<List<Object>> groupingSets(Plan.GroupingSets plan, List<List<Object>> input) {
        List<List<Object>> result = new ArrayList<>();
        for (int number = 0; number < plan.sets().size(); number++) {
            List<Integer> set = plan.sets().get(number);
            for (List<Object> group :
                    aggregate(new Plan.Aggregate(plan.input(), Columns.pick(plan.keys(), set), plan.calls()), input)) {
                List<Object> keys = Columns.range(0, plan.keys().size()).stream()
                        .map(key -> set.contains(key) ? group.get(set.indexOf(key)) : null)
                        .toList();
                result.add(concat(concat(keys, group.subList(set.size(), group.size())), List.of((long) number)));
            }
        }
        return result;
    }
}
