package org.legacyfmt.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.function.text.LikePattern;
import org.legacyfmt.function.text.Texts;
import org.legacyfmt.function.text.Utf8;

/**
 * A compiled regular expression, for one thread. A text is first searched for a literal that every match contains. The
 * JDK's backtracking matcher, which is the faster on everyday patterns, then gets a budget of steps. If it spends them,
 * RE2/J takes over, which needs linear time. A pattern that only the JDK can run fails instead.
 */
final class Regex {
    /** PostgreSQL's defaults: a dot matches a newline. */
    static final RegexSyntax.Modes POSTGRES = new RegexSyntax.Modes(false, true, false, false);

    /** RE2's defaults, for the functions that come from DuckDB. */
    static final RegexSyntax.Modes RE2 = new RegexSyntax.Modes(false, false, false, false);

    private static final int STEPS_PER_CHARACTER = 50;
    private static final int FREE_STEPS = 2000;
    private static final int MAX_UNMETERED_CHOICES = 20;
    private static final int FREE_STEPS_WITHOUT_FALLBACK = 2_000_000;

    private final String source;
    private final RegexSyntax.Translation translation;
    private final byte[] required;
    private final MeteredText metered = new MeteredText();
    private final @Nullable Matcher backtracking;
    private com.google.re2j.@Nullable Pattern linearPattern;

    /** The matcher of the current text, once RE2/J has taken over. */
    private com.google.re2j.@Nullable Matcher linear;

