package org.legacyfmt.cli.parquet;

import org.apache.parquet.column.statistics.Statistics;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.FlatVector;

/**
 * The values of one column's pages that are not NULL. They are indices into a dictionary until that stops paying, and
 * plain from that page on.
 */
interface PageValues {
    /** Pages this small keep their buffers in the processor's cache, and out of the collector's humongous regions. */
    int PAGE_VALUES = 1 << 14;

    /** A dictionary is judged once it has seen this many values. */
    int TRIAL_VALUES = 8192;

    int MAX_DICTIONARY_BYTES = 1 << 20;

    /** The new length of an array that must hold so many values. Two steps reach a full page. */
    static int grown(int needed) {
        return needed <= Batch.MAX_ROWS ? Batch.MAX_ROWS : Math.max(PAGE_VALUES + Batch.MAX_ROWS, needed + needed / 4);
    }

    /** Whether a dictionary is too large, or has a new entry for nearly every value. */
    static boolean isFutile(int entries, int bytes, long values, boolean isPageEnd) {
        return bytes > MAX_DICTIONARY_BYTES || ((isPageEnd || values >= TRIAL_VALUES) && entries >= 0.9 * values);
    }

    /**
     * Adds some rows of a vector.
     *
     * @param isDictionary whether later calls are likely to bring the same vector
     */
    void add(FlatVector vector, int[] rows, int count, boolean isDictionary);

    /** Roughly what the page's values take. */
    int pageBytes();

    /** Writes the page's values and starts the next page. Returns whether they are indices. */
    boolean writePage(PageBuffer page, Statistics<?> statistics);

    /** Writes the entries that the indices of all pages point to, and returns how many there are. */
    int writeDictionary(PageBuffer page);
}
