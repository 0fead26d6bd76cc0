package org.legacyfmt.exec.aggregate;

import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.flow.NumberedBatch;
import org.legacyfmt.plan.AggregateCall;

/**
 * What a grouping computes. Its results are the keys, the calls of each input in turn, and each group's position.
 *
 * @param types of the first input, whose last column holds positions
 * @param keys the same columns in every input
 * @param tracksPositions whether a group's position is that of its first row; otherwise it is 0
 */
record GroupLayout(List<DataType> types, List<Integer> keys, List<Input> inputs, boolean tracksPositions) {
    /** One stream of rows, and the calls that it feeds. */
    record Input(List<AggregateCall> calls, List<DataType> types) {}

    List<DataType> keyTypes() {
        return Columns.pick(types, keys);
    }

    List<DataType> resultTypes() {
        List<DataType> results = new ArrayList<>(keyTypes());
        inputs.forEach(input -> input.calls().forEach(call -> results.add(call.type())));
        return NumberedBatch.types(results);
    }
}
