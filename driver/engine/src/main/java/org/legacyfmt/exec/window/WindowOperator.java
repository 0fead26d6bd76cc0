package org.legacyfmt.exec.window;

import java.util.List;
import java.util.Optional;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.partition.RangePartitioner;
import org.legacyfmt.plan.Plan;

/** Computes window functions, a range of partitions at a time on each lane. */
public final class WindowOperator {
    private WindowOperator() {}

    /** Its rows come in the order that {@link Plan.Window} describes. */
    public static Source start(Plan.Window plan, Scope scope, boolean ordered) {
        Optional<Plan> joined = PartitionAggregates.rewrite(plan);
        if (joined.isPresent()) {
            return scope.start(joined.get(), ordered);
        }
        List<DataType> types = plan.input().types();
        RangePartitioner partitioner = new RangePartitioner(scope, types, plan.partitionKeys(), true);
        new Pipeline(scope, types.size(), own -> {
                    Source rows = own.start(plan.input(), true);
                    return PartitionTopN.serves(plan) ? rows.through(own, () -> new PartitionTopN(plan, own)) : rows;
                })
                .drain(partitioner::lane);
        return partitioner.ranges(range -> new WindowResults(plan, range.sort(plan.orderKeys())));
    }
}
