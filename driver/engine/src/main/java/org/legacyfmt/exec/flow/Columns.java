package org.legacyfmt.exec.flow;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/** Small helpers for lists of columns. */
public final class Columns {
    /** What a reusable view stands for before its first use. */
    public static final Batch NO_ROWS = Batch.of(0, List.of());

    private Columns() {}

    public static List<Vector> all(Batch batch, int width) {
        List<Vector> columns = new ArrayList<>(width);
        for (int column = 0; column < width; column++) {
            columns.add(batch.column(column));
        }
        return columns;
    }

    /** A view whose column {@code i} is the batch's {@code columns.get(i)}. */
    public static Batch view(Batch batch, List<Integer> columns) {
        return new Batch() {
            @Override
            public int size() {
                return batch.size();
            }

            @Override
            public Vector column(int index) {
                return batch.column(columns.get(index));
            }

            @Override
            public Vector column(int index, int[] rows, int count) {
                return batch.column(columns.get(index), rows, count);
            }
        };
    }

    public static Vector nulls(DataType type, int size) {
        return DictionaryVector.constant(Values.single(type, null), size);
    }

    /** The numbers from {@code from} up to {@code to}. */
    public static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    public static <T> List<T> pick(List<T> items, List<Integer> positions) {
        return positions.stream().map(items::get).toList();
    }

    public static <T> List<T> append(List<T> items, T last) {
        return concat(items, List.of(last));
    }

    /** Fills an array with the row numbers from {@code first}. */
    public static int[] sequence(int[] rows, int first, int count) {
        for (int i = 0; i < count; i++) {
            rows[i] = first + i;
        }
        return rows;
    }
}
