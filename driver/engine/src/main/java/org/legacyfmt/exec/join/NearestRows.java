package org.legacyfmt.exec.join;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.PerLane;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.memory.Account;
import org.legacyfmt.exec.memory.Reservation;
import org.legacyfmt.exec.store.Concatenation;
import org.legacyfmt.exec.store.RowStore;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.SelectedBatch;

/**
 * Streams the right side of an ASOF join past a table of left rows. The left times of a key cut its right rows into
 * gaps, and only the nearest row of a gap can match anything, so that is all that is kept, or decoded beyond its keys.
 */
final class NearestRows {
    /**
     * The right rows that were kept.
     *
     * @param partners for each left row, its nearest among those, or -1
     */
    record Result(FlatVector[] columns, int[] partners, int rowsPerBatch) {}

    /** A lane drops the rows that it has replaced once they are this many, and as many as it needs. */
    private static final int MIN_GARBAGE = 4 * Batch.MAX_ROWS;

    private static final int GAPS_PER_TASK = 1 << 16;

    private final JoinShape shape;
    private final JoinTable table;
    private final RangeIndex ranges;
    private final Scope scope;
    private final Account account;
    private final int time;
    private final int position;

    /** 1 if the greatest time in a gap is the nearest, and -1 if the least. */
    private final int direction;

    private volatile boolean overflows;

    private NearestRows(JoinShape shape, JoinTable table, Scope scope) {
        JoinShape.Bound match = shape.bounds().get(0);
        this.shape = shape;
        this.table = table;
        this.scope = scope;
        this.ranges = requireNonNull(RangeIndex.of(shape, List.of(match), table, scope));
        this.account = scope.newAccount();
        this.time = match.probe().columns().nextSetBit(0);
        this.position = shape.probe().width();
        this.direction = match.buildIsBelow() ? -1 : 1;
    }

    /** Null if the right rows do not fit in memory. Otherwise they are held until the scope closes. */
    static @Nullable Result find(JoinShape shape, JoinTable table, Scope scope) {
        NearestRows finder = new NearestRows(shape, table, scope);
        PerLane<Lane> lanes = new PerLane<>(scope, () -> finder.new Lane());
        Pipeline.of(scope, shape.probe().plan(), true).drain(lanes::get);
        if (finder.overflows) {
            finder.account.close();
            return null;
        }
        return finder.combine(lanes.takeAll());
    }

    private Result combine(List<Lane> lanes) {
        FlatVector[] columns = new FlatVector[position + 1];
        List<FlatVector[]> ofLanes =
                lanes.stream().map(lane -> lane.kept.columns()).toList();
        List<DataType> types = shape.probe().numberedTypes();
        Arrays.setAll(
                columns,
                column -> Concatenation.of(
                        types.get(column),
                        ofLanes.stream().map(own -> own[column]).toList(),
                        scope));
        int[] best = new int[table.size()];
        Pipeline.forStretches(scope, best.length, GAPS_PER_TASK, (from, to) -> {
            int offset = 0;
            for (Lane lane : lanes) {
                for (int gap = from; gap < to; gap++) {
                    if (lane.best[gap] != 0) {
                        offer(best, gap, columns, offset + lane.best[gap] - 1);
                    }
                }
                offset += lane.kept.size();
            }
        });
        long bytes = lanes.stream().mapToLong(lane -> lane.kept.usedBytes()).sum();
        return new Result(columns, partners(best), RowStore.rowsPerBatch(columns[position].size(), bytes));
    }

    /** A left row whose own gap is empty takes the partner of the row that is next farther along its list. */
    private int[] partners(int[] best) {
        int[] partners = new int[table.size()];
        int[] starts = table.starts();
        int[] rows = table.rowsByKey();
        int keys = starts.length - 1;
        Pipeline.forStretches(
                scope, keys, (int) Math.min(keys, 1 + (long) keys * GAPS_PER_TASK / best.length), (from, to) -> {
                    for (int id = from; id < to; id++) {
                        for (int place = starts[id + 1] - 1, partner = -1; place >= starts[id]; place--) {
                            partner = best[place] == 0 ? partner : best[place] - 1;
                            partners[rows[place]] = partner;
                        }
                    }
                });
        return partners;
    }

    /** Makes a row its gap's best, which is stored plus one, unless that is nearer. */
    private void offer(int[] best, int gap, FlatVector[] columns, int row) {
        int other = best[gap] - 1;
        int order = other < 0 ? direction : VectorOrder.compare(columns[time], row, columns[time], other);
        if (direction * (order != 0 ? order : VectorOrder.compare(columns[position], row, columns[position], other))
                > 0) {
            best[gap] = row + 1;
        }
    }

    private final class Lane implements Sink {
        private final Reservation memory = account.newReservation();
        private final ProbeKeys keys = new ProbeKeys(shape, table);
        private final RangeIndex.Search search = ranges.newSearch();
        private final Gatherer gatherer = new Gatherer();
        private final SelectedBatch selected = new SelectedBatch();
        private final int[] rows = new int[Batch.MAX_ROWS];
        private final int[] gaps = new int[Batch.MAX_ROWS];
        private final int[] best = new int[table.size()];
        private RowStore kept = new RowStore(shape.probe().numberedTypes());
        private int filledGaps;

        @Override
        public void add(Batch batch) {
            int count = overflows ? 0 : pickFromRuns(batch);
            if (count == 0) {
                return;
            }
            int first = kept.size();
            kept.append(selected.of(batch, rows, count));
            FlatVector[] columns = kept.columns();
            InliningBarrier.run(() -> {
                for (int i = 0; i < count; i++) {
                    filledGaps += best[gaps[i]] == 0 ? 1 : 0;
                    offer(best, gaps[i], columns, first + i);
                }
            });
            if (kept.size() - filledGaps > Math.max(Math.max(MIN_GARBAGE, best.length / 8), filledGaps)) {
                InliningBarrier.run(this::compact);
            }
            if (!memory.tryHold(kept.bytes() + (long) best.length * Integer.BYTES)) {
                overflows = true;
            }
        }

        /** Of each run of rows in the same gap, writes the nearest. Returns how many runs there are. */
        private int pickFromRuns(Batch batch) {
            int[] ids = keys.find(batch);
            search.start(batch);
            FlatVector times = gatherer.flatten(batch.column(time));
            return InliningBarrier.call(() -> pickFromRuns(ids, times, batch.size()));
        }

        private int pickFromRuns(int[] ids, FlatVector times, int size) {
            int[] starts = table.starts();
            int count = 0;
            for (int row = 0; row < size; row++) {
                int id = ids[row];
                int gap = id < 0 ? -1 : search.end(id, row) - 1;
                if (id < 0 || gap < starts[id]) {
                    continue;
                }
                if (count == 0 || gaps[count - 1] != gap) {
                    gaps[count] = gap;
                    rows[count++] = row;
                } else if ((VectorOrder.compare(times, row, times, rows[count - 1]) >= 0) == (direction > 0)) {
                    rows[count - 1] = row;
                }
            }
            return count;
        }

        private void compact() {
            int[] live = new int[filledGaps];
            for (int gap = 0, count = 0; gap < best.length; gap++) {
                if (best[gap] != 0) {
                    live[count] = best[gap] - 1;
                    best[gap] = ++count;
                }
            }
            Batches batches = kept.read(live.length, index -> live[index]);
            kept = new RowStore(shape.probe().numberedTypes());
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                kept.append(batch);
            }
        }
    }
}
