package org.legacyfmt.function.text;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.legacyfmt.expression.ValueLimits;

/** Strings, counted in code points as SQL counts them. */
public final class Texts {
    private Texts() {}

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The index after so many characters, kept within the text. */
    public static int offset(String text, long characters) {
        return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(characters, length(text))));
    }

    public static String join(String separator, List<String> pieces) {
        long length = (pieces.size() - 1L) * separator.length();
        for (String piece : pieces) {
            length += piece.length();
        }
        ValueLimits.checkLength(length);
        return String.join(separator, pieces);
    }

    /** Maps each character to one character. */
    static String map(String text, IntUnaryOperator mapping) {
        StringBuilder mapped = new StringBuilder(text.length());
        text.codePoints().map(mapping).forEach(mapped::appendCodePoint);
        return mapped.toString();
    }
}
