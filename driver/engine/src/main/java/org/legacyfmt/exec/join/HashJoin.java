package org.legacyfmt.exec.join;

import org.legacyfmt.exec.flow.Completion;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.plan.Plan;

/** Holds one input in memory and streams the other past it, or hands over to a {@link GraceHashJoin}. */
public final class HashJoin {
    private HashJoin() {}

    public static Source start(Plan.Join plan, Scope scope, boolean ordered) {
        JoinShape shape = JoinShape.of(plan);
        BuildInput build = new BuildInput(shape, scope, ordered);
        JoinTable table = build.load(0);
        if (table == null) {
            return GraceHashJoin.start(shape, plan.types(), build, scope, ordered);
        }
        if (table.size() == 0 && shape.dropsUnmatchedProbeRows() && scope.optimised()) {
            return Source.EMPTY;
        }
        Source probed = scope.start(KeyFilters.narrowProbe(shape, table, scope), ordered)
                .through(scope, () -> new Prober(shape, table, scope));
        return shape.build().alone() == JoinSide.Alone.NONE
                ? probed
                : Completion.thenFinally(probed, lane -> Prober.buildRowsAlone(shape, table, scope), scope);
    }
}
