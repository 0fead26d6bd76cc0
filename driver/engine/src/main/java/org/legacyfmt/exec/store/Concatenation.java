package org.legacyfmt.exec.store;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.exec.flow.Pipeline;
import org.legacyfmt.exec.flow.Scope;

/** Joins vectors end to end, on all threads. */
public final class Concatenation {
    private static final int ROWS_PER_TASK = 1 << 17;

    private final List<FlatVector> pieces;
    /** Where each piece's rows start, and its text; and where the last one's end. */
    private final int[] firstRows;

    private final int[] firstBytes;
    private final int size;

    private Concatenation(List<FlatVector> pieces) {
        this.pieces = pieces;
        this.firstRows = new int[pieces.size() + 1];
        this.firstBytes = new int[pieces.size() + 1];
        for (int piece = 0; piece < pieces.size(); piece++) {
            FlatVector vector = pieces.get(piece);
            long bytes = vector instanceof BytesVector text ? text.data().length : 0;
            firstRows[piece + 1] = ColumnStore.grown(0, (long) firstRows[piece] + vector.size());
            firstBytes[piece + 1] = ColumnStore.grown(0, firstBytes[piece] + bytes);
        }
        this.size = firstRows[pieces.size()];
    }

    /** A piece of text should have little else in its array, as all of that is copied. */
    public static FlatVector of(DataType type, List<FlatVector> pieces, Scope scope) {
        if (pieces.isEmpty() || pieces.stream().anyMatch(ObjectVector.class::isInstance)) {
            ColumnStore store = new ColumnStore(type);
            store.expect(pieces.stream().mapToInt(Vector::size).sum());
            pieces.forEach(piece -> store.append(piece, 0, piece.size()));
            return store.view();
        }
        Concatenation joined = new Concatenation(pieces);
        FlatVector target = joined.allocate();
        int piecesPerTask =
                (int) Math.min(pieces.size(), 1 + (long) pieces.size() * ROWS_PER_TASK / (joined.size + 1L));
        Pipeline.forStretches(scope, pieces.size(), piecesPerTask, (from, to) -> {
            for (int piece = from; piece < to; piece++) {
                joined.copy(piece, target);
            }
        });
        return target;
    }

    private FlatVector allocate() {
        boolean[] nulls = pieces.stream().anyMatch(Vector::mayHaveNulls) ? new boolean[size] : null;
        if (pieces.get(0) instanceof BytesVector) {
            return new BytesVector(new byte[firstBytes[pieces.size()]], new int[size], new int[size], nulls, size);
        }
        return pieces.get(0) instanceof LongVector
                ? new LongVector(new long[size], nulls, size)
                : new DoubleVector(new double[size], nulls, size);
    }

    private void copy(int piece, FlatVector target) {
        FlatVector source = pieces.get(piece);
        int at = firstRows[piece];
        int count = source.size();
        boolean[] nulls = source.nulls();
        if (nulls != null) {
            System.arraycopy(nulls, 0, requireNonNull(target.nulls()), at, count);
        }
        if (source instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, ((LongVector) target).values(), at, count);
        } else if (source instanceof DoubleVector doubles) {
            System.arraycopy(doubles.values(), 0, ((DoubleVector) target).values(), at, count);
        } else {
            copyText((BytesVector) source, (BytesVector) target, at, firstBytes[piece]);
        }
    }

    private static void copyText(BytesVector source, BytesVector target, int at, int shift) {
        System.arraycopy(source.data(), 0, target.data(), shift, source.data().length);
        for (int row = 0; row < source.size(); row++) {
            target.starts()[at + row] = source.starts()[row] + shift;
            target.ends()[at + row] = source.ends()[row] + shift;
        }
    }
}
