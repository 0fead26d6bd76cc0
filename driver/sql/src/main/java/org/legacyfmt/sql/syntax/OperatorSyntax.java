package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Respells the operators that Calcite lacks, or ranks unlike PostgreSQL. One that binds tightly, such as {@code x::int},
 * becomes a {@link StandIn#POSTFIX} subscript. One of those that PostgreSQL ranks below addition, such as {@code a || b},
 * becomes {@code a ^ '||' ^ b}, which Calcite ranks with addition and the binder regroups.
 */
record OperatorSyntax(TokenCursor tokens, List<Token> output) {
    private static final ImmutableMap<String, String> SYNONYMS = ImmutableMap.of(
            "//",
            "/",
            "==",
            "=",
            "!=",
            "<>",
            ":=",
            "=>",
            "~~",
            "LIKE",
            "~~*",
            "ILIKE",
            "!~~",
            "NOT LIKE",
            "!~~*",
            "NOT ILIKE");

    void symbol(Token token) {
        tokens.skip(1);
        switch (token.text()) {
            case "::" -> postfix(token, "::", List.of(tokens.takeType()));
            case "^", "**" -> postfix(token, "power", operand());
            case "||", "|", "&", "#", "<<", ">>", "->", "->>", "#>", "#>>", "#-", "@>", "<@", "&&", "^@" ->
                infix(token, token.text());
            // As in PostgreSQL's driver, a question mark that is no parameter is written twice.
            case "??", "??|", "??&" -> infix(token, token.text().substring(1));
            case "@" -> prefix(token, "abs");
            case "|/" -> prefix(token, "sqrt");
            case "||/" -> prefix(token, "cbrt");
            case "-" -> minus(token);
            case "," -> {
                if (!tokens.peek(0).is("FROM")) {
                    output.add(token);
                }
            }
            default -> {
                if (token.is("~") && !tokens.afterOperand()) {
                    prefix(token, "~");
                } else {
                    synonym(token);
                }
            }
        }
    }

    void slice(Token group) {
        List<Token> bounds = new ArrayList<>(group.children());
        if (bounds.get(0).is(":")) {
            bounds.add(0, group.as(TokenType.NUMBER, "1"));
        }
        if (last(bounds).is(":")) {
            bounds.add(group.as(TokenType.NUMBER, Integer.toString(Integer.MAX_VALUE)));
        }
        bounds.replaceAll(token -> token.is(":") ? token.comma() : token);
        postfix(group, "[:]", tokens.respell(bounds));
    }

    /** Takes the right operand of an operator that binds tightly. */
    List<Token> operand() {
        return operandUpTo(Operands.end(tokens.input(), tokens.position()));
    }

    void postfix(Token operator, String name, List<Token> operands) {
        output.add(operator.group("[", StandIn.POSTFIX.call(operator, name, operands)));
    }

    private void infix(Token operator, String name) {
        Token caret = operator.as(TokenType.SYMBOL, "^");
        output.addAll(List.of(caret, operator.as(TokenType.STRING, name), caret));
    }

    /** Arithmetic binds tighter, so {@code ~1 + 2} is {@code ~(1 + 2)}. */
    private void prefix(Token operator, String name) {
        int end = Operands.end(tokens.input(), tokens.position());
        while (Token.at(tokens.input(), end).isAny("+", "-", "*", "/", "//", "%", "^", "**")) {
            end = Operands.end(tokens.input(), end + 1);
        }
        output.addAll(StandIn.OPERATOR.call(operator, name, operandUpTo(end)));
    }

    /** A sign binds tighter than a power, so {@code -2 ^ 2} is 4. */
    private void minus(Token sign) {
        if (!tokens.afterOperand()
                && Token.at(tokens.input(), Operands.end(tokens.input(), tokens.position()))
                        .isAny("^", "**")) {
            output.add(sign.group("(", concat(List.of(sign), operand())));
        } else {
            output.add(sign);
        }
    }

    private void synonym(Token token) {
        for (String part : Splitter.on(' ').split(SYNONYMS.getOrDefault(token.text(), token.text()))) {
            output.add(token.as(Character.isLetter(part.charAt(0)) ? TokenType.WORD : TokenType.SYMBOL, part));
        }
    }

    private List<Token> operandUpTo(int end) {
        int start = tokens.position();
        if (end > tokens.input().size()) {
            throw tokens.error(tokens.peek(-1), "an operand is missing");
        }
        tokens.skip(end - start);
        return tokens.respell(tokens.input().subList(start, end));
    }
}
