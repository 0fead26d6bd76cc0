package org.legacyfmt.exec.aggregate;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Gather;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.LazyBatch;
import org.legacyfmt.exec.flow.Morsel;
import org.legacyfmt.exec.flow.Source;
import org.legacyfmt.expression.Buffers;

/** Reads some groups of a finished table. A column is computed only for the rows that are asked for. */
final class GroupResults extends LazyBatch implements Batches {
    private static final int GROUPS_PER_MORSEL = 1 << 16;

    private final GroupTable table;
    private final IntUnaryOperator groupAt;
    private final int[] groups;
    private final Buffers buffers = new Buffers();
    private final int end;
    private int next;

    private GroupResults(GroupTable table, int width, IntUnaryOperator groupAt, int start) {
        super(width);
        this.table = table;
        this.groupAt = groupAt;
        this.groups = new int[table.groupsPerBatch()];
        this.next = start;
        this.end = Math.min(table.size(), start + GROUPS_PER_MORSEL);
    }

    static Source of(GroupTable table, int width, IntUnaryOperator groupAt) {
        return Source.of(IntStream.iterate(0, start -> start < table.size(), start -> start + GROUPS_PER_MORSEL)
                .<Morsel>mapToObj(start -> lane -> new GroupResults(table, width, groupAt, start))
                .toList());
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(groups.length, end - next);
        for (int i = 0; i < count; i++) {
            groups[i] = groupAt.applyAsInt(next++);
        }
        return count == 0 ? null : reset(count);
    }

    @Override
    protected Vector load(int index) {
        return table.results(index, groups, size());
    }

    @Override
    public Vector column(int index, int[] rows, int count) {
        int[] some = buffers.ints(count);
        Gather.of(groups, rows, count, some);
        return table.results(index, some, count);
    }
}
