package org.legacyfmt.exec.join;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Slices;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.plan.Plan;

/** Holds one input in memory and streams the other past it, or hands over to a {@link GraceHashJoin}. */
public final class HashJoin {
    /** With so many pairs for each probe row, even a few rows are work for all threads. */
    private static final int LARGE_FAN_OUT = 1024;

    private static final int PAIRS_PER_MORSEL = 1 << 20;

    private HashJoin() {}

    public static Source start(Plan.Join plan, Scope scope, boolean ordered) {
        JoinShape shape = JoinShape.of(plan);
        Supplier<GraceHashJoin> spilled = Suppliers.memoize(() -> new GraceHashJoin(shape, false, scope));
        JoinTable table = BuildInput.load(
                shape, scope, ordered, false, lane -> spilled.get().newBuildWriter(ordered));
        if (table == null) {
            return spilled.get()
                    .start(plan.types(), own -> own.start(shape.probe().plan(), ordered), ordered);
        }
        if (table.size() == 0 && shape.dropsUnmatchedProbeRows() && scope.optimised()) {
            return Source.EMPTY;
        }
        RangeIndex ranges = RangeIndex.ifUseful(shape, table, scope);
        HoistedValues hoisted = HoistedValues.of(shape, table, scope);
        Scope narrowed = DynamicFilters.narrowProbe(shape, table, scope);
        int fanOut = ranges == null && shape.givesPairs() ? table.size() / Math.max(1, table.keyCount()) : 0;
        Source probeRows = fanOut < LARGE_FAN_OUT || scope.threads() == 1
                ? narrowed.start(shape.probe().plan(), ordered)
                : new Slices(
                        Pipeline.of(narrowed, shape.probe().plan(), ordered).readAsNeeded(),
                        shape.probe().width(),
                        Math.max(1, PAIRS_PER_MORSEL / fanOut));
        Source probed = probeRows.through(scope, () -> new Prober(shape, table, ranges, hoisted, scope, ordered));
        return shape.build().alone() == JoinSide.Alone.NONE
                ? probed
                : Completion.thenFinally(probed, lane -> Prober.buildRowsAlone(shape, table, scope), scope);
    }
}
