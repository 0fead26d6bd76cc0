package org.legacyfmt.exec.join;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.PickedBatch;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.Chunks;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Selector;
import org.legacyfmt.plan.Inequality;
import org.legacyfmt.plan.Plan;

/**
 * ASOF JOIN that holds the left side, a chunk at a time. Each chunk's keys and times become dynamic filters on the right
 * side, so a few orders read only their own days and symbols, and a long left side reads the right one day by day.
 */
final class ChunkedAsofJoin implements Source {
    private static final int MAX_ROWS = 1 << 22;
    private static final int ROWS_PER_MORSEL = 1 << 15;

    /** After so many chunks that memory has kept small, reading the right side for each costs more than spilling it. */
    private static final int MAX_SMALL_CHUNKS = 8;

    private static final int SMALL_CHUNK = 100_000;

    private final Plan.AsofJoin plan;
    private final JoinShape leftHeld;
    private final JoinShape rightHeld;
    private final Scope scope;
    private final boolean ordered;
    private final Batches left;
    private Source current = Source.EMPTY;
    private int smallChunks;
    private boolean ended;

    ChunkedAsofJoin(Plan.AsofJoin plan, Scope scope, boolean ordered) {
        this.plan = plan;
        this.scope = scope;
        this.ordered = ordered;
        this.leftHeld = JoinShape.of(plan, true);
        this.rightHeld = JoinShape.of(plan, false);
        this.left = Pipeline.of(scope, plan.left(), ordered).readAll();
    }

    @Override
    public @Nullable Morsel next() {
        Morsel morsel = current.next();
        while (morsel == null && !ended) {
            Scope own = scope.child();
            current = new Completion(
                    smallChunks < MAX_SMALL_CHUNKS ? joinChunk(own) : joinRest(() -> null, own), own::close);
            morsel = current.next();
        }
        return morsel;
    }

    /** Gives up on chunks, and joins the given rows and all that are still to come. */
    private Source joinRest(Batches first, Scope own) {
        ended = true;
        return AsofJoinOperator.holdRight(
                plan, unused -> Source.of(List.of(lane -> first, lane -> left)), own, ordered);
    }

    private Source joinChunk(Scope own) {
        Reservation memory = own.newAccount().newReservation();
        Chunks chunks = readChunk(memory);
        if (chunks.rows() == 0) {
            return Source.EMPTY;
        }
        smallChunks += chunks.rows() < SMALL_CHUNK ? 1 : 0;
        int size = chunks.rows();
        FlatVector[] columns = chunks.concatenate(own);
        JoinTable table = new JoinTable(leftHeld, columns, size, true, own);
        int rowsPerBatch = table.rowsPerBatch();
        Scope narrowed = DynamicFilters.narrowProbe(leftHeld, table, own);
        if (!Inequality.hasOnlyTolerance(plan)) {
            return AsofJoinOperator.holdRight(
                    plan,
                    unused -> morsels(size, (from, to) -> PickedBatch.read(columns, from, to, rowsPerBatch)),
                    narrowed,
                    ordered);
        }
        NearestRows.Result nearest = NearestRows.find(leftHeld, table, narrowed);
        if (nearest == null) {
            return joinRest(PickedBatch.read(columns, 0, size, rowsPerBatch), ended ? narrowed : own);
        }
        memory.shrinkTo(chunks.bytes() + (long) size * Integer.BYTES);
        return morsels(
                size,
                (from, to) -> new Output(nearest, from)
                        .over(
                                PickedBatch.read(columns, from, to, Math.min(rowsPerBatch, nearest.rowsPerBatch())),
                                own));
    }

    /** Takes no more than leaves room for a right row for each left one. */
    private Chunks readChunk(Reservation memory) {
        Chunks chunks = new Chunks(plan.left().types());
        long bytesPerRow = JoinTable.INDEX_BYTES_PER_ROW + RangeIndex.BYTES_PER_BOUND;
        long partnerBytes = 3L * Long.BYTES * (plan.right().types().size() + 1);
        while (chunks.rows() < MAX_ROWS
                && memory.tryHold(chunks.bytes() + chunks.rows() * (bytesPerRow + partnerBytes))) {
            Batch batch = left.next();
            if (batch == null) {
                ended = true;
                break;
            }
            chunks.add(Chunks.Chunk.of(chunks.rows(), batch, plan.left().types().size()));
        }
        memory.shrinkTo(chunks.bytes() + chunks.rows() * bytesPerRow);
        return chunks;
    }

    private static Source morsels(int size, BiFunction<Integer, Integer, Batches> rows) {
        return Source.of(IntStream.iterate(0, from -> from < size, from -> from + ROWS_PER_MORSEL)
                .<Morsel>mapToObj(from -> lane -> rows.apply(from, Math.min(size, from + ROWS_PER_MORSEL)))
                .toList());
    }

    /** Pairs consecutive rows of a chunk with their nearest right rows, where those are within the tolerance. */
    private final class Output implements Stage {
        private final int[] partnerOfRow;
        private final PairBatch pairs;
        private final @Nullable Selector tolerance =
                plan.residual() == null ? null : Evaluators.selector(plan.residual());
        private final int[] partners = new int[Batch.MAX_ROWS];
        private final int[] leftRows = new int[Batch.MAX_ROWS];
        private final int[] rightRows = new int[Batch.MAX_ROWS];
        private final int[] passed = new int[Batch.MAX_ROWS];
        private int next;

        Output(NearestRows.Result nearest, int firstRow) {
            this.partnerOfRow = nearest.partners();
            this.pairs = new PairBatch(rightHeld, nearest.columns(), scope);
            this.next = firstRow;
        }

        @Override
        public @Nullable Batch first(Batch batch) {
            System.arraycopy(partnerOfRow, next, partners, 0, batch.size());
            next += batch.size();
            if (tolerance != null) {
                dropTooFar(batch, tolerance);
            }
            return pairs.ofNearest(batch, partners, leftRows, rightRows);
        }

        private void dropTooFar(Batch batch, Selector test) {
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                leftRows[count] = row;
                rightRows[count] = partners[row];
                count += partners[row] >= 0 ? 1 : 0;
                partners[row] = -1;
            }
            int kept = count == 0 ? 0 : test.select(pairs.of(batch, leftRows, rightRows, count), passed);
            for (int i = 0; i < kept; i++) {
                partners[leftRows[passed[i]]] = rightRows[passed[i]];
            }
        }
    }
}
