package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.accumulate.Accumulators;
import org.legacyfmt.exec.flow.Batches;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.key.KeyTable;
import org.legacyfmt.exec.store.ColumnStore;

/** Groups in memory, on one lane. A group's state is its keys, its position if tracked, and its accumulators'. */
final class GroupTable {
    private final GroupLayout layout;
    private final int keyCount;
    private final KeyTable keys;
    private final List<Accumulators> inputs;
    private long[] positions = {};
    private long batches;
    private long revisits;

    GroupTable(GroupLayout layout, Cancellation cancellation) {
        this.layout = layout;
        this.keyCount = layout.keys().size();
        this.keys = new KeyTable(layout.keyTypes(), cancellation);
        this.inputs = layout.inputs().stream()
                .map(input -> new Accumulators(input.calls(), input.types()))
                .toList();
        makeRoom();
    }

    int size() {
        return keys.size();
    }

    void add(int input, Batch batch) {
        Batch keyColumns = Columns.view(batch, layout.keys());
        boolean oneGroup = batch.size() > 0 && KeyTable.areUniform(keyColumns, keyCount, batch.size());
        int count = oneGroup ? 1 : batch.size();
        int known = keyCount == 0 ? 0 : size();
        int[] groups = InliningBarrier.call(() -> keys.add(keyColumns, count));
        batches++;
        revisits += count > 0 && groups[count / 2] < known - Batch.MAX_ROWS ? 1 : 0;
        if (size() > known) {
            makeRoom();
            // The first input has every row, and the others only some of them again.
            if (layout.tracksPositions() && input == 0) {
                Vector column = batch.column(layout.types().size() - 1);
                notePositions(groups, count, (LongVector) column.flat(), known);
            }
        }
        if (oneGroup) {
            inputs.get(input).addToOne(batch, groups[0]);
        } else {
            inputs.get(input).add(batch, groups);
        }
    }

    /** Whether the rows of a group come together, as when the table is stored in their order. One row of each batch tells. */
    boolean isClustered() {
        return revisits < batches / 16;
    }

    /** The states that rows of the first input would have if each were a group of its own. */
    static Batch statesOfRows(GroupLayout layout, Batch batch) {
        int count = batch.size();
        int[] groups = Columns.sequence(new int[count], 0, count);
        List<Vector> columns =
                Columns.all(Columns.view(batch, layout.keys()), layout.keys().size());
        if (layout.tracksPositions()) {
            columns.add(batch.column(layout.types().size() - 1));
        }
        for (int input = 0; input < layout.inputs().size(); input++) {
            GroupLayout.Input calls = layout.inputs().get(input);
            Accumulators accumulators = new Accumulators(calls.calls(), calls.types());
            accumulators.ensure(count);
            if (input == 0) {
                accumulators.add(batch, groups);
            }
            columns.addAll(accumulators.states(groups, count));
        }
        return Batch.of(count, columns);
    }

    List<DataType> stateTypes() {
        List<DataType> types = new ArrayList<>(layout.keyTypes());
        if (layout.tracksPositions()) {
            types.add(DataType.BIGINT);
        }
        inputs.forEach(input -> types.addAll(input.stateTypes()));
        return types;
    }

    /** The states of all groups, in flat batches. */
    Batches states() {
        int[] groups = new int[groupsPerBatch()];
        return new Batches() {
            private int next;

            @Override
            public @Nullable Batch next() {
                int count = Math.min(groups.length, size() - next);
                if (count == 0) {
                    return null;
                }
                Columns.sequence(groups, next, count);
                next += count;
                List<FlatVector> columns = new ArrayList<>();
                for (int key = 0; key < keyCount; key++) {
                    columns.add(keys.values(key, groups, count));
                }
                if (layout.tracksPositions()) {
                    columns.add(positions().take(groups, count));
                }
                inputs.forEach(input -> columns.addAll(input.states(groups, count)));
                return Batch.of(count, columns);
            }
        };
    }

    void merge(Batch states) {
        int count = states.size();
        int[] groups = InliningBarrier.call(() -> keys.add(states, count));
        makeRoom();
        Iterator<FlatVector> columns = IntStream.iterate(keyCount, column -> column + 1)
                .mapToObj(column -> states.column(column).flat())
                .iterator();
        if (layout.tracksPositions()) {
            notePositions(groups, count, (LongVector) columns.next(), 0);
        }
        inputs.forEach(input -> input.merge(groups, columns, count));
    }

    /** One column of the layout's results, in new arrays. Many threads may ask once nothing more is added. */
    Vector results(int column, int[] groups, int count) {
        if (column < keyCount) {
            return keys.values(column, groups, count);
        }
        int call = column - keyCount;
        for (int input = 0; input < inputs.size(); input++) {
            int calls = layout.inputs().get(input).calls().size();
            if (call < calls) {
                return inputs.get(input).results(call, groups, count);
            }
            call -= calls;
        }
        return layout.tracksPositions()
                ? positions().take(groups, count)
                : new LongVector(new long[count], null, count);
    }

    LongVector positions() {
        return new LongVector(positions, null, size());
    }

    /** Fewer than usual where groups are large. */
    int groupsPerBatch() {
        long affordable = (1L << 20) * size() / (1 + bytes());
        return (int) Math.max(1, Math.min(affordable, Math.min(size(), Batch.MAX_ROWS)));
    }

    long bytes() {
        long bytes = keys.bytes() + (long) positions.length * Long.BYTES;
        for (Accumulators input : inputs) {
            bytes += input.bytes();
        }
        return bytes;
    }

    private void makeRoom() {
        inputs.forEach(input -> input.ensure(size()));
        int before = positions.length;
        if (layout.tracksPositions() && size() > before) {
            positions = Arrays.copyOf(positions, ColumnStore.grown(before, size()));
            Arrays.fill(positions, before, positions.length, Long.MAX_VALUE);
        }
    }

    /** Lowers the positions of the groups from {@code firstGroup} on. */
    private void notePositions(int[] groups, int count, LongVector rows, int firstGroup) {
        long[] values = rows.values();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            if (group >= firstGroup) {
                positions[group] = Math.min(positions[group], values[row]);
            }
        }
    }
}
