package org.legacyfmt.exec.accumulate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;

/** ARRAY_AGG of rows that come in order. */
final class ValueList implements Accumulator {
    private static final int BYTES_PER_GROUP = 80;

    private final DataType element;
    private final List<List<@Nullable Object>> lists = new ArrayList<>();
    private long valueBytes;

    ValueList(DataType element) {
        this.element = element;
    }

    @Override
    public void grow(int capacity) {
        while (lists.size() < capacity) {
            lists.add(new ArrayList<>());
        }
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        for (int row = 0; row < count; row++) {
            append(groups[row], Values.get(element, arguments[0], row));
        }
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(DataType.array(element));
    }

    @Override
    public List<FlatVector> states(int[] groups, int count) {
        @Nullable Object[] arrays = new Object[count];
        for (int i = 0; i < count; i++) {
            List<@Nullable Object> list = lists.get(groups[i]);
            arrays[i] = list.isEmpty() ? null : Collections.unmodifiableList(list);
        }
        return List.of(new ObjectVector(arrays, count));
    }

    @Override
    public void merge(int[] groups, FlatVector[] states, int count) {
        for (int row = 0; row < count; row++) {
            if (!states[0].isNull(row)) {
                for (Object value : (List<?>) ((ObjectVector) states[0]).get(row)) {
                    append(groups[row], value);
                }
            }
        }
    }

    @Override
    public FlatVector results(int[] groups, long[] rows) {
        return states(groups, rows.length).get(0);
    }

    @Override
    public long bytes() {
        return (long) lists.size() * BYTES_PER_GROUP + valueBytes;
    }

    private void append(int group, @Nullable Object value) {
        lists.get(group).add(value);
        valueBytes += ObjectVector.estimateBytes(value);
    }
}
