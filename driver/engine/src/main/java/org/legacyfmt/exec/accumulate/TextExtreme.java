package org.legacyfmt.exec.accumulate;

import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.exec.store.ColumnStore;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.plan.SortKey;

/** MIN or MAX of text or bytes. The groups' values lie in one array, which is compacted when it runs out of room. */
final class TextExtreme implements Accumulator {
    private static final int ABSENT = -1;

    private final DataType type;
    private final SortKey order;
    private final Buffers buffers = new Buffers();
    /** For each group, the prefix of its value, which rules out most rows with one comparison of longs. */
    private long[] bestPrefixes = {};
    /** For each group, where its value starts, and its length or {@link #ABSENT}. */
    private int[] places = {};

    private byte[] text = {};
    private int used;

    TextExtreme(DataType type, boolean greatest) {
        this.type = type;
        this.order = new SortKey(0, greatest, false);
    }

    @Override
    public void grow(int capacity) {
        int before = bestPrefixes.length;
        bestPrefixes = Arrays.copyOf(bestPrefixes, capacity);
        places = Arrays.copyOf(places, 2 * capacity);
        Arrays.fill(bestPrefixes, before, capacity, Long.MAX_VALUE);
        Arrays.fill(places, 2 * before, places.length, ABSENT);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        BytesVector values = (BytesVector) arguments[0];
        long[] prefixes = buffers.longs(count);
        InliningBarrier.run(() -> RowOrder.prefixes(order, values, count, prefixes));
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            if (prefixes[row] <= bestPrefixes[group]
                    && !values.isNull(row)
                    && (prefixes[row] < bestPrefixes[group] || beats(values, row, group))) {
                bestPrefixes[group] = prefixes[row];
                keep(values, row, group);
            }
        }
    }

    @Override
    public boolean ignoresRepeats() {
        return true;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        VectorBuilder values = new VectorBuilder(type, count);
        for (int i = 0; i < count; i++) {
            int start = places[2 * groups[i]];
            int length = places[2 * groups[i] + 1];
            if (length == ABSENT) {
                values.appendNull();
            } else {
                values.appendBytes(text, start, start + length);
            }
        }
        return List.of(values.build());
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        return states(groups, rows.length).get(0);
    }

    @Override
    public long bytes() {
        return 2L * Long.BYTES * bestPrefixes.length + ColumnStore.textCost(text);
    }

    private boolean beats(BytesVector values, int row, int group) {
        int start = places[2 * group];
        int length = places[2 * group + 1];
        if (length == ABSENT) {
            return true;
        }
        int sign = Arrays.compareUnsigned(
                values.data(), values.starts()[row], values.ends()[row], text, start, start + length);
        return order.descending() ? sign > 0 : sign < 0;
    }

    /** Overwrites the group's value where the new one is no longer. */
    private void keep(BytesVector values, int row, int group) {
        int length = values.ends()[row] - values.starts()[row];
        if (length > places[2 * group + 1]) {
            places[2 * group + 1] = ABSENT;
            if (length > text.length - used) {
                InliningBarrier.run(() -> compact(length));
            }
            places[2 * group] = used;
            used += length;
        }
        places[2 * group + 1] = length;
        System.arraycopy(values.data(), values.starts()[row], text, places[2 * group], length);
    }

    /** Leaves room in proportion to the work, so that it is seldom needed. */
    private void compact(int wanted) {
        long needed = wanted;
        for (int at = 1; at < places.length; at += 2) {
            needed += Math.max(0, places[at]);
        }
        byte[] target = new byte[ColumnStore.grown(ColumnStore.grown(0, needed), needed + places.length)];
        used = 0;
        for (int at = 0; at < places.length; at += 2) {
            if (places[at + 1] != ABSENT) {
                BytesVector.copyValue(text, places[at], target, used, places[at + 1]);
                places[at] = used;
                used += places[at + 1];
            }
        }
        text = target;
    }
}
