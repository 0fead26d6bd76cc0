package org.legacyfmt.exec.partition;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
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
            held += BYTES_PER_VECTOR
                    + (isConstant(column) ? CodedColumnBuffer.flatBytes(column, 0, 1) : column.retainedBytes());
            flat += CodedColumnBuffer.flatBytes(column, 0, size);
        }
        if (tryHold(held)) {
            return new RowPage(() -> batch, 0, size, flat / size);
        }
        return new RowPage(spill(size, columns), 0, size, flat / size);
    }

    /** Constants stay in memory, where they take next to nothing. */
    private Supplier<Batch> spill(int size, List<Vector> columns) {
        List<Integer> varying = Columns.range(0, columns.size()).stream()
                .filter(column -> !isConstant(columns.get(column)))
                .toList();
        Map<Integer, Vector> constants = new HashMap<>();
        Columns.range(0, columns.size()).stream()
                .filter(column -> !varying.contains(column))
                .forEach(column -> constants.put(column, columns.get(column)));
        SpilledRun spilled = file.newRun(Columns.pick(types, varying));
        spilled.add(Batch.of(size, Columns.pick(columns, varying)));
        return () -> {
            Batch stored = requireNonNull(spilled.read().next());
            return Batch.of(
                    size,
                    Columns.range(0, types.size()).stream()
                            .map(column -> constants.containsKey(column)
                                    ? constants.get(column)
                                    : stored.column(varying.indexOf(column)))
                            .toList());
        };
    }

    private static boolean isConstant(Vector column) {
        return column instanceof DictionaryVector coded
                && coded.isConstant()
                && CodedColumnBuffer.flatBytes(column, 0, 1) <= BYTES_PER_VECTOR;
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
