package org.legacyfmt.function;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;

/** Evaluates a lambda's body on batches of elements, gathered from the arrays of many rows. */
final class LambdaKernel implements Kernel {
    /** Makes a row's result from its elements and the body's value for each. */
    interface Collector {
        @Nullable
        Object collect(List<?> elements, List<@Nullable Object> values);
    }

    private final String name;
    private final DataType type;
    private final DataType arrayType;
    private final DataType bodyType;
    private final Evaluator body;
    private final Collector collector;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final long[] positions = new long[Batch.MAX_ROWS];

    LambdaKernel(String name, DataType type, DataType arrayType, Expression body, Collector collector) {
        this.name = name;
        this.type = type;
        this.arrayType = arrayType;
        this.bodyType = body.type();
        this.body = Evaluators.of(body);
        this.collector = collector;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        List<@Nullable Object> values = evaluateAll(arguments, size);
        VectorBuilder results = new VectorBuilder(type, size);
        int start = 0;
        for (int row = 0; row < size; row++) {
            if (Values.get(arrayType, arguments[0], row) instanceof List<?> elements) {
                results.append(
                        collector.collect(elements, new ArrayList<>(values.subList(start, start + elements.size()))));
                start += elements.size();
            } else {
                results.appendNull();
            }
        }
        return results.build();
    }

    private List<@Nullable Object> evaluateAll(Vector[] arguments, int size) {
        List<@Nullable Object> values = new ArrayList<>();
        VectorBuilder elements = new VectorBuilder(arrayType.element(), size);
        int count = 0;
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            List<?> array = Values.get(arrayType, arguments[0], row) instanceof List<?> items ? items : List.of();
            for (int i = 0; i < array.size(); i++) {
                elements.append(array.get(i));
                rows[count] = row;
                positions[count++] = i + 1L;
                if (count == Batch.MAX_ROWS) {
                    bytes = Calls.checkBatchBytes(name, bytes + evaluate(elements.build(), arguments, values));
                    elements = new VectorBuilder(arrayType.element(), count);
                    count = 0;
                }
            }
        }
        if (count > 0) {
            evaluate(elements.build(), arguments, values);
        }
        return values;
    }

    /** Adds the body's value for each element, and returns the bytes of the text and arrays among them. */
    private long evaluate(Vector elements, Vector[] arguments, List<@Nullable Object> values) {
        int count = elements.size();
        List<Vector> columns = new ArrayList<>(List.of(elements, new LongVector(positions, null, count)));
        for (int i = 1; i < arguments.length; i++) {
            columns.add(arguments[i].take(rows, count));
        }
        Vector result = body.evaluate(Batch.of(count, columns));
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            Object value = Values.get(bodyType, result, i);
            values.add(value);
            bytes += value instanceof List || value instanceof String ? ObjectVector.estimateBytes(value) / 3 : 0;
        }
        return bytes;
    }
}
