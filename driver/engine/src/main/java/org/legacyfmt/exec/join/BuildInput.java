package org.legacyfmt.exec.join;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.Chunks;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.SelectedBatch;

/** Reads the build side of a join on all lanes: into memory, and if that proves too little, into something that spills. */
final class BuildInput {
    /** A lane stops looking for repeated keys once it has this many and has found few. */
    private static final int MANY_KEYS = 1 << 14;

    private final JoinShape shape;
    private final Scope scope;
    private final IntFunction<? extends Sink> overflow;
    private final int bytesPerRow;
    private final Account account;
    private final Reservation memory;
    private final Chunks chunks;
    private boolean overflows;

    private BuildInput(JoinShape shape, Scope scope, IntFunction<? extends Sink> overflow) {
        this.shape = shape;
        this.scope = scope;
        this.overflow = overflow;
        this.bytesPerRow = indexBytesPerRow(shape);
        this.account = scope.newAccount();
        this.memory = account.newReservation();
        this.chunks = new Chunks(shape.build().types());
    }

    /**
     * The table, or null if it does not fit.
     *
     * @param overflow takes every row, with its position and in no order, if it does not
     */
    static @Nullable JoinTable load(
            JoinShape shape, Scope scope, boolean ordered, boolean needsLists, IntFunction<? extends Sink> overflow) {
        BuildInput input = new BuildInput(shape, scope, overflow);
        Pipeline.of(scope, shape.build().plan(), ordered).drain(lane -> input.new Lane(lane));
        return input.overflows ? null : input.index(needsLists);
    }

    static int indexBytesPerRow(JoinShape shape) {
        return JoinTable.INDEX_BYTES_PER_ROW
                + RangeIndex.BYTES_PER_BOUND * shape.indexedBounds().size();
    }

    private JoinTable index(boolean needsLists) {
        FlatVector[] columns = chunks.concatenate(scope);
        return new JoinTable(shape, columns, chunks.rows(), needsLists, scope);
    }

    private long bytes() {
        return chunks.bytes() + (long) chunks.rows() * bytesPerRow;
    }

    /** Keeps a chunk if it can. Otherwise it gives back those that the caller must pass on. */
    private synchronized List<Chunks.Chunk> keep(Chunks.Chunk chunk) {
        if (overflows) {
            return Lists.newArrayList(chunk);
        }
        chunks.add(chunk);
        overflows = !memory.tryHold(bytes());
        return overflows ? chunks.takeAll() : List.of();
    }

    private final class Lane implements Sink {
        private final int number;
        private final Buffers buffers = new Buffers();
        private final SelectedBatch unseen = new SelectedBatch();
        private final Reservation seenMemory = account.newReservation();
        private @Nullable KeyTable seen = shape.needsOnlyKeys()
                ? new KeyTable(Columns.pick(shape.build().types(), shape.build().keys()), scope)
                : null;
        private @Nullable Sink spill;
        private long rows;

        Lane(int number) {
            this.number = number;
        }

        @Override
        public void add(Batch numbered) {
            Batch batch = seen == null ? numbered : withoutRepeats(numbered, seen);
            if (batch.size() == 0) {
                return;
            }
            if (spill != null) {
                spill.add(batch);
                return;
            }
            int width = shape.build().width();
            List<Chunks.Chunk> refused = keep(Chunks.Chunk.of(Pipeline.firstPosition(batch, width), batch, width));
            if (!refused.isEmpty()) {
                startSpilling(refused);
            }
        }

        @Override
        public void finish() {
            seenMemory.release();
            if (spill != null) {
                spill.finish();
            }
        }

        private void startSpilling(List<Chunks.Chunk> refused) {
            Sink sink = overflow.apply(number);
            spill = sink;
            NumberedBatch numbered = new NumberedBatch(shape.build().width());
            while (!refused.isEmpty()) {
                Chunks.Chunk chunk = refused.remove(refused.size() - 1);
                scope.check();
                numbered.continueAt(chunk.position());
                sink.add(numbered.of(chunk.asBatch()));
            }
            synchronized (BuildInput.this) {
                memory.release();
            }
        }

        /** A semi or anti join needs each key only once. */
        private Batch withoutRepeats(Batch batch, KeyTable keys) {
            int known = rows == 0 ? 0 : keys.size();
            int[] ids = keys.add(Columns.view(batch, shape.build().keys()), batch.size());
            int[] fresh = buffers.ints(batch.size());
            rows += batch.size();
            if ((keys.size() > MANY_KEYS && keys.size() > rows / 2) || !seenMemory.tryHold(keys.bytes())) {
                seen = null;
                seenMemory.release();
            }
            return unseen.of(batch, fresh, KeyTable.firstAppearances(ids, batch.size(), known, fresh));
        }
    }
}
