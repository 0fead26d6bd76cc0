package org.legacyfmt.exec.sort;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.SortKey;

/**
 * Merges sorted runs in parallel. Every so many of their fences become splitters, and each morsel merges what all the
 * runs have between two of those.
 */
final class RangeMerge {
    private static final int MIN_BATCHES_PER_MORSEL = 32;

    /** A morsel reads a batch too many from each run, which this keeps to a small part of its work. */
    private static final int BATCHES_PER_RUN = 4;

    private final List<SortedRun> runs;
    private final List<DataType> types;
    private final List<SortKey> keys;
    private final List<Integer> keyColumns;
    private final RowOrder order;
    private final Cancellation cancellation;
    private final FlatVector[] splitters;

    /** Every run must have fences. */
    RangeMerge(List<SortedRun> runs, List<DataType> types, List<SortKey> keys, Cancellation cancellation) {
        this.runs = runs;
        this.types = types;
        this.keys = keys;
        this.cancellation = cancellation;
        this.keyColumns = keys.stream().map(SortKey::column).toList();
        List<SortKey> ofFences = IntStream.range(0, keys.size())
                .mapToObj(key -> new SortKey(
                        key, keys.get(key).descending(), keys.get(key).nullsFirst()))
                .toList();
        this.order = new RowOrder(ofFences);
        RowStore fences = new RowStore(Columns.pick(types, keyColumns));
        runs.forEach(run -> fences.append(requireNonNull(run.fences()), 0, run.batches()));
        int[] sorted = new RowSorter(ofFences, cancellation).sortAll(fences.columns(), fences.size(), fences.size());
        int step = Math.max(MIN_BATCHES_PER_MORSEL, BATCHES_PER_RUN * runs.size());
        int[] picked = IntStream.iterate(step, place -> place < sorted.length, place -> place + step)
                .map(place -> sorted[place])
                .toArray();
        this.splitters = Arrays.stream(fences.columns())
                .map(column -> column.take(picked, picked.length))
                .toArray(FlatVector[]::new);
    }

    Source source() {
        return Source.of(IntStream.rangeClosed(0, splitters[0].size())
                .<Morsel>mapToObj(range -> lane -> merge(range))
                .toList());
    }

    private Batches merge(int range) {
        return Merge.of(runs.stream().map(run -> slice(run, range)).toList(), types, keys, cancellation);
    }

    /** The rows of a run from the splitter before the range up to the one after it. */
    private Batches slice(SortedRun run, int range) {
        FlatVector[] fences = requireNonNull(run.fences());
        int to = countBefore(fences, run.batches(), range);
        int from = Math.max(0, countBefore(fences, run.batches(), range - 1) - 1);
        Batches batches = run.reader().read(from, to);
        Gatherers flatteners = new Gatherers(keys.size());
        SelectedBatch selected = new SelectedBatch();
        Buffers buffers = new Buffers();
        AtomicInteger number = new AtomicInteger(from);
        Stage trim = batch -> {
            int current = number.getAndIncrement();
            if (current != from && current != to - 1) {
                return batch;
            }
            FlatVector[] columns = flatteners.flatten(Columns.view(batch, keyColumns));
            int first = countBefore(columns, batch.size(), range - 1);
            int count = countBefore(columns, batch.size(), range) - first;
            return count == 0 ? null : selected.of(batch, Columns.sequence(buffers.ints(count), first, count), count);
        };
        return trim.over(batches, cancellation);
    }

    /** How many sorted rows precede a splitter. None precedes the one before the first, and all the one after the last. */
    private int countBefore(FlatVector[] rows, int size, int splitter) {
        if (splitter < 0 || splitter == splitters[0].size()) {
            return splitter < 0 ? 0 : size;
        }
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (order.compare(rows, middle, splitters, splitter) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
