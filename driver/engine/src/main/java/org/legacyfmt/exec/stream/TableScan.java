package org.legacyfmt.exec.stream;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.DynamicFilter;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.Selector;
import org.legacyfmt.function.Keys;
import org.legacyfmt.plan.Hints;
import org.legacyfmt.plan.IntervalAnalysis;
import org.legacyfmt.plan.Plan;

/**
 * Reads a table, with the filter above it. What the constant columns of a part can answer is answered without opening
 * it: whether a condition on them holds, and all its rows if no other column is wanted.
 */
public final class TableScan implements Source {
    private final ScanBuffers buffers;
    private final Scope scope;
    private final List<Integer> columns;
    private final List<Expression> conditions;
    private final List<DataType> types;

    /** Conditions that every wanted row passes, whether or not they are tested here. */
    private final List<Expression> implied;

    private final List<BitSet> conditionColumns;
    private final Iterator<? extends Part> parts;
    private final PerLane<Map<BitSet, Stage>> filters;
    private final Map<Integer, Selector> partTests = new HashMap<>();
    private Iterator<? extends Split> splits = Collections.emptyIterator();
    private BitSet undecided = new BitSet();
    private Predicate<Split> mayHaveRows = split -> true;

    public TableScan(Plan.Scan scan, List<Expression> filter, Scope scope) {
        this.scope = scope;
        this.buffers = new ScanBuffers(scan, scope);
        this.types = scan.types();
        this.columns = scan.request().columns();
        this.conditions = new ArrayList<>(filter);
        this.implied = new ArrayList<>(filter);
        Plan.Scan hinted = scan;
        for (DynamicFilter dynamic : scope.filtersOn(scan)) {
            hinted = hinted.withHints(adopt(dynamic));
        }
        this.conditionColumns = conditions.stream().map(Expression::columns).toList();
        ScanRequest request = scope.optimised() ? hinted.request() : ScanRequest.of(columns);
        this.parts = scan.table().planScan(request).parts().iterator();
        this.filters = new PerLane<>(scope, HashMap::new);
    }

    /** Adds a join's filter to the conditions, and gives its hints. An operand that is computed only prunes: it may fail. */
    private Map<Integer, ColumnFilter> adopt(DynamicFilter dynamic) {
        if (!(dynamic.operand() instanceof ColumnRef column)) {
            Expression span = dynamic.span();
            implied.add(span);
            return Hints.of(span);
        }
        if (dynamic.test() != null) {
            conditions.add(new Call("may join", DataType.BOOLEAN, List.of(column), dynamic.test()));
        }
        return Keys.isKey(column.type())
                ? Map.of(column.index(), dynamic.values().apply(column.type()))
                : Map.of();
    }

    @Override
    public @Nullable Morsel next() {
        while (!splits.hasNext()) {
            scope.check();
            if (!parts.hasNext()) {
                return null;
            }
            Part part = parts.next();
            Map<Integer, FlatVector> constants = constants(part);
            if (!mayMatch(constants)) {
                continue;
            }
            if (scope.optimised() && constants.size() == columns.size()) {
                return filtered(lane -> repeat(constants, part.rowCount()));
            }
            splits = part.splits().iterator();
            mayHaveRows = zoneMapTest(constants);
        }
        Split split = splits.next();
        buffers.reserveFor(split);
        Predicate<Split> test = mayHaveRows;
        return filtered(lane -> test.test(split) ? read(split.open()) : () -> null);
    }

    /** Tests the conditions that mix a part's constants with other columns, which no hint can express, on a split's bounds. */
    private Predicate<Split> zoneMapTest(Map<Integer, FlatVector> constants) {
        List<Expression> mixed = implied.stream()
                .filter(condition -> {
                    BitSet read = condition.columns();
                    return read.stream().anyMatch(constants::containsKey)
                            && !read.stream().allMatch(constants::containsKey);
                })
                .toList();
        return split -> mixed.stream().allMatch(new IntervalAnalysis(column -> {
            FlatVector constant = constants.get(column);
            return constant == null
                    ? split.bounds(columns.get(column))
                    : Optional.ofNullable(Values.get(types.get(column), constant, 0))
                            .map(value -> new Bounds(value, value));
        })::mayHold);
    }

    private Map<Integer, FlatVector> constants(Part part) {
        Map<Integer, FlatVector> constants = new HashMap<>();
        for (int i = 0; i < columns.size() && scope.optimised(); i++) {
            int index = i;
            part.constant(columns.get(i)).ifPresent(value -> constants.put(index, value));
        }
        return constants;
    }

    /** Tests the conditions on constant columns, and leaves the others in {@link #undecided}. */
    private boolean mayMatch(Map<Integer, FlatVector> constants) {
        undecided = new BitSet();
        for (int i = 0; i < conditions.size(); i++) {
            Expression condition = conditions.get(i);
            if (!conditionColumns.get(i).stream().allMatch(constants::containsKey) || !condition.isDeterministic()) {
                undecided.set(i);
                continue;
            }
            try {
                Selector test = partTests.computeIfAbsent(i, index -> Evaluators.selector(condition));
                if (test.select(new Repeated(constants, 1), new int[1]) == 0) {
                    return false;
                }
            } catch (QueryException e) {
                // Perhaps no row gets as far as this condition. If one does, it will fail.
                undecided.set(i);
            }
        }
        return true;
    }

    private Morsel filtered(Morsel rows) {
        BitSet tests = undecided;
        if (tests.isEmpty()) {
            return rows;
        }
        return lane -> filters.get(lane).computeIfAbsent(tests, this::newFilter).over(rows.open(lane), scope);
    }

    private Stage newFilter(BitSet tests) {
        return new FilterOperator(
                Logic.and(tests.stream().mapToObj(conditions::get).toList()));
    }

    private Batches read(BatchEnumerator enumerator) {
        return new Batches() {
            private boolean ended;

            @Override
            public @Nullable Batch next() {
                ended = ended || !enumerator.moveNext();
                if (ended) {
                    return null;
                }
                return scope.optimised()
                        ? enumerator
                        : Batch.of(
                                enumerator.size(),
                                Columns.all(enumerator, columns.size()).stream()
                                        .map(Vector::flat)
                                        .toList());
            }

            @Override
            public void close() {
                enumerator.close();
            }
        };
    }

    private static Batches repeat(Map<Integer, FlatVector> constants, long rows) {
        return new Batches() {
            private long remaining = rows;

            @Override
            public @Nullable Batch next() {
                int size = (int) Math.min(remaining, Batch.MAX_ROWS);
                remaining -= size;
                return size == 0 ? null : new Repeated(constants, size);
            }
        };
    }

    private record Repeated(Map<Integer, FlatVector> constants, int size) implements Batch {
        @Override
        public Vector column(int index) {
            return DictionaryVector.constant(requireNonNull(constants.get(index)), size);
        }
    }
}
