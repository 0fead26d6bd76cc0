package org.legacyfmt.exec.join;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Chain;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;
import org.legacyfmt.exec.flow.Sink;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.exec.sort.Sorter;
import org.legacyfmt.exec.store.HashPartitions;
import org.legacyfmt.exec.store.SpillFile;
import org.legacyfmt.exec.store.SpilledRun;

/**
 * Joins inputs that are too large for memory, by partitioning both on their keys and joining each pair of partitions.
 * Rows carry their positions, so that the result can be put in the order that a join in memory gives.
 */
final class GraceHashJoin {
    private final JoinShape shape;
    private final HashPartitions builds;
    private final HashPartitions probes;
    private final int level;

    private GraceHashJoin(JoinShape shape, Scope scope, int level) {
        SpillFile file = new SpillFile(scope);
        this.shape = shape;
        this.builds = new HashPartitions(
                scope, file, shape.build().numberedTypes(), shape.build().keys(), level);
        this.probes = new HashPartitions(
                scope, file, shape.probe().numberedTypes(), shape.probe().keys(), level);
        this.level = level;
    }

    static Source start(JoinShape shape, List<DataType> types, BuildInput build, Scope scope, boolean ordered) {
        GraceHashJoin join = new GraceHashJoin(shape, scope, 0);
        build.overflowInto(join.builds.newWriter());
        Pipeline.of(scope, shape.probe().plan(), ordered).drain(lane -> join.probes.newWriter());
        if (!ordered) {
            return join.results(scope);
        }
        List<Integer> columns = concat(Columns.range(0, types.size()), List.of(shape.width(), shape.width() + 1));
        return Sorter.reorder(
                scope,
                concat(types, List.of(DataType.BIGINT, DataType.BIGINT)),
                List.of(types.size(), types.size() + 1),
                own -> join.results(own).through(own, () -> batch -> Columns.view(batch, columns)));
    }

    private Source results(Scope scope) {
        long allBuildRows = IntStream.range(0, HashPartitions.COUNT)
                .mapToLong(partition -> builds.run(partition).rows())
                .sum();
        List<Morsel> morsels = new ArrayList<>();
        for (int partition = 0; partition < HashPartitions.COUNT; partition++) {
            SpilledRun build = builds.run(partition);
            SpilledRun probe = probes.run(partition);
            // A partition that kept most of the rows has few keys, and would not shrink by being split again.
            boolean splits = build.rows() <= allBuildRows / 2 && level < HashPartitions.LAST_LEVEL;
            if ((build.rows() > 0 || !shape.dropsUnmatchedProbeRows())
                    && (probe.rows() > 0 || shape.build().alone() == JoinSide.Alone.UNMATCHED)) {
                morsels.add(lane -> Chain.within(scope, own -> join(build, probe, splits, own), lane));
            }
        }
        return Source.of(morsels);
    }

    private Source join(SpilledRun build, SpilledRun probe, boolean splits, Scope scope) {
        BlockNestedJoin pieces = new BlockNestedJoin(shape, build, probe, scope);
        if (pieces.fitsAtOnce() || !splits) {
            return pieces;
        }
        pieces.abandon();
        GraceHashJoin finer = new GraceHashJoin(shape, scope, level + 1);
        copy(build, finer.builds.newWriter());
        copy(probe, finer.probes.newWriter());
        return finer.results(scope);
    }

    private static void copy(SpilledRun run, Sink writer) {
        Batches batches = run.read();
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            writer.add(batch);
        }
        writer.finish();
    }
}
