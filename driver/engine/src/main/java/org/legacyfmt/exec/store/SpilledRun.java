package org.legacyfmt.exec.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;

/** Batches in a spill file. Any thread may add to it; after that it can be read any number of times. */
public final class SpilledRun {
    private final SpillFile file;
    private final List<DataType> types;
    private final List<SpillFile.Block> blocks = new ArrayList<>();
    private long rows;

    SpilledRun(SpillFile file, List<DataType> types) {
        this.file = file;
        this.types = types;
    }

    /** Returns the batch's number. */
    public int add(Batch batch) {
        SpillFile.Block block = file.write(BatchEncoder.encode(batch, types));
        synchronized (this) {
            blocks.add(block);
            rows += batch.size();
            return blocks.size() - 1;
        }
    }

    public synchronized long rows() {
        return rows;
    }

    /** Its batches are flat, and stay valid for as long as they are kept. */
    public synchronized Batches read() {
        return read(0, blocks.size());
    }

    /** The batches numbered from {@code from} up to {@code to}, in the order in which they were added. */
    public synchronized Batches read(int from, int to) {
        Iterator<SpillFile.Block> remaining =
                List.copyOf(blocks.subList(from, to)).iterator();
        return () -> remaining.hasNext() ? BatchDecoder.decode(file.read(remaining.next()), types) : null;
    }
}
