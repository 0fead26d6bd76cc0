package org.legacyfmt.q.log;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The lexical rules of a q script: comments, continued lines, strings and brackets. */
final class ScriptText {
    /** Includes the no-break space of text that was pasted, and the byte order mark of one that an editor saved. */
    private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

    private static final Pattern TABLE_START = Pattern.compile("[\\w.]++ *+::? *+\\( *+\\[");

    private ScriptText() {}

    /** The statements without their comments, each on one line. */
    static List<String> statements(String script) {
        List<StringBuilder> lines = new ArrayList<>(List.of(new StringBuilder()));
        int openBlocks = 0;
        int openBrackets = 0;
        for (String raw : script.lines().toList()) {
            String line = BLANK.replaceFrom(CharMatcher.is('\uFEFF').removeFrom(raw), ' ')
                    .stripTrailing();
            // A slash alone opens a block comment and a backslash closes it. Outside one, it ends the script.
            if (line.equals("/")) {
                openBlocks++;
            } else if (line.equals("\\") && openBlocks-- == 0) {
                break;
            } else if (openBlocks == 0 && !line.equals("\\")) {
                String code = withoutComment(line);
                if (startsStatement(code, openBrackets)) {
                    lines.add(new StringBuilder());
                    openBrackets = 0;
                }
                lines.get(lines.size() - 1).append(code).append(' ');
                String syntax = withBlankStrings(code);
                openBrackets += CharMatcher.anyOf("([{").countIn(syntax)
                        - CharMatcher.anyOf(")]}").countIn(syntax);
            }
        }
        return lines.stream().flatMap(line -> split(line.toString()).stream()).toList();
    }

    /** Splits at the semicolons that lie outside brackets and strings, and drops blank parts. */
    static List<String> split(String text) {
        String syntax = withBlankStrings(text);
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int at = 0; at < syntax.length(); at++) {
            depth += depthChange(syntax.charAt(at));
            if (depth == 0 && syntax.charAt(at) == ';') {
                parts.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        parts.add(text.substring(start).strip());
        parts.removeIf(String::isEmpty);
        return parts;
    }

    /** The position of the bracket that closes the one at {@code open}, or -1. */
    static int closing(String text, int open) {
        String syntax = withBlankStrings(text);
        int depth = 0;
        for (int at = open; at < syntax.length(); at++) {
            depth += depthChange(syntax.charAt(at));
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    /**
     * In q, a line continues the last one if it is indented. So that a definition reads alike however it was indented
     * afterwards, open brackets also continue a statement, and the start of a table begins one if none are open.
     */
    private static boolean startsStatement(String code, int openBrackets) {
        if (code.isBlank()) {
            return false;
        }
        boolean indented = code.startsWith(" ");
        boolean table = TABLE_START.matcher(code.strip()).lookingAt();
        return openBrackets > 0 ? table && !indented : table || !indented;
    }

    /** A comment starts with a slash at the start of a line or after a space. */
    private static String withoutComment(String line) {
        int slash = (" " + withBlankStrings(line)).indexOf(" /");
        return slash < 0 ? line : line.substring(0, slash);
    }

    /** Overwrites what lies between quotes, so that only syntax is left, at the same positions. */
    private static String withBlankStrings(String text) {
        char[] chars = text.toCharArray();
        boolean quoted = false;
        boolean escaped = false;
        for (int at = 0; at < chars.length; at++) {
            char next = chars[at];
            if (next == '"' && !escaped) {
                quoted = !quoted;
            } else if (quoted) {
                chars[at] = '_';
            }
            escaped = quoted && !escaped && next == '\\';
        }
        return new String(chars);
    }

    private static int depthChange(char next) {
        return "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
    }
}
