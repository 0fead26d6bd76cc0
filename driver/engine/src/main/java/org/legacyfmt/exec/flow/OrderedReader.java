package org.legacyfmt.exec.flow;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;

/** Reads morsels in order: on the caller's thread while that is all it takes, and then through a {@link ReadAhead}. */
final class OrderedReader implements Batches {
    private final MorselQueue morsels;
    private final int width;
    private final Scope scope;
    private final boolean wantsAll;
    private @Nullable Batches current;
    private long rowsToSkip;
    private boolean first = true;
    private boolean ended;

    OrderedReader(MorselQueue morsels, int width, Scope scope, boolean wantsAll, long rowsToSkip) {
        this.rowsToSkip = rowsToSkip;
        this.morsels = morsels;
        this.width = width;
        this.scope = scope;
        this.wantsAll = wantsAll;
        scope.onClose(this::closeCurrent);
    }

    @Override
    public @Nullable Batch next() {
        while (!ended) {
            scope.check();
            Batch batch = current == null ? null : current.next();
            if (batch != null) {
                rowsToSkip -= batch.size();
                return batch;
            }
            closeCurrent();
            openNext();
        }
        return null;
    }

    @Override
    public void close() {
        ended = true;
        scope.close();
    }

    private void openNext() {
        MorselQueue.Claim claim = morsels.claim();
        if (claim == null) {
            close();
        } else if (scope.lanes() > 1 && rowsToSkip <= 0 && (wantsAll || !first) && morsels.hasMore()) {
            current = ReadAhead.start(claim.morsel(), morsels, width, scope, wantsAll);
        } else {
            current = claim.morsel().open(0);
        }
        first = false;
    }

    private void closeCurrent() {
        Batches open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }
}
