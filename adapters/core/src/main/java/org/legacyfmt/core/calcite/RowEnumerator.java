package org.legacyfmt.core.calcite;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.Batch;

/** Goes through a scan row by row. It closes itself at the end or at a failure, as Calcite does not always do so. */
final class RowEnumerator implements Enumerator<@Nullable Object[]> {
    /** Makes one row of a batch into Calcite's values. */
    interface RowReader {
        @Nullable
        Object[] read(Batch batch, int row);
    }

    private final Iterator<Split> splits;
    private final RowReader reader;
    private final Runnable release;
    private @Nullable BatchEnumerator batches;
    private int rowsInBatch;
    private int row;
    private @Nullable Object[] current = {};
    private boolean closed;

    RowEnumerator(Scan scan, RowReader reader, Runnable release) {
        this.splits = Iterators.concat(Iterators.transform(
                scan.parts().iterator(), part -> part.splits().iterator()));
        this.reader = reader;
        this.release = release;
    }

    @Override
    public boolean moveNext() {
        boolean moved = false;
        try {
            moved = !closed && advance();
            return moved;
        } finally {
            if (!moved) {
                close();
            }
        }
    }

    @Override
    public @Nullable Object[] current() {
        return current;
    }

    @Override
    public void reset() {
        throw new UnsupportedOperationException("Scan the table again instead");
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                closeSplit();
            } finally {
                release.run();
            }
        }
    }

    private boolean advance() {
        while (batches == null || row == rowsInBatch) {
            if (batches != null && batches.moveNext()) {
                rowsInBatch = batches.size();
                row = 0;
                continue;
            }
            closeSplit();
            if (!splits.hasNext()) {
                return false;
            }
            batches = splits.next().open();
        }
        current = reader.read(batches, row++);
        return true;
    }

    private void closeSplit() {
        BatchEnumerator open = batches;
        batches = null;
        if (open != null) {
            open.close();
        }
    }
}
