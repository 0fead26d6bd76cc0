package org.legacyfmt.cli.output;

import com.google.common.base.CharMatcher;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Keeps spreadsheets from running text as a formula, by putting an apostrophe before it. A loader can take it off again. */
public final class FormulaGuard {
    static final char APOSTROPHE = '\'';

    /** East Asian spreadsheets take the full-width signs too. */
    private static final CharMatcher SIGNS = CharMatcher.anyOf("=+-@＝＋－＠");

    private static final CharMatcher BLANK =
            CharMatcher.whitespace().or(CharMatcher.javaIsoControl()).precomputed();
    private static final Pattern NUMBER = Pattern.compile("[+-](\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private FormulaGuard() {}

    /**
     * A regular expression that matches the start of each guarded text and of no other. Its first group is that start
     * without the apostrophe.
     *
     * @param escape spells a character in the dialect at hand
     */
    public static String guardedStart(IntFunction<String> escape) {
        return "^'('*" + characterClass(BLANK, escape) + "*" + characterClass(SIGNS, escape) + ")";
    }

    /** Text that only looks guarded gets an apostrophe too, or the guard could not be undone. */
    static boolean mustGuard(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) == APOSTROPHE) {
            first++;
        }
        boolean looksGuarded = first > 0;
        while (first < text.length() && BLANK.matches(text.charAt(first))) {
            first++;
        }
        if (first == text.length() || !SIGNS.matches(text.charAt(first))) {
            return false;
        }
        return looksGuarded
                || (first < text.length() - 1 && !NUMBER.matcher(text.strip()).matches());
    }

    private static String characterClass(CharMatcher characters, IntFunction<String> escape) {
        StringBuilder members = new StringBuilder("[");
        for (char code = 0; code < Character.MAX_VALUE; code++) {
            if (characters.matches(code)) {
                char first = code;
                while (characters.matches((char) (code + 1))) {
                    code++;
                }
                members.append(escape.apply(first)).append(code == first ? "" : "-" + escape.apply(code));
            }
        }
        return members.append(']').toString();
    }
}
