package org.legacyfmt.sql.syntax;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import org.legacyfmt.error.QueryException;

/** A place in a list of the user's tokens, and the respelled tokens so far. */
final class TokenCursor {
    private static final ImmutableSet<String> OPERAND_WORDS = ImmutableSet.of("NULL", "UNKNOWN", "TRUE", "FALSE");

    private final String sql;
    private final List<Token> input;
    private final List<Token> output;
    private int position;

    TokenCursor(String sql, List<Token> input, List<Token> output) {
        this.sql = sql;
        this.input = input;
        this.output = output;
    }

    String sql() {
        return sql;
    }

    List<Token> input() {
        return input;
    }

    int position() {
        return position;
    }

    void skip(int count) {
        position += count;
    }

    /** Respells a part on its own. */
    List<Token> respell(List<Token> part) {
        return Respelling.of(sql, part, false);
    }

    boolean afterOperand() {
        Token respelled = Token.at(output, output.size() - 1);
        return respelled.type() == TokenType.WORD ? OPERAND_WORDS.contains(respelled.word()) : endsOperand(respelled);
    }

    /** Whether one of the user's tokens can be the last of an operand. */
    static boolean endsOperand(Token token) {
        return switch (token.type()) {
            case WORD -> OPERAND_WORDS.contains(token.word()) || !(Keywords.isReserved(token) || token.is("BY"));
            case SYMBOL -> token.is("?");
            case NOTHING -> false;
            default -> true;
        };
    }

    TypeSyntax types() {
        return new TypeSyntax(input, position);
    }

    Token peek(int ahead) {
        return Token.at(input, position + ahead);
    }

    Token take() {
        return Token.at(input, position++);
    }

    QueryException error(Token token, String cause) {
        return Lexer.syntaxError(sql, token.start(), cause);
    }

    Token takeType() {
        if (!peek(0).isName()) {
            throw error(peek(-1), "a type must follow ::");
        }
        int end = Math.min(position + types().typeLength(), input.size());
        Token type = CallSyntax.typeName(input.subList(position, end));
        position = end;
        return type;
    }
}
