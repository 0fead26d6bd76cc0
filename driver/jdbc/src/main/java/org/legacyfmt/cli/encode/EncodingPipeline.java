package org.legacyfmt.cli.encode;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Heap;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.session.Rows;

/**
 * Encodes chunks on a pool of threads while the caller reads the next ones, and runs their steps in order on the caller's
 * thread. Steps of several files may be queued at once, so small files keep all threads busy too.
 */
public final class EncodingPipeline implements AutoCloseable {
    private static final long MAX_QUEUED_BYTES = Heap.SIZE / 5;
    private static final long LARGE_CHUNK_BYTES = 24 << 20;
    private static final int STEPS_PER_THREAD = 4;

    private record Queued(Future<Encoder.Step> step, long bytes) {}

    private final @Nullable ExecutorService pool;
    private final int threads;
    private final Deque<Queued> queue = new ArrayDeque<>();
    private long queuedBytes;

    /** With one thread, the caller does all the work, and does it at once. */
    public EncodingPipeline(int threads) {
        this.threads = threads;
        pool = threads == 1
                ? null
                : Executors.newFixedThreadPool(
                        threads,
                        new ThreadFactoryBuilder()
                                .setNameFormat("legacyfmt-encoder-%d")
                                .setDaemon(true)
                                .build());
    }

    /** Reads all the rows and queues their chunks. Returns the number of rows, and reports it along the way. */
    public long write(Rows rows, Encoder encoder, ValueChanges changes, LongConsumer progress) throws IOException {
        long count = 0;
        BatchChunk chunk = new BatchChunk(rows.columns().size());
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            chunk.add(batch);
            count += batch.size();
            progress.accept(count);
            if (chunk.bytes() >= encoder.chunkBytes()) {
                submit(chunk, encoder, changes);
                chunk = new BatchChunk(rows.columns().size());
            }
        }
        if (!chunk.batches().isEmpty()) {
            submit(chunk, encoder, changes);
        }
        return count;
    }

    /** Queues a step behind all that is queued already. */
    public void then(Encoder.Step step) throws IOException {
        makeRoom(0);
        enqueue(Futures.immediateFuture(step), 0);
    }

    /** Runs all the steps that are queued. */
    public void drain() throws IOException {
        while (!queue.isEmpty()) {
            runFirst();
        }
    }

    /** Drops the steps that have not run. */
    @Override
    public void close() {
        queue.clear();
        if (pool != null) {
            pool.shutdownNow();
            Uninterruptibles.awaitTerminationUninterruptibly(pool);
        }
    }

    private void submit(BatchChunk chunk, Encoder encoder, ValueChanges changes) throws IOException {
        makeRoom(chunk.bytes());
        enqueue(
                pool == null
                        ? Futures.immediateFuture(encoder.encode(chunk.batches(), changes))
                        : pool.submit(() -> encoder.encode(chunk.batches(), changes)),
                chunk.bytes());
    }

    /** Large chunks wait for no more than a thread each, since the collector copies all that is queued. */
    private void makeRoom(long bytes) throws IOException {
        long maxQueuedBytes = Math.min(MAX_QUEUED_BYTES, (threads + 1) * Math.max(bytes, LARGE_CHUNK_BYTES));
        while (!queue.isEmpty()
                && (queue.size() >= threads * STEPS_PER_THREAD || queuedBytes + bytes > maxQueuedBytes)) {
            runFirst();
        }
    }

    private void enqueue(Future<Encoder.Step> step, long bytes) throws IOException {
        queue.add(new Queued(step, bytes));
        queuedBytes += bytes;
        while (!queue.isEmpty() && queue.element().step().isDone()) {
            runFirst();
        }
    }

    private void runFirst() throws IOException {
        Queued first = queue.remove();
        queuedBytes -= first.bytes();
        try {
            requireNonNull(Uninterruptibles.getUninterruptibly(first.step())).run();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }
}
