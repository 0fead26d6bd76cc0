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
            case "^" -> postfix(token, "power", operand());
            case "-" -> minus(token);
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
    private void minus(Token token) {
        if (!tokens.afterOperand()
                && Token.at(tokens.input(), Operands.end(tokens.input(), tokens.position()))
                        .is("^")) {
            throw tokens.error(token, "write (-x)^y or -(x^y)");
        }
        output.add(token);
    }

    /** Takes the right operand of an operator that binds tightly. */
    List<Token> operand() {
        int start = tokens.position();
        int end = Operands.end(tokens.input(), start);
        if (end > tokens.input().size()) {
            throw tokens.error(tokens.peek(-1), "an operand is missing");
        }
        tokens.skip(end - start);
        return tokens.respell(tokens.input().subList(start, end));
    }

    void postfix(Token operator, String name, List<Token> arguments) {
        output.add(operator.group("[", CallSyntax.call(operator, "$postfix" + name, arguments)));
    }
}
