package org.legacyfmt.exec.join;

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
import org.legacyfmt.exec.store.HashPartitions;
import org.legacyfmt.exec.store.RowStore;

/**
 * Joins two partitions by holding as much of the build side as fits, and reading the probe side once for each such piece. So
 * it copes with one key that has more rows than the memory holds. Its morsels must be read in turn, on one thread.
 */
final class BlockNestedJoin implements Source {
    private final JoinShape shape;
    private final Scope scope;
    private final Reservation memory;
    private final Batches buildRows;
    private final HashPartitions.Partition probe;
    private final boolean isAsof;

    /** The probe rows that earlier pieces have matched, for each batch. */
    private final List<BitSet> matched = new ArrayList<>();

    private @Nullable RowStore loaded;
    private @Nullable JoinTable piece;
    private boolean isLastPiece;

    BlockNestedJoin(
            JoinShape shape,
            boolean isAsof,
            HashPartitions.Partition build,
            HashPartitions.Partition probe,
            Scope scope) {
        this.isAsof = isAsof;
        this.shape = shape;
        this.scope = scope;
        this.memory = scope.newAccount().newReservation();
        this.buildRows = build.read();
        this.probe = probe;
        boolean fits = memory.tryHold(build.bytes() + build.rows() * BuildInput.indexBytesPerRow(shape));
        this.loaded = loadPiece(fits ? Math.toIntExact(build.rows()) : 0);
    }

    boolean fitsAtOnce() {
        return isLastPiece;
    }

    void abandon() {
        loaded = null;
        memory.release();
    }

    @Override
    public @Nullable Morsel next() {
        JoinTable probed = piece;
        if (probed != null) {
            piece = null;
            return lane -> Prober.buildRowsAlone(shape, probed, scope);
        }
        if (loaded == null && isLastPiece) {
            return null;
        }
        if (loaded == null) {
            memory.release();
        }
        RowStore rows = loaded == null ? loadPiece(0) : loaded;
        loaded = null;
        JoinTable table = new JoinTable(shape, rows.columns(), rows.size(), isAsof, scope);
        piece = table;
        Stage stage = isAsof
                ? AsofProber.over(shape, table, scope).get()
                : new Pass(new Prober(
                        shape, table, RangeIndex.ifUseful(shape, table, scope), HoistedValues.NONE, scope, false));
        return lane -> stage.over(probe.read(), scope);
    }

    /** Takes batches for as long as the reservation allows, and at least one. */
    private RowStore loadPiece(int expectedRows) {
        RowStore rows = new RowStore(shape.build().numberedTypes());
        rows.expect(expectedRows);
        for (Batch batch = buildRows.next(); batch != null; batch = buildRows.next()) {
            rows.append(batch);
            if (!memory.tryHold(rows.bytes() + (long) rows.size() * BuildInput.indexBytesPerRow(shape))) {
                return rows;
            }
        }
        isLastPiece = true;
        return rows;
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
