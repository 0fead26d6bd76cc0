package org.legacyfmt.exec.flow;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** Wraps a source, and runs an action once all its morsels have been read and closed. */
public final class Completion implements Source {
    private final Source source;
    private final Runnable whenComplete;

    /** The morsels not yet closed, and one more until the source has ended. */
    private int pending = 1;

    /** The source must not be asked for more once it has ended. */
    public Completion(Source source, Runnable whenComplete) {
        this.source = source;
        this.whenComplete = whenComplete;
    }

    /** The morsels of a source, and then one that may rely on all of them having been read. */
    public static Source thenFinally(Source source, Morsel last, Scope scope) {
        Completion first = new Completion(source, () -> {});
        Source rest = Source.of(lane -> {
            first.await(scope);
            return last.open(lane);
        });
        return new Source() {
            private boolean ended;

            @Override
            public @Nullable Morsel next() {
                Morsel morsel = ended ? null : first.next();
                ended = morsel == null;
                return ended ? rest.next() : morsel;
            }
        };
    }

    @Override
    public @Nullable Morsel next() {
        Morsel morsel = source.next();
        count(morsel == null ? -1 : 1);
        return morsel == null ? null : lane -> track(morsel.open(lane));
    }

    private Batches track(Batches batches) {
        return new Batches() {
            @Override
            public @Nullable Batch next() {
                return batches.next();
            }

            @Override
            public void close() {
                batches.close();
                count(-1);
            }
        };
    }

    private void count(int change) {
        synchronized (this) {
            pending += change;
            if (pending > 0) {
                return;
            }
            notifyAll();
        }
        whenComplete.run();
    }

    private synchronized void await(Scope scope) {
        while (pending > 0) {
            Waits.briefly(this, scope);
        }
    }
}
