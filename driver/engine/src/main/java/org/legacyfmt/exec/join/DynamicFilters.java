package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.DynamicFilter;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.store.ParallelRange;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.Plans;

/**
 * Derives filters for the probe side of a join from the rows that it holds, so that scans skip partitions and blocks,
 * and drop rows before decoding their other columns. Each is worked out only if a scan asks for it.
 */
final class DynamicFilters {
    private static final int MAX_POINTS = 256;

    /** Values other than longs have no Bloom filter, and are looked up in a table of at most so many. */
    private static final int MAX_LOOKED_UP = 1 << 16;

    private DynamicFilters() {}

    /** A scope in which the probe side lacks some of the rows that the join would drop. */
    static Scope narrowProbe(JoinShape shape, JoinTable table, Scope scope) {
        return scope.optimised() && shape.dropsUnmatchedProbeRows()
                ? DynamicFilterPushdown.apply(
                        of(shape, table, scope), shape.probe().plan(), scope)
                : scope;
    }

    private static List<DynamicFilter> of(JoinShape shape, JoinTable table, Scope scope) {
        List<DynamicFilter> filters = new ArrayList<>();
        List<Expression> probeColumns = Plans.columns(shape.probe().plan());
        for (int key = 0; key < shape.keys().size(); key++) {
            if (!shape.keys().get(key).nullsMatch() || !table.hasNullKey(key)) {
                filters.add(ofKey(probeColumns.get(shape.probe().keys().get(key)), table, key, scope));
            }
        }
        for (JoinShape.Bound bound : shape.bounds()) {
            filters.add(ofBound(bound, table, scope));
        }
        residualHints(shape, table)
                .forEach(
                        (column, hint) -> filters.add(new DynamicFilter(probeColumns.get(column), type -> hint, null)));
        return filters;
    }

    private static DynamicFilter ofKey(Expression probe, JoinTable table, int key, Scope scope) {
        FlatVector values = table.valuesOf(key);
        Supplier<Optional<KeyTable>> distinct = Suppliers.memoize(() -> distinct(values, probe.type(), scope));
        Supplier<Optional<BloomFilter>> bloom = Suppliers.memoize(() -> values instanceof LongVector longs
                ? Optional.of(new BloomFilter(longs, table.keyCount()))
                : Optional.empty());
        return new DynamicFilter(
                probe,
                type -> distinct.get()
                        .filter(keys -> keys.size() <= MAX_POINTS)
                        .map(keys -> points(keys, type))
                        .orElseGet(() -> values instanceof LongVector longs
                                ? within(ParallelRange.of(longs, scope), type)
                                : ColumnFilter.NOT_NULL),
                () -> new KeyMembership(
                        distinct.get().map(KeyTable::newLookup).orElse(null),
                        bloom.get().orElse(null)));
    }

    private static DynamicFilter ofBound(JoinShape.Bound bound, JoinTable table, Scope scope) {
        return new DynamicFilter(
                bound.probe(),
                type -> table.evaluate(bound.build(), scope)
                        .map(values -> beyond(values, type, !bound.buildIsBelow()))
                        .orElse(ColumnFilter.ALL),
                null);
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

    /** Empty if there are too many. */
    private static Optional<KeyTable> distinct(FlatVector values, DataType type, Scope scope) {
        int most = values instanceof LongVector ? MAX_POINTS : MAX_LOOKED_UP;
        KeyTable keys = new KeyTable(List.of(type), scope);
        Batches batches = PickedBatch.read(new FlatVector[] {values}, 0, values.size(), Batch.MAX_ROWS);
        for (Batch batch = batches.next(); batch != null && keys.size() <= most; batch = batches.next()) {
            keys.add(batch, batch.size());
        }
        return keys.size() <= most ? Optional.of(keys) : Optional.empty();
    }

    private static ColumnFilter points(KeyTable keys, DataType type) {
        FlatVector values = keys.values(0);
        return ColumnFilter.anyOf(IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .mapToObj(row -> requireNonNull(Values.get(type, values, row)))
                .toList());
    }

    private static ColumnFilter within(LongRange range, DataType type) {
        return ColumnFilter.above(Values.box(type, range.min()), true)
                .and(ColumnFilter.below(Values.box(type, range.max()), true));
    }

    /** The values up to the greatest of these, or else from the least on. */
    private static ColumnFilter beyond(FlatVector values, DataType type, boolean upToGreatest) {
        int sign = upToGreatest ? 1 : -1;
        int best = -1;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row) && (best < 0 || sign * VectorOrder.compare(values, row, values, best) > 0)) {
                best = row;
            }
        }
        if (best < 0) {
            return ColumnFilter.NONE;
        }
        Object extreme = requireNonNull(Values.get(type, values, best));
        return upToGreatest ? ColumnFilter.below(extreme, true) : ColumnFilter.above(extreme, true);
    }
}
