package org.legacyfmt.exec.flow;

import com.google.common.base.Throwables;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.plan.Plan;

/** Reads a source once, on as many threads as it can keep busy, and then closes all that the source opened. */
public final class Pipeline {
    /** A position is a morsel's number in the high bits, and a row's number within it in these. */
    private static final int ROW_BITS = 38;

    public interface Stretch {
        void run(int from, int to);
    }

    private final Scope outer;
    private final Scope scope;
    private final int width;
    private final MorselQueue morsels;

    /** The source is started, in a scope of its own, when its first row is needed. */
    public Pipeline(Scope parent, int width, Function<Scope, Source> start) {
        this.outer = parent.pipeline();
        this.scope = outer.child();
        this.width = width;
        this.morsels = new MorselQueue(() -> start.apply(scope));
    }

    public static Pipeline of(Scope parent, Plan plan, boolean ordered) {
        return new Pipeline(parent, plan.types().size(), scope -> scope.start(plan, ordered));
    }

    /** Whether two of the positions that {@link #drain} gives are of one morsel's rows. */
    public static boolean areOfOneMorsel(long position, long other) {
        return position >>> ROW_BITS == other >>> ROW_BITS;
    }

    /** The position of the first row of a batch that {@link #drain} gives, which has so many other columns. */
    public static long firstPosition(Batch batch, int width) {
        return ((LongVector) batch.column(width, new int[1], 1).flat()).values()[0];
    }

    /** The rows in order, for a reader that will want them all. */
    public Batches readAll() {
        return new OrderedReader(morsels, width, outer, true, 0);
    }

    /** The rows in order, for a reader that may stop early. Reading ahead starts slowly. */
    public Batches readAsNeeded() {
        return readSkipping(0);
    }

    /** The same, for a reader that will not look at the first so many rows. Reading ahead would decode them, so it starts after them. */
    public Batches readSkipping(long rows) {
        return new OrderedReader(morsels, width, outer, false, rows);
    }

    /**
     * Gives every row to the sink of some lane. Each batch has one more column: the rows' positions, which follow the
     * order of the source and ascend within each lane.
     */
    public void drain(IntFunction<? extends Sink> sinks) {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Map<Integer, Sink> unfinished = new ConcurrentHashMap<>();
        try (outer) {
            new Workers(scope, (workers, lane) -> {
                        try {
                            drain(workers, lane, sinks, unfinished);
                        } catch (RuntimeException | Error e) {
                            failure.compareAndSet(null, e);
                            scope.stop();
                        }
                    })
                    .runHere();
            Throwable first = failure.get();
            if (first != null) {
                Throwables.throwIfUnchecked(first);
            }
            unfinished.values().forEach(Sink::finish);
        }
    }

    /** Runs the tasks numbered from 0 side by side, and waits for them all. */
    public static void forEach(Scope scope, int tasks, IntConsumer task) {
        List<Morsel> morsels = IntStream.range(0, tasks)
                .<Morsel>mapToObj(number -> lane -> {
                    task.accept(number);
                    return () -> null;
                })
                .toList();
        new Pipeline(scope, 0, unused -> Source.of(morsels)).drain(lane -> batch -> {});
    }

    /** Works on the numbers from 0 up to {@code count} side by side, a stretch at a time. */
    public static void forStretches(Scope scope, int count, int length, Stretch task) {
        if (count <= length) {
            task.run(0, count);
        } else {
            forEach(
                    scope,
                    IntMath.divide(count, length, RoundingMode.CEILING),
                    number -> task.run(number * length, (int) Math.min(count, (number + 1L) * length)));
        }
    }

    private static void add(Sink sink, Batch batch) {
        InliningBarrier.run(() -> sink.add(batch));
    }

    /** A lane that gives up its thread leaves its sink unfinished, as it may get another. */
    private void drain(Workers workers, int lane, IntFunction<? extends Sink> sinks, Map<Integer, Sink> unfinished) {
        NumberedBatch numbered = new NumberedBatch(width);
        while (workers.needs(lane)) {
            MorselQueue.Claim claim = morsels.claim();
            if (claim == null) {
                Sink sink = unfinished.remove(lane);
                if (sink != null) {
                    sink.finish();
                }
                return;
            }
            workers.addIfNeeded(morsels);
            Sink sink = unfinished.get(lane);
            if (sink == null) {
                sink = sinks.apply(lane);
                unfinished.put(lane, sink);
            }
            numbered.continueAt(claim.number() << ROW_BITS);
            try (Batches batches = claim.morsel().open(lane)) {
                for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                    scope.check();
                    add(sink, numbered.of(batch));
                }
            }
            scope.check();
        }
    }
}
