package org.legacyfmt.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Splits SQL into a tree of tokens, by its brackets, and drops the comments. */
final class Lexer {

    static final int MAX_DEPTH = 100;

    /** Calcite's parser takes several hundred bytes of heap for each token. */
    private static final int MAX_TOKENS = 250_000;

    private static final Pattern WORD =
            Pattern.compile("(?:[\\p{L}_]|#(?=[\\p{L}_#]))(?:[\\p{L}\\p{M}\\p{N}_$]|#(?![>-]))*+");
    private static final Pattern NUMBER = Pattern.compile("(\\d[\\d_]*+\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    /** These two are how DBeaver writes a cell's value into a filter. */
    private static final Pattern HEX_BYTES = Pattern.compile("0x(?:\\p{XDigit}{2})*+(?![\\p{L}\\p{N}_.])");

    private static final Pattern BARE_MOMENT = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d++)?)? ?(Z|[+-]\\d\\d(:?\\d\\d)?)(?![\\p{L}\\p{N}_])");

    private static final Pattern SYMBOL = Pattern.compile(
            "->>?|#>>?|#-|@>|<@|&&|\\^@|\\?\\?[|&]?|\\|\\|?/(?!\\*)|//(?!\\*)|\\*\\*|::|:=|=>|\\|\\||<=>|[<>!=]=|<>|<<|>>|!?~~?\\*?|[-+*/%<>=,.;?^&|:#@]");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");
    /** A string goes on in the next if only blanks with a line break are between them. */
    private static final Pattern CONTINUATION = Pattern.compile("[ \\t]*+[\\r\\n]\\s*+'");

    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final String sql;
    private int position;
    private int tokenCount;

    private Lexer(String sql) {
        this.sql = sql;
    }

    static List<Token> tokenize(String sql) {
        StatementLimits.checkLength(sql);
        Lexer lexer = new Lexer(sql);
        List<Token> tokens = lexer.readList(0);
        if (lexer.position < sql.length()) {
            throw lexer.error(lexer.position, "nothing opens this " + sql.charAt(lexer.position));
        }
        return tokens;
    }

    static String closerOf(String opener) {
        return String.valueOf(CLOSERS.charAt(OPENERS.indexOf(opener)));
    }

    /** Where an offset is, for people: {@code line 2, column 7}. */
    static String place(String sql, int offset) {
        long line = sql.substring(0, offset).chars().filter(c -> c == '\n').count() + 1;
        return "line " + line + ", column " + (offset - sql.lastIndexOf('\n', offset - 1));
    }

    static QueryException syntaxError(String sql, int offset, String cause) {
        return new QueryException(SqlState.SYNTAX_ERROR, "Syntax error at " + place(sql, offset) + ": " + cause);
    }

    private List<Token> readList(int depth) {
        if (depth > MAX_DEPTH) {
            throw new QueryException(SqlState.TOO_COMPLEX, "Brackets are nested more than " + MAX_DEPTH + " deep");
        }
        List<Token> tokens = new ArrayList<>();
        for (skipBlanks(); position < sql.length() && CLOSERS.indexOf(sql.charAt(position)) < 0; skipBlanks()) {
            tokens.add(OPENERS.indexOf(sql.charAt(position)) >= 0 ? readGroup(depth) : readToken());
            if (++tokenCount > MAX_TOKENS) {
                throw new QueryException(
                        SqlState.TOO_COMPLEX, "The statement has more than " + MAX_TOKENS + " words and symbols");
            }
        }

        return tokens;
    }

    private Token readGroup(int depth) {
        int start = position++;
        String opener = sql.substring(start, position);
        List<Token> children = readList(depth + 1);
        if (!sql.startsWith(closerOf(opener), position)) {
            throw error(start, "nothing closes this " + opener);
        }
        return new Token(TokenType.GROUP, opener, start, ++position, children);
    }

    private Token readToken() {
        int start = position;
        if (skip("'") || skip("N'")) {
            return token(TokenType.STRING, readQuoted(start, '\'', false), start);
        }
        if (skip("E'")) {
            return escaped(start, readQuoted(start, '\'', true), Escapes::decodeBackslashes);
        }
        if (skip("U&'")) {
            return escaped(start, readQuoted(start, '\'', false), Escapes::decodeUnicode);
        }
        if (skip("X'")) {
            return token(TokenType.BINARY, readQuoted(start, '\'', false), start);
        }
        if (skip("\"") || skip("`")) {
            return quotedName(start, readQuoted(start, sql.charAt(start), false));
        }
        if (skip("U&\"")) {
            return quotedName(
                    start,
                    escaped(start, readQuoted(start, '"', false), Escapes::decodeUnicode)
                            .text());
        }
        if (skip(DOLLAR_QUOTE)) {
            return dollarQuoted(start);
        }
        if (skip(HEX_BYTES)) {
            return token(TokenType.BINARY, sql.substring(start + "0x".length(), position), start);
        }
        if (skip(BARE_MOMENT)) {
            return token(TokenType.STRING, sql.substring(start, position), start);
        }
        if (skip(NUMBER)) {
            // 1x would otherwise be 1 with the alias x, and 2024.01.02 two numbers.
            int end = position;
            if (skip(WORD) || skip(NUMBER)) {
                throw error(start, sql.substring(start, position) + " is not a number; dates and text need 'quotes'");
            }
            return token(TokenType.NUMBER, sql.substring(start, end).replace("_", ""), start);
        }
        TokenType type = skip(WORD) ? TokenType.WORD : TokenType.SYMBOL;
        if (type == TokenType.SYMBOL && !skip(SYMBOL)) {
            throw error(start, "unexpected character " + Character.getName(sql.codePointAt(start)));
        }
        return token(type, sql.substring(start, position), start);
    }

    private String readQuoted(int start, char quote, boolean hasEscapes) {
        StringBuilder text = new StringBuilder();
        while (position < sql.length()) {
            char next = sql.charAt(position++);
            if (next == quote && !skip(String.valueOf(quote))) {
                if (quote == '\'' && skip(CONTINUATION)) {
                    continue;
                }
                return text.toString();
            }
            text.append(next);
            if (hasEscapes && next == '\\' && position < sql.length()) {
                text.append(sql.charAt(position++));
            }
        }
        throw error(start, "nothing closes this " + quote);
    }

    private Token quotedName(int start, String name) {
        if (name.contains(StandIn.PREFIX)) {
            throw error(start, "a name cannot hold the character NUL");
        }
        return token(TokenType.QUOTED_NAME, name, start);
    }

    private Token dollarQuoted(int start) {
        String quote = sql.substring(start, position);
        int end = sql.indexOf(quote, position);
        if (end < 0) {
            throw error(start, "nothing closes this " + quote);
        }
        position = end + quote.length();
        return token(TokenType.STRING, sql.substring(start + quote.length(), end), start);
    }

    private Token escaped(int start, String text, UnaryOperator<String> decoding) {
        try {
            return token(TokenType.STRING, decoding.apply(text), start);
        } catch (IllegalArgumentException e) {
            throw error(start, "an escape in this string is malformed, or stands for no character");
        }
    }

    private void skipBlanks() {
        while (position < sql.length()) {
            char next = sql.charAt(position);
            if (skip("--")) {
                while (position < sql.length() && sql.charAt(position) != '\n' && sql.charAt(position) != '\r') {
                    position++;
                }
            } else if (skip("/*")) {
                skipComment(position - 2);
            } else if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == '\uFEFF') {
                position++;
            } else {
                return;
            }
        }
    }

    /** Comments nest, as in PostgreSQL. */
    private void skipComment(int start) {
        for (int depth = 1; depth > 0; ) {
            if (position >= sql.length()) {
                throw error(
                        start,
                        "nothing closes this comment"
                                + (sql.indexOf("/*", start + 2) > 0 ? "; each /* inside it needs a */ too" : ""));
            }
            if (skip("*/")) {
                depth--;
            } else if (skip("/*")) {
                depth++;
            } else {
                position++;
            }
        }
    }

    private boolean skip(String text) {
        boolean found = sql.regionMatches(true, position, text, 0, text.length());
        position += found ? text.length() : 0;
        return found;
    }

    private boolean skip(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(position, sql.length());
        boolean found = matcher.lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private Token token(TokenType type, String text, int start) {
        return new Token(type, text, start, position, List.of());
    }

    private QueryException error(int offset, String cause) {
        return syntaxError(sql, offset, cause);
    }
}
