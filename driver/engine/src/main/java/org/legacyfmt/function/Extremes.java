package org.legacyfmt.function;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.core.vector.VectorOrder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Evaluator;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Kernel;

/** GREATEST and LEAST. They skip NULLs, and of equal values give the first. */
public final class Extremes {
    private Extremes() {}

    public static Kernel kernel(DataType type, int count, boolean greatest) {
        List<Evaluator> keyEvaluators = IntStream.range(0, count)
                .mapToObj(index -> Evaluators.of(Keys.of(new ColumnRef(index, type))))
                .toList();
        Flattener flattener = new Flattener(count);
        int sign = greatest ? 1 : -1;
        Buffers buffers = new Buffers();
        return (arguments, size) -> {
            Batch batch = Batch.of(size, List.of(arguments));
            FlatVector[] keys = flattener.flatten(
                    keyEvaluators.stream().map(key -> key.evaluate(batch)).toArray(Vector[]::new));
            if (Keys.isKey(type)
                    && Arrays.stream(keys).allMatch(key -> key instanceof LongVector && !key.mayHaveNulls())) {
                return ofLongs(keys, greatest, buffers.longs(size), size);
            }
            VectorBuilder results = new VectorBuilder(type, size);
            for (int row = 0; row < size; row++) {
                int best = 0;
                for (int i = 1; i < count; i++) {
                    if (!keys[i].isNull(row)
                            && (keys[best].isNull(row)
                                    || sign * VectorOrder.compare(keys[i], row, keys[best], row) > 0)) {
                        best = i;
                    }
                }
                results.appendRow(arguments[best], row);
            }
            return results.build();
        };
    }

    private static LongVector ofLongs(FlatVector[] arguments, boolean greatest, long[] best, int size) {
        System.arraycopy(((LongVector) arguments[0]).values(), 0, best, 0, size);
        long flip = greatest ? 0 : -1;
        for (int i = 1; i < arguments.length; i++) {
            long[] values = ((LongVector) arguments[i]).values();
            for (int row = 0; row < size; row++) {
                long isBetter = -CompareKernel.isLess(best[row] ^ flip, values[row] ^ flip);
                best[row] ^= (best[row] ^ values[row]) & isBetter;
            }
        }
        return new LongVector(best, null, size);
    }
}
