package org.legacyfmt.exec.window;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.RangePartitioner;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.WindowCall;

/** Computes window functions, a range of partitions at a time on each lane. */
public final class WindowOperator {
    private static final int MIN_SLICE_ROWS = 1 << 15;
    private static final ImmutableSet<AggregateFunction> SLIDING = ImmutableSet.of(
            AggregateFunction.COUNT,
            AggregateFunction.SUM,
            AggregateFunction.MIN,
            AggregateFunction.MAX,
            AggregateFunction.CO_MOMENT);

    private WindowOperator() {}

    /** Its rows come in the order that {@link Plan.Window} describes. */
    public static Source start(Plan.Window plan, Scope scope, boolean ordered) {
        Optional<Plan> joined = PartitionAggregates.rewrite(plan);
        if (joined.isPresent()) {
            return scope.start(joined.get(), ordered);
        }
        List<DataType> types = plan.input().types();
        Function<Scope, Source> input = own -> {
            Source rows = own.start(plan.input(), true);
            return PartitionTopN.serves(plan) ? rows.through(own, () -> new PartitionTopN(plan, own)) : rows;
        };
        if (plan.partitionKeys().isEmpty() && !plan.orderKeys().isEmpty()) {
            return slices(plan, SampleSort.toOnePartition(scope, types, plan.orderKeys(), input), scope);
        }
        RangePartitioner partitioner =
                new RangePartitioner(scope, types, RowOrder.ascending(plan.partitionKeys()), true);
        new Pipeline(scope, types.size(), input).drain(partitioner::lane);
        return partitioner.ranges(range -> {
            PartitionedRows rows = range.sort(plan.orderKeys());
            return new WindowResults(plan, rows, 0, rows.size());
        });
    }

    /** Shares one partition among the lanes. Each skips the rows before its slice, which is far quicker than computing them. */
    private static Source slices(Plan.Window plan, PartitionedRows rows, Scope scope) {
        long size = rows.size();
        int slices = plan.calls().stream().allMatch(WindowOperator::skipsCheaply)
                ? Ints.constrainToRange(rows.size() / MIN_SLICE_ROWS, 1, scope.threads())
                : 1;
        return Source.of(IntStream.range(0, slices)
                .<Morsel>mapToObj(slice ->
                        lane -> new WindowResults(plan, rows.forAnotherThread(), (int) (size * slice / slices), (int)
                                (size * (slice + 1) / slices)))
                .toList());
    }

    /** False for the calls that keep the values of their frames, as each lane would have to. */
    private static boolean skipsCheaply(WindowCall call) {
        return !(call instanceof WindowCall.Aggregated aggregated)
                || (aggregated.call().distinctKeys().isEmpty()
                        && aggregated.frame().exclusion() == Frame.Exclusion.NONE
                        && SLIDING.contains(aggregated.call().function()));
    }
}
