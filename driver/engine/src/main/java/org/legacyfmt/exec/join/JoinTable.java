package org.legacyfmt.exec.join;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.legacyfmt.core.Cancellation;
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

    /** A {@link KeyTable} takes the first so many rows, and the rest too if those have no more than {@link #FEW_KEYS}. */
    private static final int TRIAL_ROWS = 1 << 16;

    private static final int FEW_KEYS = 1 << 13;

    private final FlatVector[] columns;
    private final int size;
    private final int rowsPerBatch;
    private final Supplier<KeyLookup> lookups;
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
        KeyTable table =
                new KeyTable(Columns.pick(shape.build().types(), shape.build().keys()), scope);
        boolean hasFewKeys = numberFewKeys(table, keys, ids, scope);
        if (hasFewKeys) {
            lookups = table::newLookup;
            keyCount = table.size();
        } else {
            RowIndex index = new RowIndex(keys, ids, scope);
            lookups = index::newLookup;
            keyCount = index.keyCount();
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

    /** Few keys are best numbered by a table that remembers dictionary entries. Says whether they were few. */
    private static boolean numberFewKeys(KeyTable table, FlatVector[] keys, int[] ids, Cancellation cancellation) {
        Batches batches = PickedBatch.read(keys, 0, ids.length, Batch.MAX_ROWS);
        int done = 0;
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            if (ids.length > TRIAL_ROWS && table.size() > (done <= TRIAL_ROWS ? FEW_KEYS : TRIAL_ROWS)) {
                return false;
            }
            cancellation.check();
            System.arraycopy(table.add(batch, batch.size()), 0, ids, done, batch.size());
            done += batch.size();
        }
        return true;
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
