package org.legacyfmt.exec.join;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.key.KeyLookup;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.key.RowIndex;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;

/** The build side of a join in memory, with its rows listed by key. Any number of threads may use it. */
final class JoinTable {
    /** A row's slots in the index, its key, its place in the lists, a list's start, and a flag. */
    static final int INDEX_BYTES_PER_ROW = 28;

    /** A {@link KeyTable} takes so many rows; and more, if each so many have no more than {@link #FEW_KEYS}, and all no more than this. */
    private static final int TRIAL_ROWS = 1 << 16;

    private static final int FEW_KEYS = 1 << 13;

    private final FlatVector[] columns;
    private final int size;
    private final int rowsPerBatch;
    private final Supplier<KeyLookup> lookups;
    private final IntFunction<FlatVector> keyValues;
    private final int keyCount;
    private final FlatVector[] keys;
    private final int[] starts;
    private final int[] rowsByKey;
    private final boolean[] matched;

    /**
     * @param columns those of the build side, perhaps followed by positions
     * @param needsLists whether to list the rows even if no two have the same key
     */
    JoinTable(JoinShape shape, FlatVector[] columns, int size, boolean needsLists, Scope scope) {
        this.columns = columns;
        this.size = size;
        this.rowsPerBatch = RowStore.rowsPerBatch(
                size,
                Arrays.stream(columns).mapToLong(FlatVector::retainedBytes).sum());
        this.matched = new boolean[shape.build().alone() == JoinSide.Alone.NONE ? 0 : size];
        this.keys = shape.build().keys().stream().map(key -> columns[key]).toArray(FlatVector[]::new);
        int[] ids = new int[size];
        List<DataType> types = Columns.pick(shape.build().types(), shape.build().keys());
        KeyTable table = new KeyTable(types, scope);
        boolean hasFewKeys = numberFewKeys(table, types, ids, scope);
        if (hasFewKeys) {
            lookups = table::newLookup;
            keyCount = table.size();
            keyValues = table::values;
        } else {
            RowIndex index = new RowIndex(keys, ids, scope);
            lookups = index::newLookup;
            keyCount = index.keyCount();
            keyValues = key -> keys[key];
        }
        // Where only the keys matter, a key's id need not be its row's number.
        boolean lists = needsLists || size == 0 || (keyCount != size && !shape.needsOnlyKeys());
        this.starts = new int[lists ? 1 + (hasFewKeys ? keyCount : size) : 0];
        this.rowsByKey = new int[lists ? size : 0];
        if (lists) {
            listRows(ids, scope);
        }
    }

    int size() {
        return size;
    }

    int keyCount() {
        return keyCount;
    }

    /** All the values of one of the keys, perhaps with repeats. */
    FlatVector valuesOf(int key) {
        return keyValues.apply(key);
    }

    /** If not, a probe row that is NULL in this one of the keys finds nothing anyway. */
    boolean hasNullKey(int key) {
        return keys[key].mayHaveNulls();
    }

    /** Whether a key's id can stand for its only row, so that there are no lists. */
    boolean isUnique() {
        return starts.length == 0;
    }

    /** Where each id's rows start in {@link #rowsByKey()}, and where the last one's end. */
    int[] starts() {
        return starts;
    }

    /** In input order within each list, unless a {@link RangeIndex} has sorted them. */
    int[] rowsByKey() {
        return rowsByKey;
    }

    /** Threads set these flags without a lock, which is safe as none clears one and all end before they are read. */
    boolean[] matched() {
        return matched;
    }

    FlatVector[] columns() {
        return columns;
    }

    int rowsPerBatch() {
        return rowsPerBatch;
    }

    KeyLookup newLookup() {
        return lookups.get();
    }

    /** An expression's value in every row; empty if it fails for one, which the join itself might never have reached. */
    Optional<FlatVector> evaluate(Expression expression, Cancellation cancellation) {
        if (expression instanceof ColumnRef column) {
            return Optional.of(columns[column.index()]);
        }
        Evaluator evaluator = Evaluators.of(expression);
        ColumnStore values = new ColumnStore(expression.type());
        Batches batches = PickedBatch.read(columns, 0, size, rowsPerBatch);
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            cancellation.check();
            try {
                values.append(evaluator.evaluate(batch).flat(), 0, batch.size());
            } catch (QueryException e) {
                return Optional.empty();
            }
        }
        return Optional.of(values.view());
    }

    /**
     * Few keys are best numbered by a table that remembers dictionary entries. Says whether they were few. Each stretch of a
     * large side has a table of its own at first, and their ids are then translated.
     */
    private boolean numberFewKeys(KeyTable table, List<DataType> types, int[] ids, Scope scope) {
        if (size <= TRIAL_ROWS) {
            return number(table, 0, size, TRIAL_ROWS, ids);
        }
        AtomicBoolean areFew = new AtomicBoolean(true);
        Pipeline.forStretches(scope, size, TRIAL_ROWS, (from, to) -> {
            KeyTable own = new KeyTable(types, scope);
            int[] translation = areFew.get() && number(own, from, to, FEW_KEYS, ids) ? addKeys(own, table) : null;
            if (translation == null) {
                areFew.set(false);
            } else {
                for (int row = from; row < to; row++) {
                    ids[row] = translation[ids[row]];
                }
            }
        });
        return areFew.get();
    }

    private boolean number(KeyTable table, int from, int to, int maxKeys, int[] ids) {
        Batches batches = PickedBatch.read(keys, from, to, Batch.MAX_ROWS);
        int done = from;
        for (Batch batch = batches.next(); batch != null && table.size() <= maxKeys; batch = batches.next()) {
            System.arraycopy(table.add(batch, batch.size()), 0, ids, done, batch.size());
            done += batch.size();
        }
        return done == to;
    }

    /** The ids in the shared table of another's keys; null once it has too many. */
    private synchronized int @Nullable [] addKeys(KeyTable own, KeyTable shared) {
        int count = own.size();
        List<FlatVector> values =
                IntStream.range(0, keys.length).mapToObj(own::values).toList();
        int[] added = shared.add(Batch.of(count, values), count);
        return shared.size() > TRIAL_ROWS ? null : Arrays.copyOf(added, count);
    }

    /** A counting sort, in which each thread reads all the ids but counts and places only a range of them. */
    private void listRows(int[] ids, Scope scope) {
        int tasks = Ints.constrainToRange(keyCount / TRIAL_ROWS, 1, Math.min(scope.threads(), 8));
        int idsPerTask = starts.length / tasks + 1;
        Pipeline.forEach(scope, tasks, task -> {
            for (int id : ids) {
                if (Integer.compareUnsigned(id - task * idsPerTask, idsPerTask) < 0) {
                    starts[id]++;
                }
            }
        });
        for (int id = 1; id < starts.length; id++) {
            starts[id] += starts[id - 1];
        }
        Pipeline.forEach(scope, tasks, task -> {
            for (int row = size - 1; row >= 0; row--) {
                if (Integer.compareUnsigned(ids[row] - task * idsPerTask, idsPerTask) < 0) {
                    rowsByKey[--starts[ids[row]]] = row;
                }
            }
        });
    }
}
