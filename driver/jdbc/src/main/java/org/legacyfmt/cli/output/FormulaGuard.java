package org.legacyfmt.cli.output;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Keeps spreadsheets from running text as a formula, by putting an apostrophe before it. */
public final class FormulaGuard {
    /** East Asian spreadsheets take the full-width signs too. */
    private static final CharMatcher SIGNS = CharMatcher.anyOf("=+-@＝＋－＠");

    private static final CharMatcher VISIBLE =
            CharMatcher.whitespace().or(CharMatcher.javaIsoControl()).negate();
    private static final Pattern NUMBER = Pattern.compile("[+-](\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final boolean enabled;
    private long count;

    public FormulaGuard(boolean enabled) {
        this.enabled = enabled;
    }

    /** How many texts were changed. */
    public long count() {
        return count;
    }

    String apply(String text) {
        if (enabled && isFormula(text)) {
            count++;
            return "'" + text;
        }
        return text;
    }

    private static boolean isFormula(String text) {
        int first = VISIBLE.indexIn(text);
        return first >= 0
                && first < text.length() - 1
                && SIGNS.matches(text.charAt(first))
                && !NUMBER.matcher(text.strip()).matches();
    }
}
