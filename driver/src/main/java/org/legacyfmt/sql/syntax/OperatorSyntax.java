package org.legacyfmt.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * Respells operators. A postfix one such as {@code x::int} becomes a subscript, {@code x["$cast"('int')]}, which binds as
 * tightly. {@code a || b} and the bitwise operators become {@code a ^ '||' ^ b}, since Calcite ranks only {@code ^} low
 * enough.
 */
record OperatorSyntax(TokenCursor tokens, List<Token> output) {
    void symbol(Token token) {
        tokens.skip(1);
        switch (token.text()) {
            case "::" -> postfix(token, "$cast", List.of(tokens.takeType()));
            case "->", "->>" -> postfix(token, token.text(), operand());
            case "^" -> power(token);
            case "||", "|", "&", "<<", ">>" ->
                output.addAll(List.of(
                        token.as(TokenType.SYMBOL, "^"),
                        token.as(TokenType.STRING, token.text()),
                        token.as(TokenType.SYMBOL, "^")));
            case "~" -> {
                if (tokens.afterOperand()) {
                    output.add(token);
                } else {
                    tokens.call(token, "~", operand());
                    // PostgreSQL does the arithmetic first, and C the negation.
                    if (tokens.peek(0).isAny("+", "-", "*", "/", "//", "%", "^")) {
                        throw tokens.error(token, "write (~x) + y or ~(x + y)");
                    }
                }
            }
            case "//" -> output.add(token.as(TokenType.SYMBOL, "/"));
            case "," -> {
                if (!tokens.peek(0).is("FROM")) {
                    output.add(token);
                }
            }
            case "==" -> output.add(token.as(TokenType.SYMBOL, "="));
            case "!=" -> output.add(token.as(TokenType.SYMBOL, "<>"));
            default -> output.add(token);
        }
    }

    void slice(Token group) {
        List<Token> bounds = new ArrayList<>(group.children());
        if (bounds.get(0).is(":")) {
            bounds.add(0, group.as(TokenType.NUMBER, "1"));
        }
        if (bounds.get(bounds.size() - 1).is(":")) {
            bounds.add(group.as(TokenType.NUMBER, Integer.toString(Integer.MAX_VALUE)));
        }
        bounds.replaceAll(token -> token.is(":") ? TokenCursor.comma(token) : token);
        postfix(group, "array_slice", tokens.respell(bounds));
    }

    /** A sign binds tighter than a power in PostgreSQL, and looser in mathematics. */
    private void power(Token token) {
        int base = output.size() - 1;
        while (Token.at(output, base - 1).is(".")
                || Token.at(output, base).is(".")
                || (Token.at(output, base).type() == TokenType.GROUP
                        && TokenCursor.isOperand(Token.at(output, base - 1)))) {
            base--;
        }
        if (Token.at(output, base - 1).is("-") && !TokenCursor.isOperand(Token.at(output, base - 2))) {
            throw tokens.error(token, "write (-x)^y or -(x^y)");
        }
        int start = tokens.position();
        skipOperand();
        // A cast or a subscript binds tighter still.
        while (tokens.peek(0).isAny("::", "[")) {
            if (tokens.take().is("::")) {
                tokens.skip(tokens.types().typeLength());
            }
        }
        postfix(token, "power", since(start));
    }

    /** The right operand of an operator that binds tightly: a signed literal, a name, a call or a group. */
    List<Token> operand() {
        int start = tokens.position();
        skipOperand();
        return since(start);
    }

    private void skipOperand() {
        tokens.skip(tokens.peek(0).is("-") ? 2 : 1);
        while (tokens.peek(-1).isName() && tokens.peek(0).is(".")) {
            tokens.skip(2);
        }
        tokens.skip(tokens.peek(-1).isName() && tokens.peek(0).is("(") ? 1 : 0);
    }

    private List<Token> since(int start) {
        if (tokens.position() > tokens.input().size()) {
            throw tokens.error(Token.at(tokens.input(), start - 1), "an operand is missing");
        }
        return tokens.respell(tokens.input().subList(start, tokens.position()));
    }

    void postfix(Token operator, String name, List<Token> arguments) {
        output.add(operator.group("[", CallSyntax.call(operator, "$postfix" + name, arguments)));
    }
}
