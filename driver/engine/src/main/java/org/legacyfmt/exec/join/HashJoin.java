package org.legacyfmt.exec.join;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.plan.Plan;

/** Holds one input in memory and streams the other past it, or hands over to a {@link GraceHashJoin}. */
public final class HashJoin {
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
        Source probed = DynamicFilters.narrowProbe(shape, table, scope)
                .start(shape.probe().plan(), ordered)
                .through(scope, () -> new Prober(shape, table, ranges, scope, ordered));
        return shape.build().alone() == JoinSide.Alone.NONE
                ? probed
                : Completion.thenFinally(probed, lane -> Prober.buildRowsAlone(shape, table, scope), scope);
    }
}
