package org.legacyfmt.function.regex;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.ibm.icu.text.UnicodeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses a regular expression and writes it out again in the syntax that RE2/J and {@code java.util.regex} share, so that
 * both mean the same by it. Every class becomes explicit ranges, closed over letter case here: RE2/J's own case folding
 * never ends for some ranges, and the JDK's differs.
 */
final class RegexSyntax {
    /** How a pattern is read. {@code (?i)} and its like change them inside it. */
    record Modes(boolean ignoresCase, boolean dotMatchesNewline, boolean anchorsLines, boolean ignoresSpace) {}

    /**
     * @param linear the pattern for RE2/J; null if it has back-references or look-around
     * @param backtracking the pattern for the JDK
     * @param isFlat whether no group repeats and the classes are small, so that the JDK is quick and captures as RE2 does
     * @param choices the groups that branch or repeat, each of which can double the work of backtracking
     * @param required text that every match contains; may be empty
     */
    record Translation(@Nullable String linear, String backtracking, boolean isFlat, int choices, String required) {}

    /** RE2 writes out counted repeats, and follows branches by recursion, so both are bounded here. */
    private static final int MAX_SIZE = 20_000;

    private static final int BRANCH_SIZE = 8;
    private static final int MAX_DEPTH = 100;
    private static final int MAX_COUNT = 1000;
    private static final int MAX_RANGES = 100_000;
    private static final int MAX_FLAT_RANGES = 40;

    /**
     * Always holds, but reads a character: branches that match nothing would otherwise escape the budget of {@link
     * Regex}.
     */
    private static final String STEP = "(?!\\b\\B)";

    private static final String BOUNDARY = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
    private static final Pattern QUANTIFIER =
            Pattern.compile("(?:[*+?]|\\{(?<least>\\d{1,9})(?:,(?<most>\\d{1,9})?)?})\\??");
    private static final Pattern REQUIRED_LETTER = Pattern.compile("\\w(?![\\s#*?{])");
    private static final Pattern GROUP = Pattern.compile(
            "\\((?:\\?(?:(?<look><?[=!])|P?<\\w+>|(?<modes>[a-zA-Z-]*)(?<end>[:)])|(?<comment>#[^)]*\\))))?");

    private final RegexScanner input;
    private final StringBuilder linear = new StringBuilder();
    private final StringBuilder backtracking = new StringBuilder();
    private Modes modes;
    private boolean isUngreedy;
    private boolean isRegular = true;
    private boolean isFlat = true;
    private int ranges;
    private int groups;
    private int choices;

    private String required = "";

    /** The one character that the last atom matches, or -1. */
    private int literal;

    private RegexSyntax(String pattern, Modes modes) {
        this.input = new RegexScanner(pattern);
        this.modes = modes;
    }

    static Translation translate(String pattern, Modes modes) {
        RegexSyntax syntax = new RegexSyntax(pattern, modes);
        syntax.alternatives(0);
        if (!syntax.input.isAtEnd()) {
            throw syntax.input.invalid("a parenthesis is not opened");
        }
        return new Translation(
                syntax.isRegular ? syntax.linear.toString() : null,
                syntax.backtracking.toString(),
                syntax.isFlat,
                syntax.choices,
                syntax.required);
    }

    /** Reads up to a closing parenthesis, and returns the size of RE2's program for it. */
    private long alternatives(int depth) {
        long size = 0;
        boolean branches = false;
        StringBuilder run = new StringBuilder();
        String longest = "";
        for (skipSpace(); !input.isAtEnd() && !input.isAt(")"); skipSpace()) {
            if (input.skip("|")) {
                write("|", input.isAt(REQUIRED_LETTER) ? "|" : "|" + STEP);
                branches = true;
                size += BRANCH_SIZE;
            } else {
                size += piece(depth);
                if (literal < 0) {
                    run.setLength(0);
                } else if (run.appendCodePoint(literal).length() > longest.length()) {
                    longest = run.toString();
                }
            }
            if (size > MAX_SIZE || depth > MAX_DEPTH || ranges > MAX_RANGES) {
                throw input.tooLarge();
            }
        }
        choices += branches ? 1 : 0;
        required = branches ? "" : longest;
        return size;
    }

