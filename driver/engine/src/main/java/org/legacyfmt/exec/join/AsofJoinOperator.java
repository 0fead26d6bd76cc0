package org.legacyfmt.exec.join;

import com.google.common.base.Suppliers;
import java.util.function.Function;
import java.util.function.Supplier;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.plan.Plan;

/**
 * ASOF JOIN that holds the right side and searches it for each left row. Beyond memory it becomes an {@link
 * AsofMergeJoin}, or with a residual, which may need any of a key's rows, a {@link GraceHashJoin}.
 */
public final class AsofJoinOperator {
    private AsofJoinOperator() {}

    public static Source start(Plan.AsofJoin plan, Scope scope, boolean ordered) {
        return plan.buildsLeft() && scope.optimised()
                ? new ChunkedAsofJoin(plan, scope, ordered)
                : holdRight(plan, own -> own.start(plan.left(), ordered), scope, ordered);
    }

    /** Joins the given left rows. */
    static Source holdRight(Plan.AsofJoin plan, Function<Scope, Source> left, Scope scope, boolean ordered) {
        JoinShape shape = JoinShape.of(plan, false);
        boolean merges = plan.residual() == null;
        Supplier<Sorter> sorted = Suppliers.memoize(
                () -> AsofMergeJoin.sorter(shape.build(), plan.match().right(), plan, scope));
        Supplier<GraceHashJoin> partitioned = Suppliers.memoize(() -> new GraceHashJoin(shape, true, scope));
        JoinTable table = BuildInput.load(
                shape,
                scope,
                true,
                true,
                lane -> merges ? sorted.get().lane(lane) : partitioned.get().newBuildWriter(true));
        if (table == null) {
            return merges
                    ? AsofMergeJoin.start(plan, shape, sorted.get(), left, scope, ordered)
                    : partitioned.get().start(plan.types(), left, ordered);
        }
        Supplier<Stage> probers = AsofProber.over(shape, table, scope);
        return left.apply(DynamicFilters.narrowProbe(shape, table, scope)).through(scope, probers);
    }
}
