package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;

/**
 * Tells the scans beneath a join's probe side which keys the build side has, so that they skip partitions and blocks,
 * and drop rows before decoding their other columns.
 */
final class KeyFilters {
    private static final int MAX_POINTS = 256;

    private final Function<DataType, ColumnFilter> hint;
    private final Function<ColumnRef, Expression> test;

    private KeyFilters(Function<DataType, ColumnFilter> hint, Function<ColumnRef, Expression> test) {
        this.hint = hint;
        this.test = test;
    }

    /** The probe side's plan, less some rows that cannot match. The others keep their order. */
    static Plan narrowProbe(JoinShape shape, JoinTable table, Scope scope) {
        Plan plan = shape.probe().plan();
        if (scope.optimised() && shape.dropsUnmatchedProbeRows()) {
            for (int key = 0; key < shape.keys().size(); key++) {
                if (!shape.keys().get(key).nullsMatch()) {
                    plan = ofKey(table, key).push(plan, shape.probe().keys().get(key));
                }
            }
            for (Map.Entry<Integer, ColumnFilter> bound :
                    residualHints(shape, table).entrySet()) {
                plan = new KeyFilters(type -> bound.getValue(), column -> Constant.TRUE).push(plan, bound.getKey());
            }
        }
        return plan;
    }

    private static KeyFilters ofKey(JoinTable table, int key) {
        Supplier<Optional<BloomFilter>> bits = Suppliers.memoize(() -> table.keyColumn(key) instanceof LongVector longs
                ? Optional.of(new BloomFilter(longs, table.keys().distinctCount(key)))
                : Optional.empty());
        return new KeyFilters(
                type -> wantedValues(table, key, type),
                column -> new Call(
                        "may join",
                        DataType.BOOLEAN,
                        List.of(column),
                        () -> new KeyMembership(
                                table.keys().newLookup(key), bits.get().orElse(null))));
    }

    /** A build side of one row, such as a scalar sub-query, is as good as constants in the residual. */
    private static Map<Integer, ColumnFilter> residualHints(JoinShape shape, JoinTable table) {
        Expression residual = shape.residual();
        if (residual == null || table.size() != 1) {
            return Map.of();
        }
        return Hints.of(residual.mapColumns(column -> {
            int held = column.index() - shape.build().offset();
            return held >= 0 && held < shape.build().width()
                    ? new Constant(Values.get(column.type(), table.columns()[held], 0), column.type())
                    : new ColumnRef(column.index() - shape.probe().offset(), column.type());
        }));
    }

    private Plan push(Plan plan, int column) {
        if (plan instanceof Plan.Scan scan) {
            return narrow(scan, Constant.TRUE, column);
        }
        if (plan instanceof Plan.Filter filter) {
            return filter.input() instanceof Plan.Scan scan
                    ? narrow(scan, filter.condition(), column)
                    : new Plan.Filter(push(filter.input(), column), filter.condition());
        }
        if (plan instanceof Plan.Project project && project.expressions().get(column) instanceof ColumnRef source) {
            return new Plan.Project(push(project.input(), source.index()), project.expressions());
        }
        if (plan instanceof Plan.Aggregate groups && column < groups.keys().size()) {
            return new Plan.Aggregate(push(groups.input(), groups.keys().get(column)), groups.keys(), groups.calls());
        }
        if (plan instanceof Plan.Window window && window.partitionKeys().contains(column)) {
            return new Plan.Window(
                    push(window.input(), column), window.partitionKeys(), window.orderKeys(), window.calls());
        }
        if (plan instanceof Plan.Sort sort && sort.limit() == Long.MAX_VALUE) {
            return new Plan.Sort(push(sort.input(), column), sort.keys(), sort.limit());
        }
        if (plan instanceof Plan.Union union) {
            return new Plan.Union(
                    union.inputs().stream().map(input -> push(input, column)).toList());
        }
        return plan instanceof Plan.Join join ? pushIntoJoin(join, column) : plan;
    }

    /** Goes into a side that is never padded with NULLs, and across an equality into the other where that is sound. */
    private Plan pushIntoJoin(Plan.Join join, int column) {
        int leftWidth = join.left().types().size();
        boolean onLeft = column < leftWidth;
        if (join.type() == JoinType.FULL || join.type() == (onLeft ? JoinType.RIGHT : JoinType.LEFT)) {
            return join;
        }
        Plan left = onLeft ? push(join.left(), column) : join.left();
        Plan right = onLeft ? join.right() : push(join.right(), column - leftWidth);
        boolean needsMatch = join.type() == JoinType.INNER || join.type() == JoinType.SEMI;
        for (JoinKey equality : needsMatch ? join.keys() : List.<JoinKey>of()) {
            if (onLeft && equality.left() == column) {
                right = push(right, equality.right());
            } else if (!onLeft && equality.right() == column - leftWidth) {
                left = push(left, equality.left());
            }
        }
        return new Plan.Join(join.type(), left, right, join.keys(), join.residual(), join.buildsLeft());
    }

    private Plan narrow(Plan.Scan scan, Expression condition, int column) {
        DataType type = scan.types().get(column);
        ScanRequest request = scan.request();
        Map<Integer, ColumnFilter> filters = new HashMap<>(request.filters());
        if (type.collation() == null) {
            filters.merge(request.columns().get(column), hint.apply(type), ColumnFilter::and);
        }
        return new Plan.Filter(
                new Plan.Scan(scan.name(), scan.table(), new ScanRequest(request.columns(), filters), scan.types()),
                Logic.and(List.of(condition, test.apply(new ColumnRef(column, type)))));
    }

    private static ColumnFilter wantedValues(JoinTable table, int key, DataType type) {
        if (table.keys().distinctCount(key) <= MAX_POINTS) {
            FlatVector values = table.keys().distinctValues(key);
            return ColumnFilter.anyOf(IntStream.range(0, values.size())
                    .filter(row -> !values.isNull(row))
                    .mapToObj(row -> requireNonNull(Values.get(type, values, row)))
                    .toList());
        }
        if (!(table.keyColumn(key) instanceof LongVector longs)) {
            return ColumnFilter.NOT_NULL;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < longs.size(); row++) {
            if (!longs.isNull(row)) {
                min = Math.min(min, longs.values()[row]);
                max = Math.max(max, longs.values()[row]);
            }
        }
        return ColumnFilter.above(Values.box(type, min), true).and(ColumnFilter.below(Values.box(type, max), true));
    }
}
