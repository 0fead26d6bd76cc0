package org.legacyfmt.sql.syntax;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;

/**
 * A token, or a bracketed group of them.
 *
 * @param text a string or a name without its quotes, or a group's opening bracket
 * @param start where it begins in the user's text; a token of our making has the place of the one that it stands for
 */
record Token(TokenType type, String text, int start, int end, List<Token> children) {
    static final Token NOTHING = new Token(TokenType.NOTHING, "", 0, 0, List.of());

    static Token at(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : NOTHING;
    }

    /** Whether it is this bare word, in any case, or this symbol, or a group that opens with this bracket. */
    boolean is(String spelling) {
        return (type == TokenType.WORD || type == TokenType.SYMBOL || type == TokenType.GROUP)
                && Ascii.equalsIgnoreCase(text, spelling);
    }

    boolean isAny(String... spellings) {
        for (String spelling : spellings) {
            if (is(spelling)) {
                return true;
            }
        }
        return false;
    }

    /** The upper-case spelling of a bare word; empty for any other token. */
    String word() {
        return type == TokenType.WORD ? Ascii.toUpperCase(text) : "";
    }

    boolean isName() {
        return type == TokenType.WORD || type == TokenType.QUOTED_NAME;
    }

    Token as(TokenType newType, String newText) {
        return new Token(newType, newText, start, end, List.of());
    }

    /** Words of our own, at this token's place. */
    Token keywords(String words) {
        return as(TokenType.WORD, words);
    }

    Token comma() {
        return as(TokenType.SYMBOL, ",");
    }

    /** The parts with commas between them. */
    List<Token> joined(List<List<Token>> parts) {
        List<Token> joined = new ArrayList<>(parts.get(0));
        for (List<Token> part : parts.subList(1, parts.size())) {
            joined.add(comma());
            joined.addAll(part);
        }
        return joined;
    }

    Token group(String bracket, List<Token> contents) {
        return new Token(TokenType.GROUP, bracket, start, end, contents);
    }
}
