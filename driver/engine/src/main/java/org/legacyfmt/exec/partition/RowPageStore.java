package org.legacyfmt.exec.partition;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.SpillFile;
import org.legacyfmt.exec.store.SpilledRun;

/** Keeps batches in memory while there is room, and on disk after that, until its scope closes. Thread-safe. */
final class RowPageStore {
    private static final int BYTES_PER_VECTOR = 100;

    private final List<DataType> types;
    private final long maxBytes;
    private final Reservation memory;
    private final SpillFile file;
    private long bytesInMemory;
    private boolean spills;

    RowPageStore(Scope scope, List<DataType> types, long maxBytes) {
        this.types = types;
        this.maxBytes = maxBytes;
        this.memory = scope.newAccount().newReservation();
        this.file = new SpillFile(scope);
    }

    /**
     * Takes over vectors that nobody will reuse.
     *
     * @param dictionaryBytes what the dictionaries take that no earlier page has been charged for
     */
    RowPage add(int size, List<Vector> columns, long dictionaryBytes) {
        Batch batch = Batch.of(size, columns);
        long held = dictionaryBytes + BYTES_PER_VECTOR;
        long flat = 0;
        for (Vector column : columns) {
            boolean sharesCodes = column instanceof DictionaryVector coded && coded.isConstant();
            held += BYTES_PER_VECTOR + (sharesCodes ? 0 : column.retainedBytes());
            flat += CodedColumnBuffer.flatBytes(column, 0, size);
        }
        if (tryHold(held)) {
            return new RowPage(() -> batch, 0, size, flat / size);
        }
        SpilledRun spilled = file.newRun(types);
        spilled.add(batch);
        return new RowPage(() -> requireNonNull(spilled.read().next()), 0, size, flat / size);
    }

    synchronized boolean spills() {
        return spills;
    }

    private synchronized boolean tryHold(long bytes) {
        spills = spills || bytesInMemory + bytes > maxBytes || !memory.tryHold(bytesInMemory + bytes);
        bytesInMemory += spills ? 0 : bytes;
        return !spills;
    }
}
