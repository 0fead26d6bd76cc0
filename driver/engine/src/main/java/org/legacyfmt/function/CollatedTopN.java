package org.legacyfmt.function;

import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.Trait;

/**
 * Passes the texts that may be among the first few in the order of their collation, so that only those need a sort key.
 * Each thread keeps a heap of the best that it has seen, and drops a text that comes after all of them.
 */
public final class CollatedTopN implements Kernel {
    /** A dictionary this small gets its keys once for each entry, which is cheaper still. */
    private static final int SMALL_DICTIONARY = 2 * Batch.MAX_ROWS;

    private static final FlatVector ALL_PASS = Values.single(DataType.BOOLEAN, true);

    private final Comparator<String> order;
    private final int direction;
    private final PriorityQueue<String> worstFirst;
    private final int limit;

    /** The worst of the best texts as they were when the batch began. */
    private final CollatedPivot worst;

    private final Gatherer gatherer = new Gatherer();
    private final Buffers buffers = new Buffers();

    private CollatedTopN(String collation, boolean descending, int limit) {
        Comparator<String> ascending = new SortKeys(collation)::compareRoughly;
        this.order = descending ? ascending.reversed() : ascending;
        this.direction = descending ? -1 : 1;
        this.worstFirst = new PriorityQueue<>(order.reversed());
        this.worst = new CollatedPivot(collation, "");
        this.limit = limit;
    }

    /** The condition for a sort key, if that is one of collated text. Every row that passes it must reach the sort. */
    public static Optional<Expression> filterFor(Expression key, boolean descending, int limit) {
        String collation =
                key.isCallOf(Keys.KEY) ? key.arguments().get(0).type().collation() : null;
        return collation == null
                ? Optional.empty()
                : Optional.of(new Call(
                        "may be in top " + limit,
                        DataType.BOOLEAN,
                        key.arguments(),
                        Set.of(Trait.VOLATILE),
                        () -> new CollatedTopN(collation, descending, limit)));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (arguments[0] instanceof DictionaryVector coded && coded.dictionary().size() <= SMALL_DICTIONARY) {
            return DictionaryVector.constant(ALL_PASS, size);
        }
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        long[] passes = buffers.longs(size);
        boolean isFull = worstFirst.size() == limit;
        if (isFull) {
            worst.moveTo(worstFirst.element());
        }
        for (int row = 0; row < size; row++) {
            boolean passed = texts.isNull(row)
                    || ((!isFull || direction * worst.compareRoughly(texts, row) <= 0) && admit(texts.text(row)));
            passes[row] = passed ? 1 : 0;
        }
        return new LongVector(passes, null, size);
    }

    private boolean admit(String text) {
        int place = worstFirst.size() < limit ? -1 : order.compare(text, worstFirst.element());
        if (place < 0) {
            worstFirst.add(text);
            if (worstFirst.size() > limit) {
                worstFirst.remove();
            }
        }
        return place <= 0;
    }
}
