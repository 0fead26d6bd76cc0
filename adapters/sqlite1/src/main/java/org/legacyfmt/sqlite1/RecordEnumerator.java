package org.legacyfmt.sqlite1;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.sqlite1.storage.Records;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** Goes through regions of a file that holds something other than rows: an index, or another program's records. */
final class RecordEnumerator extends BatchEnumerator {
    private final Iterator<Batch> batches;
    private final List<Integer> columns;
    private Batch batch = Batch.of(0, List.of());

    /** {@code batcher} makes batches of all columns, of which {@code columns} are shown. */
    RecordEnumerator(
            StoredFile file, List<Integer> regions, Function<Records, Iterator<Batch>> batcher, List<Integer> columns) {
        this.batches =
                Iterators.concat(Iterators.transform(regions.iterator(), region -> batcher.apply(file.read(region))));
        this.columns = columns;
    }

    @Override
    public boolean moveNext() {
        if (!batches.hasNext()) {
            return false;
        }
        batch = batches.next();
        return true;
    }

    @Override
    public int size() {
        return batch.size();
    }

    @Override
    public Vector column(int index) {
        return batch.column(columns.get(index));
    }

    @Override
    public void close() {}
}
