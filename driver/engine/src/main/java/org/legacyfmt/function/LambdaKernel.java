package org.legacyfmt.function;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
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
    private final List<DataType> arrayTypes;
    private final DataType bodyType;
    private final Evaluator body;
    private final Collector collector;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final long[] positions = new long[Batch.MAX_ROWS];

    /** The first arguments are the arrays, and the others are the values that the body captured. */
    LambdaKernel(String name, DataType type, List<DataType> arrayTypes, Expression body, Collector collector) {
        this.name = name;
        this.type = type;
        this.arrayTypes = arrayTypes;
        this.bodyType = body.type();
        this.body = Evaluators.of(body);
        this.collector = collector;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        int[] lengths =
                IntStream.range(0, size).map(row -> length(arguments, row)).toArray();
        List<@Nullable Object> values = evaluateAll(arguments, lengths);
        VectorBuilder results = new VectorBuilder(type, size);
        int start = 0;
        for (int row = 0; row < size; row++) {
            if (lengths[row] < 0) {
                results.appendNull();
            } else {
                results.append(collector.collect(
                        array(arguments, 0, row), new ArrayList<>(values.subList(start, start + lengths[row]))));
                start += lengths[row];
            }
        }
        return results.build();
    }

    /** The length of a row's arrays, or -1 if one is NULL. */
    private int length(Vector[] arguments, int row) {
        int last = arrayTypes.size() - 1;
        if (arguments[0].isNull(row) || arguments[last].isNull(row)) {
            return -1;
        }
        int length = array(arguments, 0, row).size();
        int other = array(arguments, last, row).size();
        if (length != other) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "Cannot pair the elements of arrays of lengths " + length + " and " + other);
        }
        return length;
    }

    private List<@Nullable Object> evaluateAll(Vector[] arguments, int[] lengths) {
        List<@Nullable Object> values = new ArrayList<>();
        int count = 0;
        long bytes = 0;
        for (int row = 0; row < lengths.length; row++) {
            for (int position = 1; position <= lengths[row]; position++) {
                rows[count] = row;
                positions[count++] = position;
                if (count == Batch.MAX_ROWS) {
                    bytes = Calls.checkBatchBytes(name, bytes + evaluate(arguments, count, values));
                    count = 0;
                }
            }
        }
        if (count > 0) {
            evaluate(arguments, count, values);
        }
        return values;
    }

    /** Adds the body's value for each element, and returns roughly the bytes that they take. */
    private long evaluate(Vector[] arguments, int count, List<@Nullable Object> values) {
        List<Vector> columns = new ArrayList<>(List.of(new LongVector(positions, null, count)));
        for (int i = 0; i < arguments.length; i++) {
            columns.add(i < arrayTypes.size() ? elements(arguments, i, count) : arguments[i].take(rows, count));
        }
        Vector result = body.evaluate(Batch.of(count, columns));
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            Object value = Values.get(bodyType, result, i);
            values.add(value);
            bytes += ObjectVector.estimateBytes(value) / 3;
        }
        return bytes;
    }

    private Vector elements(Vector[] arguments, int index, int count) {
        VectorBuilder elements = new VectorBuilder(arrayTypes.get(index).element(), count);
        for (int i = 0; i < count; i++) {
            elements.append(array(arguments, index, rows[i]).get((int) positions[i] - 1));
        }
        return elements.build();
    }

    private List<?> array(Vector[] arguments, int index, int row) {
        return (List<?>) requireNonNull(Values.get(arrayTypes.get(index), arguments[index], row));
    }
}
