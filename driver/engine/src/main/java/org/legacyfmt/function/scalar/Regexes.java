package org.legacyfmt.function.scalar;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Compiles regular expressions with RE2, which matches in linear time. */
final class Regexes {
    /** RE2 writes out counted repeats, and follows branches by recursion, so both are bounded here. */
    private static final int MAX_SIZE = 20_000;

    private static final int BRANCH_SIZE = 8;
    private static final int MAX_DEPTH = 100;
    private static final java.util.regex.Pattern COUNT = java.util.regex.Pattern.compile("\\{(\\d{1,9}),?(\\d{1,9})?}");

    private Regexes() {}

    static Pattern compile(String pattern, String flags) {
        int options = 0;
        for (int i = 0; i < flags.length(); i++) {
            options = switch (flags.charAt(i)) {
                case 'i' -> options | Pattern.CASE_INSENSITIVE;
                case 'c' -> options & ~Pattern.CASE_INSENSITIVE;
                case 's' -> options | Pattern.DOTALL;
                case 'm', 'n' -> options | Pattern.MULTILINE;
                case 'g' -> options;
                default ->
                    throw new QueryException(
                            SqlState.INVALID_ARGUMENT,
                            "The flags of a regular expression are c, g, i, m, n and s, not " + Excerpt.of(flags));
            };
        }
        if (!isSmall(pattern)) {
            throw new QueryException(
                    SqlState.OVER_LIMIT, "The regular expression " + Excerpt.of(pattern) + " is too large");
        }
        try {
            return Pattern.compile(pattern, options);
        } catch (PatternSyntaxException e) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    Excerpt.of(pattern) + " is not a valid regular expression: " + e.getDescription(),
                    e);
        }
    }

    /** The pattern of SIMILAR TO: LIKE's wildcards with the operators of a regular expression. */
    static Pattern compileSimilar(String pattern, String escapeText) {
        int escape = LikePattern.escapeOf(escapeText);
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        boolean inClass = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && character == escape) {
                escaped = true;
            } else if (escaped || character == '\\' || (!inClass && ".^$".indexOf(character) >= 0)) {
                regex.append("\\x{").append(Integer.toHexString(character)).append('}');
                escaped = false;
            } else if (!inClass && (character == '%' || character == '_')) {
                regex.append(character == '%' ? ".*" : ".");
            } else {
                inClass = character == '[' || (inClass && character != ']');
                regex.appendCodePoint(character);
            }
        }
        if (escaped) {
            throw LikePattern.endsInEscape(pattern);
        }
        return compile(regex.toString(), "s");
    }

    private static boolean isSmall(String pattern) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        Matcher count = COUNT.matcher(pattern);
        long size = 0;
        long lastAtom = 1;
        for (int i = 0; i < pattern.length() && size <= MAX_SIZE && groupStarts.size() <= MAX_DEPTH; i++) {
            char character = pattern.charAt(i);
            if (character == '(') {
                groupStarts.push(size);
            } else if (character == ')' && !groupStarts.isEmpty()) {
                size += BRANCH_SIZE;
                lastAtom = size - groupStarts.pop();
            } else if ("*+?|".indexOf(character) >= 0) {
                size += BRANCH_SIZE;
                lastAtom += BRANCH_SIZE;
            } else if (character == '{' && count.region(i, pattern.length()).lookingAt()) {
                long times = Long.parseLong(count.group(count.group(2) == null ? 1 : 2));
                lastAtom = (lastAtom + BRANCH_SIZE) * Math.max(1, times);
                size += lastAtom;
                i = count.end() - 1;
            } else {
                int end = endOfAtom(pattern, i);
                size += end - i + 1;
                lastAtom = 1;
                i = end;
            }
        }
        return size <= MAX_SIZE && groupStarts.size() <= MAX_DEPTH;
    }

    /** The last index of the character, escape, quotation or class that starts here. */
    private static int endOfAtom(String pattern, int start) {
        if (pattern.startsWith("\\Q", start)) {
            return after(pattern, "\\E", start);
        }
        if (pattern.startsWith("\\x{", start)) {
            return after(pattern, "}", start);
        }
        if (pattern.charAt(start) != '[') {
            return pattern.charAt(start) == '\\' ? start + 1 : start;
        }
        int first = start + (pattern.startsWith("[^", start) ? 2 : 1);
        int end = first;
        for (; end < pattern.length() && (end == first || pattern.charAt(end) != ']'); end++) {
            if (pattern.startsWith("[:", end) && pattern.indexOf(":]", end) >= 0) {
                end = after(pattern, ":]", end);
            } else if (pattern.charAt(end) == '\\') {
                end++;
            }
        }
        return end;
    }

    private static int after(String pattern, String closing, int from) {
        int at = pattern.indexOf(closing, from);
        return at < 0 ? pattern.length() : at + closing.length() - 1;
    }
}
