package org.legacyfmt.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Matches a {@link LikePattern} under a collation. A {@code _} stands for one letter with its accents. */
final class CollatedLike implements TextMatcher {
    private static final int NO_MATCH = -1;

    private final CollatedText text;
    private final List<List<CollatedText>> segments;

    CollatedLike(LikePattern pattern, CollationElements elements) {
        this.text = new CollatedText(elements, "");
        this.segments = pattern.segments().stream()
                .map(literals -> literals.stream()
                        .map(literal -> new CollatedText(elements, literal))
                        .toList())
                .toList();
    }

    @Override
    public boolean matches(byte[] data, int start, int end) {
        text.setText(new String(data, start, end - start, UTF_8));
        int position = matchAt(segments.get(0), text, 0);
        for (int i = 1; i < segments.size() && position != NO_MATCH; i++) {
            position = find(segments.get(i), text, position, i == segments.size() - 1);
        }
        return position == text.size();
    }

    private static int find(List<CollatedText> literals, CollatedText text, int from, boolean mustEndText) {
        for (int start = from; start <= text.size(); start = text.skipLetter(start)) {
            int end = matchAt(literals, text, start);
            if (mustEndText ? end == text.size() : end != NO_MATCH) {
                return end;
            }
        }
        return NO_MATCH;
    }

    private static int matchAt(List<CollatedText> literals, CollatedText text, int start) {
        int position = start;
        for (int i = 0; i < literals.size(); i++) {
            position = i > 0 ? text.skipLetter(position) : position;
            if (position > text.size() || !text.hasAt(position, literals.get(i))) {
                return NO_MATCH;
            }
            position += literals.get(i).size();
        }
        return position;
    }
}
