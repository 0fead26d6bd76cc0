package org.legacyfmt.exec.flow;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands a source's morsels to threads. A failure to make one is a morsel that fails, so that it keeps its place. */
final class MorselQueue {
    record Claim(long number, Morsel morsel) {}

    private final Supplier<Source> start;
    private @Nullable Source source;
    private @Nullable Morsel waiting;
    private long claimed;

    MorselQueue(Supplier<Source> start) {
        this.start = start;
    }

    synchronized boolean hasMore() {
        if (waiting == null) {
            try {
                source = source == null ? start.get() : source;
                waiting = source.next();
                source = waiting == null ? Source.EMPTY : source;
            } catch (RuntimeException | Error e) {
                source = Source.EMPTY;
                waiting = lane -> {
                    throw e;
                };
            }
        }
        return waiting != null;
    }

    synchronized @Nullable Claim claim() {
        if (!hasMore()) {
            return null;
        }
        Claim claim = new Claim(claimed++, requireNonNull(waiting));
        waiting = null;
        return claim;
    }
}
