package org.legacyfmt.exec.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Gatherers;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** ROW_NUMBER, RANK and DENSE_RANK, which need no more of a sorted partition than the row before. */
final class RunningRanks implements Stage {
    private final Plan.Window plan;
    private final int width;
    private final RowOrder partitionOrder;
    private final RowOrder peerOrder;
    private final Gatherers flatteners;
    private final long[] numbers = new long[Batch.MAX_ROWS];
    private final long[] ranks = new long[Batch.MAX_ROWS];
    private final long[] denseRanks = new long[Batch.MAX_ROWS];
    private FlatVector[] lastRow = {};
    private long number;
    private long rank;
    private long denseRank;

    RunningRanks(Plan.Window plan) {
        this.plan = plan;
        this.width = plan.input().types().size();
        this.partitionOrder = new RowOrder(RowOrder.ascending(plan.partitionKeys()));
        this.peerOrder = new RowOrder(plan.orderKeys());
        this.flatteners = new Gatherers(width);
    }

    static boolean computes(WindowCall call) {
        return call == WindowCall.Rank.ROW_NUMBER || call == WindowCall.Rank.RANK || call == WindowCall.Rank.DENSE_RANK;
    }

    @Override
    public Batch first(Batch batch) {
        int size = batch.size();
        FlatVector[] columns = flatteners.flatten(batch);
        for (int row = 0; row < size; row++) {
            FlatVector[] before = row == 0 ? lastRow : columns;
            int beforeRow = Math.max(0, row - 1);
            if (number > 0 && partitionOrder.compare(before, beforeRow, columns, row) != 0) {
                number = 0;
                denseRank = 0;
            }
            if (++number == 1 || peerOrder.compare(before, beforeRow, columns, row) != 0) {
                rank = number;
                denseRank++;
            }
            numbers[row] = number;
            ranks[row] = rank;
            denseRanks[row] = denseRank;
        }
        int[] last = {size - 1};
        lastRow = Arrays.stream(columns).map(column -> column.take(last, 1)).toArray(FlatVector[]::new);
        List<Vector> results = new ArrayList<>(Arrays.asList(columns));
        for (WindowCall call : plan.calls()) {
            long[] values =
                    call == WindowCall.Rank.ROW_NUMBER ? numbers : call == WindowCall.Rank.RANK ? ranks : denseRanks;
            results.add(new LongVector(values, null, size));
        }
        return Batch.of(size, results);
    }
}
