package org.legacyfmt.exec.partition;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.RowSorter;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.SortKey;

/** Sorts one lane's rows into runs that fit the processor's cache, and stores each as pages. */
final class RunWriter implements Sink {
    private static final int MAX_ROWS = (1 << 17) - Batch.MAX_ROWS;
    private static final long MAX_BYTES = 8 << 20;

    private final Scope scope;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final boolean keepsOrder;
    private final RowPageStore store;
    private final Reservation memory;
    private final BiConsumer<PartitionRun, List<Vector>> target;
    private final Gatherers gatherers;
    private final Buffers buffers = new Buffers();
    private final SplittableRandom random = new SplittableRandom(0);
    private SortBuffer buffer;
    private long position;

    /** The target takes each run, and may look at its columns during the call. */
    RunWriter(
            Scope scope,
            List<DataType> types,
            List<SortKey> keys,
            boolean keepsOrder,
            RowPageStore store,
            Reservation memory,
            BiConsumer<PartitionRun, List<Vector>> target) {
        this.scope = scope;
        this.types = types;
        this.keys = keys;
        this.keepsOrder = keepsOrder;
        this.store = store;
        this.memory = memory;
        this.target = target;
        this.gatherers = new Gatherers(types.size());
        this.buffer = new SortBuffer(types, 0, scope);
    }

    /** A run that keeps the order ends with its morsel, so that no other run has rows from between two of its own. */
    @Override
    public void add(Batch batch) {
        long first = keepsOrder ? Pipeline.firstPosition(batch, types.size()) : 0;
        if (!Pipeline.areOfOneMorsel(position, first)) {
            InliningBarrier.run(this::seal);
        }
        position = buffer.size() == 0 ? first : position;
        buffer.append(batch);
        if (!memory.tryHold(2 * buffer.bytes() + (long) buffer.size() * RowSorter.BYTES_PER_ROW)) {
            finish();
        } else if (keys.isEmpty() ? buffer.size() >= Batch.MAX_ROWS : isFull()) {
            InliningBarrier.run(this::seal);
        }
    }

    @Override
    public void finish() {
        seal();
        buffer = new SortBuffer(types, 0, scope);
        memory.release();
    }

    private boolean isFull() {
        return buffer.size() >= MAX_ROWS
                || buffer.bytes() >= Math.min(MAX_BYTES, scope.memoryLimit() / (16L * scope.threads()));
    }

    private void seal() {
        int size = buffer.size();
        if (size == 0) {
            return;
        }
        SortBuffer.Sorted sorted = InliningBarrier.call(() -> buffer.sort(keys));
        long dictionaryBytes = sorted.columns().stream()
                .mapToLong(column -> column instanceof DictionaryVector coded
                        ? coded.dictionary().retainedBytes()
                        : 0)
                .sum();
        int step = RowStore.rowsPerBatch(size, buffer.bytes());
        int[] fenceRows = new int[2 * IntMath.divide(size, step, RoundingMode.CEILING)];
        List<RowPage> pages = new ArrayList<>();
        for (int from = 0; from < size; from += step) {
            int count = Math.min(step, size - from);
            int[] rows = buffers.ints(count);
            System.arraycopy(sorted.order(), from, rows, 0, count);
            fenceRows[2 * pages.size()] = rows[0];
            fenceRows[2 * pages.size() + 1] = rows[random.nextInt(count)];
            pages.add(InliningBarrier.call(() -> write(sorted, rows, count, pages.isEmpty() ? dictionaryBytes : 0)));
        }
        FlatVector[] fences = keys.stream()
                .map(key -> sorted.columns()
                        .get(key.column())
                        .take(fenceRows, fenceRows.length)
                        .flat())
                .toArray(FlatVector[]::new);
        InliningBarrier.run(() -> target.accept(new PartitionRun(position, pages, keys, fences), sorted.columns()));
        buffer.clear();
    }

    /** The leading keys that are the same throughout a page become constants, which take no time or room later. */
    private RowPage write(SortBuffer.Sorted sorted, int[] rows, int count, long dictionaryBytes) {
        List<Vector> sources = new ArrayList<>(sorted.columns());
        for (SortKey key : keys) {
            FlatVector values = sorted.keys()[key.column()];
            if (values != null && RowOrder.compare(key, values, rows[0], values, rows[count - 1]) != 0) {
                break;
            }
            // Floats may differ where their keys are equal, as the two zeros do.
            if (values instanceof LongVector || values instanceof BytesVector) {
                sources.set(
                        key.column(),
                        DictionaryVector.constant(
                                sorted.columns().get(key.column()).take(rows, 1).flat(), count));
            }
        }
        return store.add(count, gatherers.gather(sources, rows, count), dictionaryBytes);
    }
}
