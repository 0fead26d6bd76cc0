package org.legacyfmt.exec.flow;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** The rows of a source's morsels one after the other, on one lane. */
public final class Chain implements Batches {
    private final Scope scope;
    private final Source source;
    private final int lane;
    private @Nullable Batches current;
    private boolean ended;

    private Chain(Scope scope, Source source, int lane) {
        this.scope = scope;
        this.source = source;
        this.lane = lane;
    }

    /** Starts the source in a scope of its own, which closes with the result. */
    public static Batches within(Scope parent, Function<Scope, Source> start, int lane) {
        Scope scope = parent.child();
        return new Chain(scope, start.apply(scope), lane);
    }

    @Override
    public @Nullable Batch next() {
        while (!ended) {
            Batch batch = current == null ? null : current.next();
            if (batch != null) {
                return batch;
            }
            closeCurrent();
            Morsel morsel = source.next();
            ended = morsel == null;
            current = morsel == null ? null : morsel.open(lane);
        }
        return null;
    }

    @Override
    public void close() {
        closeCurrent();
        scope.close();
    }

    private void closeCurrent() {
        Batches open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }
}
