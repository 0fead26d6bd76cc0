package org.legacyfmt.sql.syntax;

import com.google.common.base.Ascii;
import java.util.List;
import org.legacyfmt.expression.TimeUnit;

/** Recognises the names of types and of an interval's units, from a place in a list of tokens. */
record TypeSyntax(List<Token> tokens, int position) {
    boolean startsInterval() {
        int value = peek(1).isAny("-", "+") ? 2 : 1;
        TokenType type = peek(value).type();
        return type == TokenType.STRING
                || (type != TokenType.NOTHING
                        && !peek(value).is(",")
                        && isUnit(peek(value + 1))
                        && !Keywords.RESERVED.contains(peek(value).word())
                        && (type != TokenType.SYMBOL || peek(value).is("?")));
    }

    /** {@code (a - b) DAY TO SECOND} and {@code (a - b) SECOND(9, 9)} are what {@code a - b} gives anyway. */
    boolean isSubtractionQualifier() {
        int to = peek(1).is("(") ? 2 : 1;
        return isUnit(peek(0))
                && ((peek(to).is("TO") && peek(to + 1).is("SECOND")) || (peek(0).is("SECOND") && to == 2));
    }

    /** Only whole names count, since a letter such as {@code d} after an interval is an alias. */
    static boolean isUnit(Token token) {
        return TimeUnit.find(token.word())
                .filter(unit -> token.word().startsWith(unit.name()))
                .isPresent();
    }

    /** In upper case, and singular if it is a unit, so that two spellings make equal calls. */
    static String unitName(Token token) {
        return isUnit(token) ? TimeUnit.find(token.word()).orElseThrow().name() : Ascii.toUpperCase(token.text());
    }

    int typeLength() {
        int length = peek(1).isAny("PRECISION", "VARYING") ? 2 : 1;
        if (peek(0).is("INTERVAL")) {
            while (peek(length - 1).isAny("INTERVAL", "TO")
                    ? isUnit(peek(length))
                    : peek(length).is("TO")) {
                length++;
            }
        }
        length += peek(length).is("(") ? 1 : 0;
        if (peek(length).isAny("WITH", "WITHOUT") && peek(length + 1).isAny("TIME", "LOCAL")) {
            length += peek(length + 1).is("LOCAL") ? 4 : 3;
        }
        while ((peek(length).is("[") && peek(length).children().isEmpty())
                || peek(length).is("ARRAY")) {
            length++;
        }
        return length;
    }

    private Token peek(int ahead) {
        return Token.at(tokens, position + ahead);
    }
}
