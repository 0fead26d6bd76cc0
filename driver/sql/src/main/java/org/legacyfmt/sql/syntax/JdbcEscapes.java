package org.legacyfmt.sql.syntax;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.function.scalar.Functions;

/** Respells JDBC's escapes, such as <code>{fn ucase(x)}</code>, as plain SQL. */
final class JdbcEscapes {
    private JdbcEscapes() {}

    static List<Token> respell(String sql, Token group) {
        Token kind = Token.at(group.children(), 0);
        List<Token> rest = group.children()
                .subList(Math.min(1, group.children().size()), group.children().size());
        return switch (kind.word()) {
            case "FN" -> Respelling.of(sql, withEscapedFunction(rest), false);
            case "OJ" -> Respelling.of(sql, rest, false);
            case "ESCAPE", "LIMIT" -> Respelling.of(sql, group.children(), false);
            case "D", "T", "TS" -> {
                List<Token> literal = new ArrayList<>(rest);
                literal.add(0, kind.as(TokenType.WORD, kind.is("D") ? "DATE" : kind.is("T") ? "TIME" : "TIMESTAMP"));
                yield Respelling.of(sql, literal, false);
            }
            default -> throw Lexer.syntaxError(sql, group.start(), "unknown JDBC escape");
        };
    }

    /** JDBC gives a few functions another meaning than their plain names have. */
    private static List<Token> withEscapedFunction(List<Token> call) {
        List<Token> renamed = new ArrayList<>(call);
        Token name = Token.at(call, 0);
        if (name.type() == TokenType.WORD) {
            renamed.set(0, name.as(TokenType.WORD, Functions.escaped(Ascii.toLowerCase(name.text()))));
        }
        return renamed;
    }
}
