package org.legacyfmt.exec.join;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectedBatch;

/** The build side of a join in memory, with its rows listed by key. Once indexed, any number of threads may use it. */
final class JoinTable {
    /** A row's place in the lists, a list's start, a flag, and first its key and later its share of a {@link BloomFilter}. */
    private static final int INDEX_BYTES_PER_ROW = 17;

    private final JoinShape shape;
    private final RowStore store;
    private final KeyTable keys;
    private final Cancellation cancellation;
    private final Buffers buffers = new Buffers();
    private final SelectedBatch unseen = new SelectedBatch();
    private int[] keyOfRow = {};
    private int[] starts = {};
    private int[] rowsByKey = {};
    private FlatVector[] columns = {};
    private boolean[] matched = {};

    /** The types are those of the build side, perhaps with positions. */
    JoinTable(JoinShape shape, List<DataType> types, Cancellation cancellation) {
        this.shape = shape;
        this.store = new RowStore(types);
        this.keys = new KeyTable(Columns.pick(types, shape.build().keys()), cancellation);
        this.cancellation = cancellation;
    }

    /** Adds batches for as long as the reservation allows, and at least one. Says whether they have ended. */
    boolean fill(Batches rows, Reservation memory, int extraBytesPerRow) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            add(batch);
            if (!memory.tryHold(
                    store.bytes() + keys.bytes() + (long) size() * (INDEX_BYTES_PER_ROW + extraBytesPerRow))) {
                return false;
            }
        }
        return true;
    }

    /** Lists the rows of each key, in input order. */
    void index() {
        columns = store.columns();
        matched = new boolean[shape.build().alone() == JoinSide.Alone.NONE ? 0 : size()];
        if (!isUnique()) {
            listRows();
        }
        keyOfRow = new int[0];
    }

    int size() {
        return store.size();
    }

    /** Whether every key has one row, whose number is then the key's id. */
    boolean isUnique() {
        return keys.size() == size();
    }

    /** Where each key's rows start in {@link #rowsByKey()}, and where the last one's end. Empty if they are unique. */
    int[] starts() {
        return starts;
    }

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

    FlatVector keyColumn(int key) {
        return columns[shape.build().keys().get(key)];
    }

    RowStore store() {
        return store;
    }

    KeyTable keys() {
        return keys;
    }

    private void add(Batch batch) {
        int count = batch.size();
        int[] ids = keys.add(Columns.view(batch, shape.build().keys()), count);
        if (shape.needsOnlyKeys()) {
            int[] rows = buffers.ints(count);
            int fresh = KeyTable.firstAppearances(ids, count, size(), rows);
            if (fresh > 0) {
                store.append(unseen.of(batch, rows, fresh));
            }
            return;
        }
        if (count > keyOfRow.length - size()) {
            keyOfRow = Arrays.copyOf(keyOfRow, ColumnStore.grown(keyOfRow.length, (long) size() + count));
        }
        System.arraycopy(ids, 0, keyOfRow, size(), count);
        store.append(batch);
    }

    private void listRows() {
        starts = new int[keys.size() + 1];
        rowsByKey = new int[size()];
        for (int row = 0; row < size(); row++) {
            starts[keyOfRow[row]]++;
            checkNowAndThen(row);
        }
        for (int key = 1; key < starts.length; key++) {
            starts[key] += starts[key - 1];
        }
        for (int row = size() - 1; row >= 0; row--) {
            rowsByKey[--starts[keyOfRow[row]]] = row;
            checkNowAndThen(row);
        }
    }

    private void checkNowAndThen(int row) {
        if ((row & 0xFFFF) == 0xFFFF) {
            cancellation.check();
        }
    }
}
