package org.legacyfmt.expression;

import java.time.DateTimeException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Computes a function row by row, on boxed values. A strict one is NULL, without a call, where an argument is. */
record BoxedKernel(String name, DataType type, List<DataType> types, boolean strict, Calls.NullableBody body)
        implements Kernel {

    @Override
    public Vector apply(Vector[] arguments, int size) {
        VectorBuilder results = new VectorBuilder(type, size);
        @Nullable Object[] values = new Object[arguments.length];
        @Nullable Object[] constants = new Object[arguments.length];
        boolean isNested = !type.children().isEmpty();
        long arrayBytes = 0;
        try {
            for (int i = 0; i < constants.length; i++) {
                constants[i] = arguments[i] instanceof DictionaryVector coded && coded.isConstant()
                        ? Values.get(types.get(i), coded.dictionary(), 0)
                        : null;
            }
            for (int row = 0; row < size; row++) {
                boolean anyNull = false;
                for (int i = 0; i < values.length; i++) {
                    values[i] = constants[i] != null ? constants[i] : Values.get(types.get(i), arguments[i], row);
                    anyNull |= values[i] == null;
                }
                Object result = strict && anyNull ? null : body.apply(values);
                results.append(result);
                // estimateBytes is an upper bound; a typical array takes a third of it.
                arrayBytes += isNested && result != null ? ObjectVector.estimateBytes(result) / 3 : 0;
                Calls.checkBatchBytes(name, results.textBytes() + arrayBytes);
            }
        } catch (ArithmeticException | DateTimeException e) {
            throw Calls.outOfRange(name, type.kind() == Kind.ARRAY ? type.element() : type, e);
        }
        return results.build();
    }
}
