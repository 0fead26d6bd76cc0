package org.legacyfmt.exec.join;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.flow.Stage;
import org.legacyfmt.exec.partition.SampleSort;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.HashPartitions;
import org.legacyfmt.exec.stream.Projection;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.SelectedBatch;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.plan.SortKey;

/**
 * Joins inputs that are too large for memory, by partitioning both on their keys and joining each pair of partitions.
 * Rows carry their positions, so that the result can be put in the order that a join in memory gives.
 */
final class GraceHashJoin {
    private final JoinShape shape;
    private final boolean isAsof;
    private final Scope scope;
    private final HashPartitions builds;
    private final HashPartitions probes;
    private final int level;

    GraceHashJoin(JoinShape shape, boolean isAsof, Scope scope) {
        this(shape, isAsof, scope, 0);
    }

    private GraceHashJoin(JoinShape shape, boolean isAsof, Scope scope, int level) {
        this.shape = shape;
        this.isAsof = isAsof;
        this.scope = scope;
        this.level = level;
        this.builds = new HashPartitions(
                scope, shape.build().numberedTypes(), shape.build().keys(), level);
        this.probes = new HashPartitions(
                scope, shape.probe().numberedTypes(), shape.probe().keys(), level);
    }

    Sink newBuildWriter(boolean ordered) {
        return newWriter(builds, shape.build(), ordered);
    }

    /** Once the build side is in: reads the probe side, and gives the join's rows, which have these types. */
    Source start(List<DataType> types, Function<Scope, Source> probe, boolean ordered) {
        new Pipeline(scope, shape.probe().width(), probe).drain(lane -> newWriter(probes, shape.probe(), ordered));
        if (!ordered && !isAsof) {
            return results(scope);
        }
        List<Integer> columns = concat(Columns.range(0, types.size()), List.of(shape.width(), shape.width() + 1));
        List<DataType> numbered = concat(types, List.of(DataType.BIGINT, DataType.BIGINT));
        Function<Scope, Source> rows = own -> results(own).through(own, () -> batch -> Columns.view(batch, columns));
        return isAsof
                ? nearest(numbered, rows)
                : SampleSort.reorder(scope, numbered, List.of(types.size(), types.size() + 1), rows);
    }

    /** Where the order cannot show, all positions are zero, and so take no room. */
    private Sink newWriter(HashPartitions partitions, JoinSide side, boolean ordered) {
        Sink writer = partitions.newWriter();
        List<Expression> columns = Columns.append(Plans.columns(side.plan()), new Constant(0L, DataType.BIGINT));
        return ordered || isAsof ? writer : writer.after(new Projection(columns)::first);
    }

    /** Each piece of the build side has given its own nearest row for a probe row. This keeps the nearest of those. */
    private Source nearest(List<DataType> numbered, Function<Scope, Source> rows) {
        JoinShape.Bound match = shape.bounds().get(0);
        int time = shape.build().offset() + match.build().columns().nextSetBit(0);
        int position = shape.width();
        Sorter sorter = new Sorter(
                scope,
                numbered,
                List.of(
                        RowOrder.ascending(position),
                        new SortKey(time, match.buildIsBelow(), false),
                        new SortKey(position + 1, match.buildIsBelow(), false)),
                Long.MAX_VALUE);
        new Pipeline(scope, numbered.size(), rows).drain(sorter::lane);
        AtomicLong last = new AtomicLong(-1);
        int[] firsts = new int[Batch.MAX_ROWS];
        SelectedBatch selected = new SelectedBatch();
        Stage firstOfEach = batch -> {
            long[] positions = ((LongVector) batch.column(position).flat()).values();
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                firsts[count] = row;
                count += positions[row] != (row == 0 ? last.get() : positions[row - 1]) ? 1 : 0;
            }
            last.set(positions[batch.size() - 1]);
            return count == 0 ? null : selected.of(batch, firsts, count);
        };
        return Source.of(lane -> firstOfEach.over(sorter.read(), scope));
    }

    private Source results(Scope parent) {
        long allBuildRows = 0;
        long bytes = 0;
        for (int number = 0; number < HashPartitions.COUNT; number++) {
            allBuildRows += builds.partition(number).rows();
            bytes += builds.partition(number).bytes();
        }
        parent.limitLanes(scope.memoryLimit()
                / 4
                / (1 + (bytes + allBuildRows * BuildInput.indexBytesPerRow(shape)) / HashPartitions.COUNT));
        List<Morsel> morsels = new ArrayList<>();
        for (int number = 0; number < HashPartitions.COUNT; number++) {
            HashPartitions.Partition build = builds.partition(number);
            HashPartitions.Partition probe = probes.partition(number);
            // A partition that kept most of the rows has few keys, and would not shrink by being split again.
            boolean splits = build.rows() <= allBuildRows / 2 && level < HashPartitions.LAST_LEVEL;
            if ((build.rows() > 0 || !shape.dropsUnmatchedProbeRows())
                    && (probe.rows() > 0 || shape.build().alone() == JoinSide.Alone.UNMATCHED)) {
                morsels.add(lane -> Chain.within(parent, own -> join(build, probe, splits, own), lane));
            }
        }
        return Source.of(morsels);
    }

    private Source join(HashPartitions.Partition build, HashPartitions.Partition probe, boolean splits, Scope own) {
        own.onClose(build::release);
        own.onClose(probe::release);
        BlockNestedJoin pieces = new BlockNestedJoin(shape, isAsof, build, probe, own);
        if (pieces.fitsAtOnce() || !splits) {
            return pieces;
        }
        pieces.abandon();
        GraceHashJoin finer = new GraceHashJoin(shape, isAsof, own, level + 1);
        move(build, finer.builds.newWriter());
        move(probe, finer.probes.newWriter());
        return finer.results(own);
    }

    private static void move(HashPartitions.Partition partition, Sink writer) {
        Batches batches = partition.read();
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            writer.add(batch);
        }
        writer.finish();
        partition.release();
    }
}
