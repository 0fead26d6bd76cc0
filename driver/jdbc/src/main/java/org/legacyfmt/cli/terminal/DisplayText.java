package org.legacyfmt.cli.terminal;

import com.google.common.base.CharMatcher;
import com.google.common.escape.CharEscaperBuilder;
import com.google.common.escape.Escaper;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacter.EastAsianWidth;
import com.ibm.icu.lang.UCharacter.HangulSyllableType;
import com.ibm.icu.lang.UProperty;
import java.util.HexFormat;
import java.util.stream.IntStream;

/** Text as a terminal shows it. */
public final class DisplayText {
    private static final int SOFT_HYPHEN = 0xad;
    private static final Escaper ESCAPER = escaper();

    private DisplayText() {}

    /** Writes the characters that a terminal would obey, rather than show, as JSON's escapes. */
    public static String escape(String text) {
        return ESCAPER.escape(text);
    }

    /** The width of escaped text, in terminal cells. */
    public static int width(String text) {
        return CharMatcher.ascii().matchesAllOf(text)
                ? text.length()
                : text.codePoints().map(DisplayText::cells).sum();
    }

    private static int cells(int codePoint) {
        int category = UCharacter.getType(codePoint);
        int syllablePart = UCharacter.getIntPropertyValue(codePoint, UProperty.HANGUL_SYLLABLE_TYPE);
        if (category == UCharacter.NON_SPACING_MARK
                || category == UCharacter.ENCLOSING_MARK
                || (category == UCharacter.FORMAT && codePoint != SOFT_HYPHEN)
                || syllablePart == HangulSyllableType.VOWEL_JAMO
                || syllablePart == HangulSyllableType.TRAILING_JAMO) {
            return 0;
        }
        int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
        return width == EastAsianWidth.WIDE || width == EastAsianWidth.FULLWIDTH ? 2 : 1;
    }

    private static Escaper escaper() {
        CharEscaperBuilder escapes = new CharEscaperBuilder();
        IntStream.rangeClosed(0, 0x2069)
                .filter(DisplayText::isObeyed)
                .forEach(code ->
                        escapes.addEscape((char) code, "\\u" + HexFormat.of().toHexDigits((char) code)));
        return escapes.addEscape('\t', "\\t")
                .addEscape('\n', "\\n")
                .addEscape('\r', "\\r")
                .toEscaper();
    }

    /** Controls, the line and paragraph separators, and what overrides the direction of writing. */
    private static boolean isObeyed(int code) {
        return Character.isISOControl(code) || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    }
}
