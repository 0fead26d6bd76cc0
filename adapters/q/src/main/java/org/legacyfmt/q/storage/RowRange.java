package org.legacyfmt.q.storage;

import java.util.ArrayList;
import java.util.List;

/** The rows from {@code start} up to, but without, {@code end}. */
public record RowRange(long start, long end) {
    /** A 16-byte header takes the place of two 8-byte elements, so compressed blocks end two rows early. */
    private static final int HEADER_ROWS = 2;

    public long size() {
        return end - start;
    }

    /** The first row after {@code row} at which a run of {@code step} rows ends, in step with compressed blocks. */
    public static long nextBoundary(long row, int step) {
        return ((row + HEADER_ROWS) / step + 1) * step - HEADER_ROWS;
    }

    /** The rows that are in both of two ascending lists of ranges. */
    public static List<RowRange> intersect(List<RowRange> left, List<RowRange> right) {
        List<RowRange> common = new ArrayList<>();
        int l = 0;
        int r = 0;
        while (l < left.size() && r < right.size()) {
            long start = Math.max(left.get(l).start, right.get(r).start);
            long end = Math.min(left.get(l).end, right.get(r).end);
            if (start < end) {
                common.add(new RowRange(start, end));
            }
            if (left.get(l).end == end) {
                l++;
            } else {
                r++;
            }
        }
        return common;
    }
}
