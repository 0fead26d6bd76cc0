package org.legacyfmt.sql.syntax;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.function.scalar.Functions;

/** Replaces JDBC's escapes, such as <code>{fn ucase(x)}</code>, by plain SQL. */
final class JdbcEscapes {
    private JdbcEscapes() {}

    static List<Token> expand(String sql, List<Token> tokens) {
        List<Token> expanded = new ArrayList<>();
        for (Token token : tokens) {
            if (token.is("{")) {
                expanded.addAll(expand(sql, plain(sql, token)));
            } else {
                expanded.add(token);
            }
        }
        return expanded;
    }

    private static List<Token> plain(String sql, Token escape) {
        List<Token> tokens = new ArrayList<>(escape.children());
        Token kind = Token.at(tokens, 0);
        Token name = Token.at(tokens, 1);
        switch (kind.word()) {
            case "FN", "OJ" -> tokens.remove(0);
            case "D" -> tokens.set(0, kind.keywords("DATE"));
            case "T" -> tokens.set(0, kind.keywords("TIME"));
            case "TS" -> tokens.set(0, kind.keywords("TIMESTAMP"));
            case "ESCAPE", "LIMIT" -> {}
            default -> throw Lexer.syntaxError(sql, escape.start(), "unknown JDBC escape");
        }
        if (kind.is("FN") && name.type() == TokenType.WORD) {
            // JDBC gives a few functions another meaning than their plain names have.
            tokens.set(0, name.keywords(Functions.escaped(Ascii.toLowerCase(name.text()))));
        }
        return tokens;
    }
}
