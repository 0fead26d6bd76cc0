package org.legacyfmt.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Matches a {@link LikePattern} by code point, on the bytes as they are stored. */
final class BytesLike implements TextMatcher {
    private static final int NO_MATCH = -1;

    private final byte[][][] segments;

    BytesLike(LikePattern pattern) {
        segments = pattern.segments().stream()
                .map(literals ->
                        literals.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new))
                .toArray(byte[][][]::new);
    }

    @Override
    public boolean matches(byte[] data, int start, int end) {
        int position = matchAt(segments[0], data, start, end);
        if (segments.length == 1 || position == NO_MATCH) {
            return position == end;
        }
        int limit = matchBefore(segments[segments.length - 1], data, position, end);
        if (limit == NO_MATCH) {
            return false;
        }
        for (int i = 1; i < segments.length - 1 && position != NO_MATCH; i++) {
            position = find(segments[i], data, position, limit);
        }
        return position != NO_MATCH;
    }

    /** Where the segment ends, if it starts at {@code start}. */
    private static int matchAt(byte[][] literals, byte[] data, int start, int end) {
        int position = start;
        for (int i = 0; i < literals.length; i++) {
            if (i > 0) {
                if (position == end) {
                    return NO_MATCH;
                }
                position = Utf8.skip(data, position, end, 1);
            }
            if (end - position < literals[i].length || !Utf8.isAt(data, position, literals[i])) {
                return NO_MATCH;
            }
            position += literals[i].length;
        }
        return position;
    }

    /** Where the segment starts, if it ends at {@code end}. */
    private static int matchBefore(byte[][] literals, byte[] data, int start, int end) {
        int position = end;
        for (int i = literals.length - 1; i >= 0; i--) {
            position -= literals[i].length;
            if (position < start || !Utf8.isAt(data, position, literals[i]) || (i > 0 && position == start)) {
                return NO_MATCH;
            }
            position = i > 0 ? Utf8.skipBack(data, start, position, 1) : position;
        }
        return position;
    }

    /** Where the first occurrence of the segment ends. */
    private static int find(byte[][] literals, byte[] data, int start, int end) {
        byte[] first = literals[0];
        int from = start;
        while (true) {
            int candidate = first.length == 0 ? from : Utf8.indexOf(data, from, end, first);
            if (candidate < 0) {
                return NO_MATCH;
            }
            int after = literals.length == 1 ? candidate + first.length : matchAt(literals, data, candidate, end);
            if (after != NO_MATCH || candidate == end) {
                return after;
            }
            from = Utf8.skip(data, candidate, end, 1);
        }
    }
}
