package org.legacyfmt.exec.join;

import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.KeyLookup;

/** Finds the keys of the probe side in a table, on one thread. */
final class ProbeKeys {
    private final JoinShape shape;
    private final JoinTable table;
    private final KeyLookup lookup;

    ProbeKeys(JoinShape shape, JoinTable table) {
        this.shape = shape;
        this.table = table;
        this.lookup = table.newLookup();
    }

    /** Each row's key id, or -1 if it matches no key. */
    int[] find(Batch batch) {
        int size = batch.size();
        Batch keys = Columns.view(batch, shape.probe().keys());
        int[] ids = InliningBarrier.call(() -> lookup.ids(keys, size));
        for (int key = 0; key < shape.keys().size(); key++) {
            Vector column = keys.column(key);
            if (table.hasNullKey(key)
                    && column.mayHaveNulls()
                    && !shape.keys().get(key).nullsMatch()) {
                dropNulls(column, size, ids);
            }
        }
        return ids;
    }

    private static void dropNulls(Vector column, int size, int[] ids) {
        for (int row = 0; row < size; row++) {
            ids[row] = column.isNull(row) ? -1 : ids[row];
        }
    }
}