    /** An atom and its quantifier. */
    private long piece(int depth) {
        int start = linear.length();
        boolean isGroup = input.isAt("(");
        long size = isGroup ? group(depth) : atom();
        skipSpace();
        Matcher quantifier = input.take(QUANTIFIER);
        if (quantifier == null) {
            return size;
        }
        String times = quantifier.group("most") != null ? quantifier.group("most") : quantifier.group("least");
        int count = times == null ? 1 : Integer.parseInt(times);
        if (linear.length() == start
                || count > MAX_COUNT
                || (times != null && Integer.parseInt(quantifier.group("least")) > count)) {
            throw input.invalid("invalid repetition " + quantifier.group());
        }
        String text = quantifier.group();
        boolean isLazy = text.length() > 1 && text.endsWith("?");
        write((isLazy ? text.substring(0, text.length() - 1) : text) + (isLazy == isUngreedy ? "" : "?"));
        isFlat &= !isGroup || text.startsWith("?");
        write("", isGroup ? STEP : "");
        choices += isGroup ? 1 : 0;
        literal = -1;
        return (size + BRANCH_SIZE) * Math.max(1, count);
    }

    private long group(int depth) {
        if (depth > MAX_DEPTH) {
            throw input.tooLarge();
        }
        Matcher open = requireNonNull(input.take(GROUP));
        Modes outside = modes;
        boolean wasUngreedy = isUngreedy;
        literal = -1;
        if (open.group("modes") != null) {
            setModes(open.group("modes"));
        }
        if (open.group("comment") != null || ")".equals(open.group("end"))) {
            return 0;
        }
        boolean captures = open.group("look") == null && open.group("modes") == null;
        isRegular &= open.group("look") == null;
        groups += captures ? 1 : 0;
        write(captures ? "(" : open.group("look") != null ? open.group() : "(?:");
        long size = alternatives(depth + 1) + BRANCH_SIZE;
        if (!input.skip(")")) {
            throw input.invalid("a parenthesis is not closed");
        }
        write(")");
        modes = outside;
        isUngreedy = wasUngreedy;
        literal = -1;
        return size;
    }

    private void setModes(String letters) {
        boolean on = true;
        for (char letter : Lists.charactersOf(letters)) {
            switch (letter) {
                case '-' -> on = false;
                case 'U' -> isUngreedy = on;
                default -> modes = Regex.withFlag(modes, letter, on);
            }
        }
    }

    private long atom() {
        literal = -1;
        if (input.take(QUANTIFIER) != null) {
            throw input.invalid("a quantifier has nothing to repeat");
        }
        if (input.skip("^")) {
            write(modes.anchorsLines() ? "(?m:^)" : "(?:\\A)", modes.anchorsLines() ? "(?<![^\\n])" : "\\A");
        } else if (input.skip("$")) {
            write(modes.anchorsLines() ? "(?m:$)" : "(?:\\z)", modes.anchorsLines() ? "(?![^\\n])" : "\\z");
        } else if (input.skip(".")) {
            write(modes.dotMatchesNewline() ? "(?s:.)" : "[^\\n]");
        } else if (!assertion()) {
            write(input.characters(modes));
        }
        return 1;
    }

    private boolean assertion() {
        if (input.skip("\\A")) {
            write("(?:\\A)");
        } else if (input.skip("\\z") || input.skip("\\Z")) {
            write("(?:\\z)");
        } else if (input.skip("\\b") || input.skip("\\y")) {
            write("(?:\\b)", BOUNDARY);
        } else if (input.skip("\\B") || input.skip("\\Y")) {
            write("(?:\\B)", "(?!" + BOUNDARY + ")");
        } else if (input.skip("\\m") || input.skip("[[:<:]]")) {
            writeIrregular("(?<!\\w)(?=\\w)");
        } else if (input.skip("\\M") || input.skip("[[:>:]]")) {
            writeIrregular("(?<=\\w)(?!\\w)");
        } else {
            int group = input.backReference(groups);
            if (group > 0) {
                writeIrregular((modes.ignoresCase() ? "(?iu:\\" : "(?:\\") + group + ")");
            }
            return group > 0;
        }
        return true;
    }

    private void write(UnicodeSet characters) {
        ranges += characters.getRangeCount();
        isFlat &= characters.getRangeCount() <= MAX_FLAT_RANGES;
        if (characters.size() == 1) {
            literal = characters.charAt(0);
            write(code(literal));
            return;
        }
        StringBuilder text = new StringBuilder(characters.isEmpty() ? "[^\\x{0}-\\x{10ffff}" : "[");
        for (UnicodeSet.EntryRange range : characters.ranges()) {
            text.append(code(range.codepoint))
                    .append(range.codepointEnd > range.codepoint ? "-" + code(range.codepointEnd) : "");
        }
        write(text + "]");
    }

    private void skipSpace() {
        if (modes.ignoresSpace()) {
            input.skipSpaceAndComments();
        }
    }

    private void writeIrregular(String text) {
        isRegular = false;
        write("(?:" + text + ")");
    }

    private void write(String text) {
        write(text, text);
    }

    private void write(String forRe2, String forJdk) {
        linear.append(forRe2);
        backtracking.append(forJdk);
    }

    static String code(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
