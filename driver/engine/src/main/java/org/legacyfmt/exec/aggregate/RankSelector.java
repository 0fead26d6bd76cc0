package org.legacyfmt.exec.aggregate;

import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.InliningBarrier;
import org.legacyfmt.core.vector.LongRange;
import org.legacyfmt.exec.accumulate.OrderedWords;
import org.legacyfmt.exec.partition.PartitionedRows;
import org.legacyfmt.exec.partition.PartitionedRows.PageCursor;
import org.legacyfmt.exec.sort.Quickselect;
import org.legacyfmt.expression.Buffers;

/**
 * Finds the values of given ranks among neighbouring rows of a column of numbers, as {@link OrderedWords}. Few rows go to
 * {@link Quickselect}. More are first narrowed down by radix selection, so that they need not fit in memory: each pass
 * keeps the one bucket of a histogram that holds the rank. All ranks share the histograms.
 */
final class RankSelector {
    private static final int MAX_SELECTED = 1 << 16;
    private static final int HISTOGRAM_BITS = 14;
    /** The first histogram spans the values of this many evenly spaced pages. */
    private static final int SAMPLED_PAGES = 16;

    private final PageCursor values;
    private final Buffers page = new Buffers();
    private final Buffers collected = new Buffers();
    private final Quickselect quickselect = new Quickselect();
    private final Map<Bucket, Histogram> histograms = new HashMap<>();
    private @Nullable Bucket selected;
    private int start;
    private int end;

    /** The words within two bounds: how many there are, and how many are less. */
    private record Bucket(long least, long greatest, int count, int below) {
        boolean holds(int rank) {
            return rank >= below && rank - below < count;
        }
    }

    private interface WordLoop {
        void run(long[] words, int from, int to);
    }

    RankSelector(PartitionedRows rows, int column) {
        this.values = rows.cursor(List.of(column));
    }

    /** Turns to the rows from {@code from} up to {@code to}, none of which is NULL. */
    void moveTo(int from, int to) {
        start = from;
        end = to;
        selected = null;
        histograms.clear();
    }

    /** The word that has so many before it in ascending order. */
    long select(int rank) {
        Bucket bucket = selected;
        if (bucket == null || !bucket.holds(rank)) {
            bucket = new Bucket(Long.MIN_VALUE, Long.MAX_VALUE, end - start, 0);
            while (bucket.count() > MAX_SELECTED && bucket.least() != bucket.greatest()) {
                bucket = histograms.computeIfAbsent(bucket, this::count).bucketOf(rank);
            }
            if (bucket.least() != bucket.greatest()) {
                collect(bucket);
            }
            selected = bucket;
        }
        return bucket.least() == bucket.greatest() ? bucket.least() : quickselect.select(rank - bucket.below());
    }

    private Histogram count(Bucket bucket) {
        Histogram histogram = new Histogram(
                bucket, histograms.isEmpty() ? sampleBounds() : new LongRange(bucket.least(), bucket.greatest()));
        forEachPage(histogram::add);
        return histogram;
    }

    private LongRange sampleBounds() {
        LongSummaryStatistics bounds = new LongSummaryStatistics();
        for (long i = 0; i < SAMPLED_PAGES; i++) {
            visitPage((int) (start + (end - start) * i / SAMPLED_PAGES), (words, from, to) -> {
                LongRange range = LongRange.of(words, from, to);
                bounds.accept(range.min());
                bounds.accept(range.max());
            });
        }
        return new LongRange(bounds.getMin(), bounds.getMax());
    }

    private void collect(Bucket bucket) {
        long[] target = collected.longs(bucket.count());
        int[] filled = {0};
        long least = bucket.least();
        long last = bucket.greatest() - least + Long.MIN_VALUE;
        forEachPage((words, from, to) -> {
            int count = filled[0];
            for (int at = from; at < to; at++) {
                if (words[at] - least + Long.MIN_VALUE <= last) {
                    target[count++] = words[at];
                }
            }
            filled[0] = count;
        });
        quickselect.start(target, bucket.count());
    }

    private void forEachPage(WordLoop loop) {
        for (int row = start; row < end; row = values.pageEnd()) {
            visitPage(row, loop);
        }
    }

    /** From a row to the end of its page, or of the rows. */
    private void visitPage(int row, WordLoop loop) {
        int from = values.seek(row);
        int to = from + Math.min(end, values.pageEnd()) - row;
        long[] words = OrderedWords.of(values.column(0), from, to, page);
        InliningBarrier.run(() -> loop.run(words, from, to));
    }

    /** Splits a bucket evenly within a range, with one more bucket at each end for the rest. */
    private static final class Histogram {
        private final Bucket whole;
        private final long min;
        private final long max;
        private final int shift;
        private final int[] counts;

        Histogram(Bucket whole, LongRange range) {
            this.whole = whole;
            this.min = range.min();
            this.max = range.max();
            this.shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - HISTOGRAM_BITS);
            this.counts = new int[(int) ((max - min) >>> shift) + 3];
        }

        void add(long[] words, int from, int to) {
            long last = max - min + Long.MIN_VALUE;
            for (int at = from; at < to; at++) {
                long word = words[at];
                if (word - min + Long.MIN_VALUE <= last) {
                    counts[1 + (int) ((word - min) >>> shift)]++;
                } else if (whole.least() < min || whole.greatest() > max) {
                    counts[word < min ? 0 : counts.length - 1]++;
                }
            }
        }

        Bucket bucketOf(int rank) {
            int index = 0;
            int below = whole.below();
            while (below + counts[index] <= rank) {
                below += counts[index++];
            }
            return new Bucket(index == 0 ? whole.least() : lastOf(index - 1) + 1, lastOf(index), counts[index], below);
        }

        private long lastOf(int index) {
            return switch (counts.length - index) {
                case 1 -> whole.greatest();
                case 2 -> max;
                default -> min + ((long) index << shift) - 1;
            };
        }
    }
}
