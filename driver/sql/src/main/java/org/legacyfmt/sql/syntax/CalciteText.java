package org.legacyfmt.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/** The text that Calcite's parser reads, with the way back from its positions to the user's tokens. */
final class CalciteText {
    private final NavigableMap<Integer, Token> tokenAtOffset = new TreeMap<>();
    private final List<Token> parameters = new ArrayList<>();
    private final String text;

    CalciteText(List<Token> respelled) {
        StringBuilder written = new StringBuilder();
        write(respelled, written);
        this.text = written.toString();
    }

    String text() {
        return text;
    }

    Token parameter(int index) {
        return parameters.get(index);
    }

    Token tokenAt(int line, int column) {
        Map.Entry<Integer, Token> entry = tokenAtOffset.floorEntry(offsetOf(line, column));
        return entry == null ? Token.NOTHING : entry.getValue();
    }

    /** The tokens from a position on, with each group followed by its contents. */
    Iterable<Token> tokensFrom(SqlParserPos position) {
        return tokenAtOffset
                .tailMap(offsetOf(position.getLineNum(), position.getColumnNum()), true)
                .values();
    }

    List<Token> tokens() {
        return List.copyOf(tokenAtOffset.values());
    }

    private int offsetOf(int line, int column) {
        return line <= 1 ? column - 1 : SqlParserUtil.lineColToIndex(text, line, column);
    }

    private void write(List<Token> tokens, StringBuilder written) {
        for (Token token : tokens) {
            tokenAtOffset.put(written.length(), token);
            if (token.is("?")) {
                parameters.add(token);
            }
            written.append(
                    switch (token.type()) {
                        case QUOTED_NAME -> quoted(token.text());
                        case STRING -> "'" + token.text().replace("'", "''") + "'";
                        case BINARY -> "X'" + token.text().replace("'", "''") + "'";
                        default -> token.text();
                    });
            written.append(' ');
            if (token.type() == TokenType.GROUP) {
                write(token.children(), written);
                String closer = Lexer.closerOf(token.text());
                tokenAtOffset.put(
                        written.length(), new Token(TokenType.SYMBOL, closer, token.end() - 1, token.end(), List.of()));
                written.append(closer).append(' ');
            }
        }
    }

    /** Calcite takes a line break in a name only as a Unicode escape. */
    private static String quoted(String name) {
        String plain = '"' + name.replace("\"", "\"\"") + '"';
        return name.contains("\n") || name.contains("\r")
                ? "U&" + plain.replace("\\", "\\\\").replace("\n", "\\000A").replace("\r", "\\000D")
                : plain;
    }
}
