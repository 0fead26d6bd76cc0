package org.legacyfmt.expression;

import java.math.BigInteger;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;

/**
 * Computes exact numbers that may outgrow a long, in 128 bits and without boxing them. It gives up on a batch with a value
 * that is wider still, or near the end of its type's range, and the exact kernel then computes that batch or names the fault.
 */
public final class Int128Kernel implements Kernel {
    /** Turns the first argument into the result, or returns false to give up. It may overwrite the second. */
    public interface Step {
        boolean apply(Int128s first, Int128s second);
    }

    private final Step step;
    private final Kernel exact;
    private final Flattener flattener;
    private final int safeBits;
    private final Int128s first = new Int128s();
    private final Int128s second = new Int128s();
    private final Buffers buffers = new Buffers();

    public Int128Kernel(DataType type, int argumentCount, Step step, Kernel exact) {
        this.step = step;
        this.exact = exact;
        this.flattener = new Flattener(argumentCount);
        BigInteger greatest = type.kind() == Kind.DECIMAL
                ? BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE)
                : BigInteger.valueOf(CastLoops.greatestUnits(type));
        this.safeBits = greatest.bitLength() - 1;
    }

    @Override
    public Vector apply(Vector[] vectors, int size) {
        FlatVector[] arguments = flattener.flatten(vectors);
        boolean[] nulls = buffers.anyNull(arguments, size);
        boolean isDone = first.load(arguments[0], nulls, size)
                && (arguments.length == 1 || second.load(arguments[1], nulls, size))
                && step.apply(first, second);
        int bits = isDone ? first.bitLength() : Integer.MAX_VALUE;
        if (bits > safeBits) {
            return exact.apply(arguments, size);
        }
        return bits < Long.SIZE
                ? new LongVector(first.halves().low(), nulls, size)
                : new ObjectVector(first.halves(), nulls, size);
    }
}
