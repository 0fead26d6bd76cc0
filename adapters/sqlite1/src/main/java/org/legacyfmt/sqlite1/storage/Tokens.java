package org.legacyfmt.sqlite1.storage;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import org.legacyfmt.core.FormatException;

/** A cursor over the tokens of a stored statement, in which each character stands for one byte. */
final class Tokens {
    private enum Type {
        WORD,
        STRING,
        SYMBOL,
        END
    }

    private final Path file;
    private final String sql;
    private Type type = Type.END;
    private int start;
    private int end;
    private int previousEnd;

    Tokens(Path file, String sql) {
        this.file = file;
        this.sql = sql;
        advance();
    }

    /** Whether the token is this bare word or symbol. A quoted token is never a keyword. */
    boolean is(String text) {
        return type != Type.STRING && end - start == text.length() && Ascii.equalsIgnoreCase(text(), text);
    }

    /** Whether the token is a string, or a word that does not start a number. */
    boolean isName() {
        return type == Type.STRING || (type == Type.WORD && !Character.isDigit(sql.charAt(start)));
    }

    boolean atEnd() {
        return type == Type.END;
    }

    boolean accept(String text) {
        boolean found = is(text);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String text) {
        if (!accept(text)) {
            throw expected(text);
        }
    }

    String name() {
        if (type != Type.WORD && type != Type.STRING) {
            throw expected("a name");
        }
        String name = text();
        if (type == Type.STRING) {
            String quote = name.substring(0, 1);
            name = name.substring(1, name.length() - 1).replace(quote + quote, quote);
        }
        advance();
        return name;
    }

    /** Passes one token, or a parenthesis with all that it holds. */
    void skip() {
        int depth = 0;
        do {
            if (atEnd()) {
                throw expected(")");
            }
            if (is("(")) {
                depth++;
            } else if (is(")")) {
                depth--;
            }
            advance();
        } while (depth > 0);
    }

    int position() {
        return start;
    }

    /** The text as written, from a position up to the last token passed. */
    String textSince(int position) {
        return position < previousEnd ? sql.substring(position, previousEnd) : "";
    }

    FormatException expected(String what) {
        return FormatException.damaged(file, "a CREATE statement lacks " + what + " at character " + (start + 1));
    }

    private String text() {
        return sql.substring(start, end);
    }

    private void advance() {
        previousEnd = end;
        start = afterSpace(end);
        end = start;
        if (start == sql.length()) {
            type = Type.END;
            return;
        }
        char first = sql.charAt(end++);
        if (first == '\'' || first == '"') {
            type = Type.STRING;
            passString(first);
        } else if (isWordPart(first)) {
            type = Type.WORD;
            while (end < sql.length() && isWordPart(sql.charAt(end))) {
                end++;
            }
        } else {
            type = Type.SYMBOL;
        }
    }

    private void passString(char quote) {
        while (true) {
            end = sql.indexOf(quote, end) + 1;
            if (end == 0) {
                throw expected("the end of the string");
            }
            if (end == sql.length() || sql.charAt(end) != quote) {
                return;
            }
            end++;
        }
    }

    private int afterSpace(int from) {
        int position = from;
        while (position < sql.length()) {
            if (sql.startsWith("--", position)) {
                int lineEnd = sql.indexOf('\n', position);
                position = lineEnd < 0 ? sql.length() : lineEnd;
            } else if (sql.charAt(position) <= ' ') {
                position++;
            } else {
                break;
            }
        }
        return position;
    }

    /** Bytes beyond ASCII count, as they did for an engine that ran under an 8-bit locale. */
    private static boolean isWordPart(char c) {
        return c == '_' || c > Ascii.MAX || Character.isLetterOrDigit(c);
    }
}
