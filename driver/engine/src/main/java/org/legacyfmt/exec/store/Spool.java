package org.legacyfmt.exec.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.BatchCopier;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.memory.Reservation;

/**
 * Computes rows once and lets any number of readers have them, each at its own pace. Rows are computed only when the
 * foremost reader needs them, and kept in memory while there is room and on disk after that. Thread-safe.
 */
public final class Spool {
    /** Morsels start at one batch and double, so that a reader that wants few rows does not wait for many. */
    private static final int MAX_BATCHES_PER_MORSEL = 32;

    private final List<DataType> types;
    private final Batches input;
    private final BatchCopier copier;
    private final Reservation memory;
    private final SpillFile file;
    private final List<Morsel> morsels = new ArrayList<>();
    private int batchesPerMorsel = 1;
    private long bytes;
    private boolean spills;
    private boolean ended;

    /** The rows are held until the scope closes. */
    public Spool(Scope scope, List<DataType> types, Function<Scope, Source> start) {
        this.types = types;
        this.copier = new BatchCopier(types.size());
        this.memory = scope.newAccount().newReservation();
        this.file = new SpillFile(scope);
        this.input = new Pipeline(scope, types.size(), start).readAsNeeded();
    }

    public Source read() {
        AtomicInteger next = new AtomicInteger();
        return () -> morsel(next.getAndIncrement());
    }

    private synchronized @Nullable Morsel morsel(int number) {
        if (number == morsels.size() && !ended) {
            try {
                compute();
            } catch (RuntimeException | Error e) {
                // Every reader that gets this far must fail, and none may take the rows so far for all.
                ended = true;
                morsels.add(lane -> {
                    throw e;
                });
            }
        }
        return number < morsels.size() ? morsels.get(number) : null;
    }

    private void compute() {
        List<Batch> kept = new ArrayList<>();
        SpilledRun spilled = file.newRun(types);
        for (int i = 0; i < batchesPerMorsel && !ended; i++) {
            Batch batch = input.next();
            if (batch == null) {
                ended = true;
            } else if (spills) {
                spilled.add(batch);
            } else {
                BatchCopier.Copy copy = copier.copy(batch);
                kept.add(copy.batch());
                bytes += copy.bytes();
                spills = !memory.tryHold(bytes);
            }
        }
        batchesPerMorsel = Math.min(2 * batchesPerMorsel, MAX_BATCHES_PER_MORSEL);
        morsels.add(lane -> {
            Iterator<Batch> inMemory = kept.iterator();
            Batches onDisk = spilled.read();
            return () -> inMemory.hasNext() ? inMemory.next() : onDisk.next();
        });
    }
}
