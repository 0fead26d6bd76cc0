package org.legacyfmt.exec.key;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Gatherer;

/** Finds the ids of one column's values on one thread, remembering them for each entry of the current dictionary. */
final class ColumnLookup {
    /** The memo holds ids plus this, so that 0 means not yet looked up and 1 absent. */
    private static final int BIAS = 2;

    private static final int ENTRIES_PER_ROW = 16;

    private final ValueIds table;
    private final boolean adds;
    private final Gatherer gatherer;
    private final Buffers scratch;
    private final Buffers missing = new Buffers();
    private @Nullable FlatVector dictionary;
    private int[] memo = {};
    private long rowsSeen;

    /** The columns of one key take turns with the gatherer and the scratch arrays. */
    ColumnLookup(ValueIds table, boolean adds, Gatherer gatherer, Buffers scratch) {
        this.gatherer = gatherer;
        this.scratch = scratch;
        this.table = table;
        this.adds = adds;
    }

    /** Writes the ids of the first rows. */
    void ids(Vector values, int count, int[] ids) {
        if (!(values instanceof DictionaryVector coded) || !hasMemoFor(coded)) {
            lookUp(gatherer.flatten(values), count, ids);
            return;
        }
        InliningBarrier.run(() -> {
            if (!recall(coded.codes(), count, ids)) {
                learn(coded, count, ids);
                recall(coded.codes(), count, ids);
            }
        });
    }

    long bytes() {
        return (long) memo.length * Integer.BYTES;
    }

    private void lookUp(FlatVector values, int count, int[] ids) {
        InliningBarrier.run(() -> table.ids(values, count, adds, ids, scratch));
    }

    /** A large dictionary gets its memo only once enough rows have come to pay for it. */
    private boolean hasMemoFor(DictionaryVector coded) {
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            memo = new int[0];
            rowsSeen = 0;
        }
        rowsSeen += coded.size();
        if (memo.length == 0 && coded.dictionary().size() <= rowsSeen * ENTRIES_PER_ROW) {
            memo = new int[coded.dictionary().size()];
        }
        return memo.length > 0;
    }

    /** Says whether every code was known. */
    private boolean recall(int[] codes, int count, int[] ids) {
        int[] known = memo;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            int entry = known[codes[row]];
            ids[row] = entry - BIAS;
            signs |= entry - 1;
        }
        return signs >= 0;
    }

    private void learn(DictionaryVector coded, int count, int[] ids) {
        int[] unknown = missing.ints(count);
        int found = listUnknown(coded.codes(), count, unknown);
        lookUp((FlatVector) gatherer.gather(coded.dictionary(), unknown, found), found, ids);
        remember(unknown, found, ids);
    }

    private int listUnknown(int[] codes, int count, int[] unknown) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            if (memo[codes[row]] == 0) {
                memo[codes[row]] = 1;
                unknown[found++] = codes[row];
            }
        }
        return found;
    }

    private void remember(int[] unknown, int found, int[] ids) {
        for (int i = 0; i < found; i++) {
            memo[unknown[i]] = ids[i] + BIAS;
        }
    }
}
