package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.SpilledRun;

/**
 * Joins two runs by holding as much of the build side as fits, and reading the probe side once for each such piece. So
 * it copes with one key that has more rows than the memory holds. Its morsels must be read in turn, on one thread.
 */
final class BlockNestedJoin implements Source {
    private final JoinShape shape;
    private final Scope scope;
    private final Reservation memory;
    private final Batches buildRows;
    private final SpilledRun probe;

    /** The probe rows that earlier pieces have matched, for each batch. */
    private final List<BitSet> matched = new ArrayList<>();

    private @Nullable JoinTable piece;
    private boolean isLastPiece;
    private boolean probed;

    BlockNestedJoin(JoinShape shape, SpilledRun build, SpilledRun probe, Scope scope) {
        this.shape = shape;
        this.scope = scope;
        this.memory = scope.newAccount().newReservation();
        this.buildRows = build.read();
        this.probe = probe;
        loadPiece();
    }

    boolean fitsAtOnce() {
        return isLastPiece;
    }

    void abandon() {
        piece = null;
        memory.release();
    }

    @Override
    public @Nullable Morsel next() {
        if (piece == null) {
            if (isLastPiece) {
                return null;
            }
            loadPiece();
        }
        JoinTable table = requireNonNull(piece);
        if (!probed) {
            probed = true;
            return lane -> new Pass(new Prober(shape, table, scope)).over(probe.read(), scope);
        }
        piece = null;
        return lane -> Prober.buildRowsAlone(shape, table, scope);
    }

    private void loadPiece() {
        memory.release();
        JoinTable table = new JoinTable(shape, shape.build().numberedTypes(), scope);
        isLastPiece = table.fill(buildRows, memory, 0);
        table.index();
        piece = table;
        probed = false;
    }

    /** One reading of the probe side, which carries the matches over from piece to piece. */
    private final class Pass implements Stage {
        private final Prober prober;
        private int batches;
        private int size;

        Pass(Prober prober) {
            this.prober = prober;
        }

        @Override
        public @Nullable Batch first(Batch batch) {
            if (batches == matched.size()) {
                matched.add(new BitSet());
            }
            size = batch.size();
            boolean[] flags = prober.matched();
            Arrays.fill(flags, 0, size, false);
            matched.get(batches++).stream().forEach(row -> flags[row] = true);
            return remember(prober.first(batch, isLastPiece));
        }

        @Override
        public @Nullable Batch more() {
            return remember(prober.more());
        }

        private @Nullable Batch remember(@Nullable Batch result) {
            for (int row = 0; result == null && !isLastPiece && row < size; row++) {
                matched.get(batches - 1).set(row, prober.matched()[row]);
            }
            return result;
        }
    }
}