    private Regex(String source, RegexSyntax.Modes modes) {
        this.source = source;
        this.translation = RegexSyntax.translate(source, modes);
        this.required = translation.required().getBytes(UTF_8);
        try {
            this.backtracking = translation.isFlat() || translation.linear() == null
                    ? Pattern.compile(translation.backtracking()).matcher("")
                    : null;
        } catch (java.util.regex.PatternSyntaxException e) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "The regular expression " + Excerpt.of(source) + " is not supported: " + e.getDescription(),
                    e);
        }
    }

    static Regex compile(String pattern, String flags, RegexSyntax.Modes defaults) {
        RegexSyntax.Modes modes = defaults;
        for (char flag : CharMatcher.anyOf("gq").removeFrom(flags).toCharArray()) {
            modes = withFlag(modes, flag, true);
        }
        return new Regex(flags.contains("q") ? RegexScanner.quote(pattern) : pattern, modes);
    }

    /**
     * The pattern of SIMILAR TO: LIKE's wildcards with the operators of a regular expression. Its one group is between
     * escaped quotes.
     */
    static Regex compileSimilar(String pattern, String escapeText) {
        int escape = LikePattern.escapeOf(escapeText);
        StringBuilder regex = new StringBuilder("^(?U:");
        boolean escaped = false;
        int brackets = 0;
        int classStart = 0;
        int quotes = 0;
        for (int character : pattern.codePoints().toArray()) {
            boolean inClass = brackets > 0;
            if (!escaped && character == escape) {
                escaped = true;
                continue;
            }
            if (escaped && character == '"' && !inClass) {
                regex.append(quotes++ == 0 ? ")(" : ")(?:");
            } else if (escaped && "dswDSW".indexOf(character) >= 0) {
                regex.append('\\').append((char) character);
            } else if (escaped || character == '\\' || (!inClass && ".^$".indexOf(character) >= 0)) {
                regex.append(RegexSyntax.code(character));
            } else if (!inClass && "%_(".indexOf(character) >= 0) {
                regex.append(character == '%' ? ".*" : character == '_' ? "." : "(?:");
            } else {
                // Brackets nest only for a named class, as in [[:alpha:]].
                boolean opens = inClass
                        ? character == ':'
                                && regex.charAt(regex.length() - 1) == '['
                                && regex.lastIndexOf("[", regex.length() - 2) >= classStart
                        : character == '[';
                classStart = inClass ? classStart : regex.length();
                brackets += opens ? 1 : inClass && character == ']' ? -1 : 0;
                regex.appendCodePoint(character);
            }
            escaped = false;
        }
        if (escaped) {
            throw LikePattern.endsInEscape(pattern);
        }
        return new Regex(regex + ")$", POSTGRES);
    }

    static RegexSyntax.Modes withFlag(RegexSyntax.Modes modes, char flag, boolean on) {
        if ("icsmnpwxt".indexOf(flag) < 0) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "The flags of a regular expression are c, g, i, m, n, p, q, s, t, w and x, not " + flag);
        }
        return new RegexSyntax.Modes(
                flag == 'i' ? on : flag != 'c' && modes.ignoresCase(),
                "sw".indexOf(flag) >= 0 ? on : (!on || "mnp".indexOf(flag) < 0) && modes.dotMatchesNewline(),
                "mnw".indexOf(flag) >= 0 ? on : flag != 'p' && modes.anchorsLines(),
                flag == 'x' ? on : flag != 't' && modes.ignoresSpace());
    }

    /** Text that every match contains; may be empty. */
    String requiredText() {
        return translation.required();
    }

    /** False only if the UTF-8 text has no match. */
    boolean mayMatch(byte[] data, int start, int end) {
        return required.length == 0 || Utf8.indexOf(data, start, end, required) >= 0;
    }

    /** Turns to another text. */
    Regex on(String text) {
        boolean hasFallback = translation.linear() != null;
        metered.reset(
                text,
                (long) STEPS_PER_CHARACTER * text.length() + (hasFallback ? FREE_STEPS : FREE_STEPS_WITHOUT_FALLBACK));
        linear = null;
        // The JDK can start a match between the halves of a surrogate pair, and an empty text meters no steps.
        if (backtracking == null || (hasFallback && (text.isEmpty() || Texts.length(text) != text.length()))) {
            fallBack();
        } else if (text.isEmpty() && translation.choices() > MAX_UNMETERED_CHOICES) {
            throw tooManySteps();
        } else {
            backtracking.reset(metered);
        }
        return this;
    }

    /** Finds the first match at or after an index. */
    boolean find(int from) {
        return search(from, false);
    }

    boolean matchesWhole() {
        return search(0, true);
    }

    int groupCount() {
        return linear != null
                ? linear.groupCount()
                : requireNonNull(backtracking).groupCount();
    }

    /** Where a group of the last match starts, or -1 if it took no part. */
    int start(int group) {
        return linear != null
                ? linear.start(group)
                : requireNonNull(backtracking).start(group);
    }

    int end(int group) {
        return linear != null ? linear.end(group) : requireNonNull(backtracking).end(group);
    }

    private boolean search(int from, boolean whole) {
        if (linear == null && backtracking != null) {
            try {
                return whole ? backtracking.matches() : backtracking.find(from);
            } catch (OutOfSteps | StackOverflowError e) {
                fallBack();
            }
        }
        return whole ? requireNonNull(linear).matches() : requireNonNull(linear).find(from);
    }

    private void fallBack() {
        String pattern = translation.linear();
        if (pattern == null) {
            throw tooManySteps();
        }
        if (linearPattern == null) {
            linearPattern = com.google.re2j.Pattern.compile(pattern);
        }
        linear = linearPattern.matcher(metered.toString());
    }

    private QueryException tooManySteps() {
        return new QueryException(
                SqlState.OVER_LIMIT,
                "The regular expression " + Excerpt.of(source)
                        + " takes too many steps; without back-references and look-around it would take linear time");
    }

    /** Counts the characters that a matcher reads. */
    private static final class MeteredText implements CharSequence {
        private String text = "";
        private long steps;

        void reset(String next, long budget) {
            text = next;
            steps = budget;
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            if (--steps < 0) {
                throw new OutOfSteps();
            }
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private static final class OutOfSteps extends RuntimeException {
        OutOfSteps() {
            super(null, null, false, false);
        }
    }
}
