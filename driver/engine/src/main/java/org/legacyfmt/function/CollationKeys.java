package org.legacyfmt.function;

import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;

/** Turns collated text into ICU sort keys. Once there have been many texts, it uses a {@link SortKeyCache}. */
final class CollationKeys implements Kernel {
    private static final int TEXTS_WORTH_A_CACHE = 8192;

    private final SortKeys sortKeys;
    private final String collation;
    private final Gatherer gatherer = new Gatherer();
    private final Buffers buffers = new Buffers();
    private final TextBuffer keys = new TextBuffer();
    private @Nullable SortKeyCache cache;
    private long seen;

    /** Storing the sum keeps the JIT compiler from removing the prefetches. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    CollationKeys(String collation) {
        this.collation = collation;
        this.sortKeys = new SortKeys(collation);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        seen += size;
        if (cache == null && seen > TEXTS_WORTH_A_CACHE) {
            cache = SortKeyCache.of(collation);
        }
        int[] homes = buffers.ints(size);
        if (cache != null) {
            findHomes(cache, texts, homes, size);
        }
        keys.clear(size);
        for (int row = 0; row < size; row++) {
            if (!texts.isNull(row)) {
                append(texts, row, homes[row]);
            }
            keys.endRow(row);
        }
        return keys.build(texts.nulls(), size);
    }

    private void findHomes(SortKeyCache known, BytesVector texts, int[] homes, int size) {
        for (int row = 0; row < size; row++) {
            homes[row] = known.home(texts.data(), texts.starts()[row], texts.ends()[row]);
        }
        int sum = 0;
        for (int row = 0; row < size; row++) {
            sum += known.prefetch(homes[row]);
        }
        prefetched = sum;
    }

    private void append(BytesVector texts, int row, int home) {
        int start = texts.starts()[row];
        int end = texts.ends()[row];
        SortKeyCache known = end - start <= SortKeyCache.LONGEST_TEXT ? cache : null;
        byte[] entry = known == null ? null : known.find(home, texts.data(), start, end);
        if (entry != null) {
            keys.append(entry, SortKeyCache.keyStart(entry), entry.length);
            return;
        }
        byte[] key = sortKeys.of(texts.text(row));
        keys.append(key);
        if (known != null) {
            known.offer(home, texts.data(), start, end, key);
        }
    }
}
