package org.legacyfmt.sql.syntax;

import java.util.List;

/** Finds where the operand of a tightly binding operator ends, among the user's tokens. */
final class Operands {
    private Operands() {}

    /** The position after a signed literal, name, call, group or CASE, and the casts and subscripts that follow it. */
    static int end(List<Token> tokens, int start) {
        int end = primaryEnd(tokens, Token.at(tokens, start).isAny("-", "+") ? start + 1 : start);
        while (Token.at(tokens, end).isAny("::", "[")) {
            end += Token.at(tokens, end).is("::") ? 1 + new TypeSyntax(tokens, end + 1).typeLength() : 1;
        }
        return end;
    }

    private static int primaryEnd(List<Token> tokens, int start) {
        Token first = Token.at(tokens, start);
        if (first.isAny("~", "@", "|/", "||/")) {
            return end(tokens, start + 1);
        }
        if (first.is("CASE")) {
            return caseEnd(tokens, start);
        }
        int end = start + 1;
        if (!first.isName()) {
            return end;
        }
        if (first.is("INTERVAL") && new TypeSyntax(tokens, start).startsInterval()) {
            end += Token.at(tokens, end).isAny("-", "+") ? 2 : 1;
            end += TypeSyntax.isUnit(Token.at(tokens, end)) ? 1 : 0;
            return Token.at(tokens, end).is("TO") && TypeSyntax.isUnit(Token.at(tokens, end + 1)) ? end + 2 : end;
        }
        int typeEnd = start + new TypeSyntax(tokens, start).typeLength();
        if (Token.at(tokens, typeEnd).type() == TokenType.STRING) {
            return typeEnd + 1;
        }
        while (Token.at(tokens, end).is(".")) {
            end += 2;
        }
        return Token.at(tokens, end).is("(") ? clausesEnd(tokens, end + 1) : end;
    }

    /** Steps over what may follow a call: FILTER, WITHIN GROUP, IGNORE NULLS and OVER. */
    private static int clausesEnd(List<Token> tokens, int afterCall) {
        int end = afterCall;
        while (Token.at(tokens, end).isAny("FILTER", "WITHIN", "IGNORE", "RESPECT", "OVER")
                && Keywords.isKeyword(tokens, end, false)) {
            end += Token.at(tokens, end).is("WITHIN") ? 3 : 2;
        }
        return end;
    }

    private static int caseEnd(List<Token> tokens, int start) {
        int end = start + 1;
        for (int open = 1; open > 0 && end < tokens.size(); end++) {
            open += tokens.get(end).is("CASE") ? 1 : tokens.get(end).is("END") ? -1 : 0;
        }
        return end;
    }
}
