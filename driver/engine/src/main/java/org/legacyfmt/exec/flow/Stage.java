package org.legacyfmt.exec.flow;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.Batch;

/** Turns each batch into any number of others, on one thread. */
public interface Stage {
    /** Starts on a batch and returns its first result, or null if it has none. */
    @Nullable
    Batch first(Batch input);

    /** The next result of the same batch, or null if there is no other. */
    default @Nullable Batch more() {
        return null;
    }

    default Batches over(Batches input, Cancellation cancellation) {
        return new Batches() {
            private boolean started;

            @Override
            public @Nullable Batch next() {
                Batch result = started ? more() : null;
                while (result == null) {
                    started = false;
                    cancellation.check();
                    Batch batch = input.next();
                    if (batch == null) {
                        return null;
                    }
                    result = InliningBarrier.<@Nullable Batch>call(() -> first(batch));
                }
                started = true;
                return result;
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
