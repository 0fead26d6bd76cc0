package org.legacyfmt.exec.partition;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.PackedRows;
import org.legacyfmt.exec.store.SpillFile;
import org.legacyfmt.exec.store.SpilledRun;
import org.legacyfmt.exec.store.StoredRows;

/** Keeps batches in memory while there is room, and on disk after that, until its scope closes. Thread-safe. */
final class RowPageStore {
    private static final int MAX_CONSTANT_BYTES = 100;

    private final List<DataType> types;
    private final long maxBytes;
    private final Reservation memory;
    private final SpillFile file;
    /** A run for each set of columns that go to disk. */
    private final Map<List<Integer>, Spill> runs = new ConcurrentHashMap<>();

    private long bytesInMemory;
    private boolean spills;

    private record Spill(List<Integer> columns, SpilledRun run) {}

    RowPageStore(Scope scope, List<DataType> types, long maxBytes) {
        this.types = types;
        this.maxBytes = maxBytes;
        this.memory = scope.newAccount().newReservation();
        this.file = new SpillFile(scope);
    }

    /**
     * Copies the rows of a batch.
     *
     * @param dictionaryBytes what the dictionaries take that no earlier page has been charged for
     */
    RowPage add(int size, List<Vector> columns, long dictionaryBytes) {
        long bytesPerRow =
                columns.stream().mapToLong(CodedColumnBuffer::flatBytes).sum() / size;
        PackedRows packed = spills() ? null : new PackedRows(columns, size);
        return new RowPage(
                packed != null && tryHold(packed.bytes() + dictionaryBytes) ? () -> packed : spill(size, columns),
                0,
                size,
                bytesPerRow);
    }

    synchronized boolean spills() {
        return spills;
    }

    /** Constants stay in memory, where they take next to nothing. */
    private Supplier<StoredRows> spill(int size, List<Vector> columns) {
        List<Integer> varying = Columns.range(0, columns.size()).stream()
                .filter(column -> !isConstant(columns.get(column)))
                .toList();
        Spill spill = runs.computeIfAbsent(varying, key -> new Spill(key, file.newRun(Columns.pick(types, key))));
        int number = spill.run().add(Batch.of(size, Columns.pick(columns, varying)));
        List<Vector> constants = columns.stream()
                .filter(RowPageStore::isConstant)
                .map(Vector::copy)
                .toList();
        return () -> {
            Batch stored = requireNonNull(spill.run().read(number, number + 1).next());
            List<Vector> all = new ArrayList<>(constants);
            for (int i = 0; i < spill.columns().size(); i++) {
                all.add(spill.columns().get(i), stored.column(i));
            }
            return StoredRows.of(all);
        };
    }

    private static boolean isConstant(Vector column) {
        return column instanceof DictionaryVector coded
                && coded.isConstant()
                && coded.dictionary().retainedBytes() <= MAX_CONSTANT_BYTES;
    }

    private synchronized boolean tryHold(long bytes) {
        spills = spills || bytesInMemory + bytes > maxBytes || !memory.tryHold(bytesInMemory + bytes);
        bytesInMemory += spills ? 0 : bytes;
        return !spills;
    }
}
