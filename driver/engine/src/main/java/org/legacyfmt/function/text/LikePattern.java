package org.legacyfmt.function.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;

/**
 * A LIKE pattern, as the segments between its {@code %} signs. A segment is the literals between its {@code _} signs.
 *
 * <p>The first segment must start the text and the last must end it. For those between, the earliest place is as good
 * as any, so matching never backtracks.
 */
public record LikePattern(List<List<String>> segments) {
    public static final Constant DEFAULT_ESCAPE = Constant.of("\\");

    private static final List<String> EMPTY = List.of("");

    static LikePattern parse(String pattern, String escapeText) {
        int escape = escapeOf(escapeText);
        List<List<String>> segments = new ArrayList<>();
        List<String> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && character == escape) {
                escaped = true;
            } else if (escaped || (character != '%' && character != '_')) {
                literal.appendCodePoint(character);
                escaped = false;
            } else {
                literals.add(literal.toString());
                literal.setLength(0);
                if (character == '%') {
                    segments.add(List.copyOf(literals));
                    literals.clear();
                }
            }
        }
        if (escaped) {
            throw endsInEscape(pattern);
        }
        literals.add(literal.toString());
        segments.add(List.copyOf(literals));
        return new LikePattern(segments);
    }

    static LikePattern startingWith(String text) {
        return new LikePattern(List.of(List.of(text), EMPTY));
    }

    static LikePattern endingWith(String text) {
        return new LikePattern(List.of(EMPTY, List.of(text)));
    }

    static LikePattern containing(String text) {
        return new LikePattern(List.of(EMPTY, List.of(text), EMPTY));
    }

    /** The escape character, or -1 for none. */
    public static int escapeOf(String text) {
        if (text.codePointCount(0, text.length()) > 1) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "ESCAPE takes one character, not " + Excerpt.of(text));
        }
        return text.isEmpty() ? -1 : text.codePointAt(0);
    }

    public static QueryException endsInEscape(String pattern) {
        return new QueryException(
                SqlState.INVALID_ARGUMENT, "The pattern " + Excerpt.of(pattern) + " ends in its escape character");
    }

    LikePattern mapLiterals(UnaryOperator<String> mapping) {
        return new LikePattern(segments.stream()
                .map(literals -> literals.stream().map(mapping).toList())
                .toList());
    }
}
