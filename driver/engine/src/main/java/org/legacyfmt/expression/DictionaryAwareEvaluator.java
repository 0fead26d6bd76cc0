package org.legacyfmt.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.error.QueryException;

/**
 * Dictionary-aware evaluation: computes an expression of one column once for each entry of that column's dictionary,
 * and reuses the codes. It starts once enough rows have come to pay for it, or at once if enough came for the dictionary
 * before: the blocks of a table are much alike.
 */
final class DictionaryAwareEvaluator implements Evaluator {
    private static final int ALWAYS_WORTH_IT = 64;
    private static final long MAX_RESULT_BYTES = 8 << 20;

    private final int column;
    private final DataType type;
    private final Evaluator perRow;

    /** Null where computing each row is about as quick as coding it. */
    private final @Nullable RangeCoder coder;

    private @Nullable FlatVector dictionary;
    private @Nullable FlatVector results;
    private byte @Nullable [] passes;
    private boolean allPass;
    private long rowsSeen;
    private long rowsOfLastDictionary;
    private boolean tried;

    DictionaryAwareEvaluator(Expression expression, Evaluator perRow) {
        this.column = expression.columns().nextSetBit(0);
        this.type = expression.type();
        this.perRow = perRow;
        this.coder = RangeCoder.paysFor(expression) ? new RangeCoder() : null;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (input(batch) instanceof DictionaryVector coded) {
            FlatVector entries = resultsFor(coded);
            if (entries != null) {
                return new DictionaryVector(entries, coded.codes(), coded.size());
            }
        }
        return perRow.evaluate(batch);
    }

    Selector selector(Selector fallback) {
        return (batch, rows) -> {
            if (input(batch) instanceof DictionaryVector coded) {
                FlatVector entries = resultsFor(coded);
                if (entries != null) {
                    return InliningBarrier.call(
                            () -> select(passes((LongVector) entries), coded.codes(), coded.size(), rows));
                }
            }
            return fallback.select(batch, rows);
        };
    }

    private Vector input(Batch batch) {
        Vector values = batch.column(column);
        RangeCoder ranges = coder;
        return ranges == null ? values : InliningBarrier.call(() -> ranges.code(values));
    }

    private int select(byte[] passing, int[] codes, int size, int[] rows) {
        if (allPass) {
            for (int row = 0; row < size; row++) {
                rows[row] = row;
            }
            return size;
        }
        if (passing.length == 0) {
            return 0;
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += passing[codes[row]];
        }
        return count;
    }

    /** A look-up table with 1 for each entry that passes the condition, or an empty one if none does. */
    private byte[] passes(LongVector truths) {
        if (passes == null) {
            byte[] table = new byte[truths.size()];
            int passing = 0;
            for (int entry = 0; entry < table.length; entry++) {
                table[entry] = truths.isNull(entry) ? 0 : (byte) truths.values()[entry];
                passing += table[entry];
            }
            allPass = passing == table.length;
            passes = passing == 0 ? new byte[0] : table;
        }
        return passes;
    }

    private @Nullable FlatVector resultsFor(DictionaryVector coded) {
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            passes = null;
            rowsOfLastDictionary = results == null && tried ? 0 : rowsSeen;
            results = null;
            rowsSeen = 0;
            tried = false;
        }
        rowsSeen += coded.dictionary().size() <= Batch.MAX_ROWS ? coded.size() : countPresent(coded);
        int entries = coded.dictionary().size();
        // Entries lie in order where rows are scattered, so that they are worth it for fewer rows, unless the results
        // are text.
        long expected =
                type.kind().storage() == Kind.Storage.BYTES ? rowsOfLastDictionary / 2 : rowsOfLastDictionary * 3 / 2;
        if (!tried && entries <= Math.max(rowsSeen, expected) + ALWAYS_WORTH_IT) {
            tried = true;
            results = InliningBarrier.call(() -> evaluateAll(coded.dictionary()));
        }
        return results;
    }

    /** A NULL costs next to nothing either way, so it does not pay for any entry. */
    private static int countPresent(DictionaryVector coded) {
        boolean[] nulls = coded.dictionary().nulls();
        int[] codes = coded.codes();
        int count = coded.size();
        for (int row = 0; nulls != null && row < coded.size(); row++) {
            count -= nulls[codes[row]] ? 1 : 0;
        }
        return count;
    }

    private @Nullable FlatVector evaluateAll(FlatVector entries) {
        // The size of arrays is not counted, so there may be no more of them than in a batch.
        if (entries.size() > (type.kind() == Kind.ARRAY ? Batch.MAX_ROWS : MAX_RESULT_BYTES / Long.BYTES)) {
            return null;
        }
        VectorBuilder builder = new VectorBuilder(type, entries.size());
        int[] rows = new int[Math.min(entries.size(), Batch.MAX_ROWS)];
        Gatherer gatherer = new Gatherer();
        try {
            for (int start = 0; start < entries.size(); start += rows.length) {
                int first = start;
                int count = Math.min(rows.length, entries.size() - start);
                Arrays.setAll(rows, i -> first + i);
                appendAll(builder, perRow.evaluate(new Entries(gatherer.gather(entries, rows, count))));
                if (builder.textBytes() > MAX_RESULT_BYTES) {
                    return null;
                }
            }
        } catch (QueryException e) {
            // The entry that failed may be in no row that the query reaches. If it is, that row will fail.
            return null;
        }
        return builder.build();
    }

    private static void appendAll(VectorBuilder builder, Vector values) {
        for (int row = 0; row < values.size(); row++) {
            builder.appendRow(values, row);
        }
    }

    private record Entries(Vector values) implements Batch {
        @Override
        public int size() {
            return values.size();
        }

        @Override
        public Vector column(int index) {
            return values;
        }
    }
}
