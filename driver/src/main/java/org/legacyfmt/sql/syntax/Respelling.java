package org.legacyfmt.sql.syntax;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.error.QueryException;

/**
 * Respells one list of tokens in the part of SQL that Calcite's parser reads as we mean it.
 *
 * <p>Names are quoted. Special syntax becomes plain calls, some of functions that begin with {@code $}. A postfix
 * operator such as {@code x::int} becomes a subscript, {@code x["$cast"('int')]}, which binds as tightly. {@code a || b}
 * and the bitwise operators become {@code a ^ '||' ^ b}, since Calcite ranks only {@code ^} low enough.
 */
final class Respelling {

    private static final ImmutableSet<String> OPERAND_WORDS = ImmutableSet.of("END", "NULL", "TRUE", "FALSE");

    private final String sql;
    private final List<Token> input;
    private final boolean inWindow;
    private final List<Token> output = new ArrayList<>();
    private int position;
    private int openCases;
    private boolean inFrom;
    private boolean lacksFrom;
    private boolean awaitsMatchCondition;

    private Respelling(String sql, List<Token> input, boolean inWindow) {
        this.sql = sql;
        this.input = input;
        this.inWindow = inWindow;
    }

    static List<Token> of(String sql, List<Token> tokens, boolean inWindow) {
        Respelling respelling = new Respelling(sql, tokens, inWindow);
        while (respelling.position < tokens.size()) {
            respelling.step();
        }
        return respelling.output;
    }

    private void step() {
        Token token = peek(0);
        if (token.type() == TokenType.GROUP) {
            group(token);
        } else if (token.type() == TokenType.SYMBOL) {
            symbol(token);
        } else if (!token.isName()) {
            output.add(take());
        } else if (Keywords.isKeyword(input, position, inWindow)
                || (token.is("END") && openCases > 0 && afterOperand())) {
            keyword(take());
        } else if (peek(-1).isAny(".", "AS") || !specialName(token)) {
            output.add(take().as(TokenType.QUOTED_NAME, token.text()));
        }
    }

    private void keyword(Token token) {
        openCases += token.is("CASE") ? 1 : token.is("END") ? -1 : 0;
        inFrom = token.is("FROM")
                ? inFrom || !peek(-2).is("DISTINCT")
                : inFrom && !token.isAny("SELECT", "VALUES", "BY", "WINDOW");
        if (lacksFrom
                && (token.isAny("WHERE", "HAVING", "WINDOW", "QUALIFY") || (token.is("GROUP") && peek(0).is("BY")))) {
            // Calcite's parser takes these clauses only after a FROM.
            output.add(token.as(TokenType.WORD, "FROM (VALUES 1) AS \"$row\" (\"$one\")"));
            lacksFrom = false;
        }
        lacksFrom = token.is("SELECT") || (lacksFrom && !inFrom);
        if (token.is("ON") && peek(-2).is("DISTINCT") && peek(0).is("(")) {
            output.remove(output.size() - 1);
            call(token, "$distinct_on", of(sql, take().children(), false));
            output.add(token.as(TokenType.SYMBOL, ","));
            return;
        }
        if (token.is("ALL") && peek(-2).is("BY")) {
            call(token, "$all", List.of());
            return;
        }
        if (token.is("ON") && awaitsMatchCondition) {
            // DuckDB has the match among the other conditions.
            output.addAll(List.of(token.as(TokenType.WORD, "MATCH_CONDITION"), token.as(TokenType.WORD, "TRUE")));
        }
        awaitsMatchCondition = token.is("ASOF") || (awaitsMatchCondition && !token.isAny("ON", "MATCH_CONDITION"));
        output.add(token);
    }

    /** Handles a name that begins special syntax, and returns false if this one does not. */
    private boolean specialName(Token token) {
        List<String> joinKind = JoinSyntax.kindAt(input, position);
        if (!joinKind.isEmpty()) {
            position += joinKind.size();
            JoinSyntax.respell(joinKind)
                    .orElseThrow(() -> error(token, "there is no " + String.join(" ", joinKind) + " JOIN"))
                    .forEach(word -> keyword(token.as(TokenType.WORD, word)));
        } else if (token.is("AT") && peek(1).is("TIME") && peek(2).is("ZONE")) {
            position += 3;
            postfix(token, "timezone", operand());
        } else if (token.is("INTERVAL") && types().startsInterval()) {
            interval(take());
        } else if (token.type() == TokenType.WORD
                && !afterOperand()
                && peek(types().typeLength()).type() == TokenType.STRING) {
            Token type = takeType();
            call(token, "$cast", List.of(take(), comma(token), type));
        } else if (token.isAny("ISNULL", "NOTNULL") && afterOperand()) {
            output.add(take().as(TokenType.WORD, token.is("ISNULL") ? "IS NULL" : "IS NOT NULL"));

        } else if (token.is("ARRAY") && Token.at(peek(1).children(), 0).isAny("SELECT", "WITH", "VALUES")) {
            position++;
            call(token, "$array_of", of(sql, List.of(take()), false));
        } else if (token.is("ARRAY") && peek(1).is("[")) {
            position++;
            call(token, "array", of(sql, take().children(), false));
        } else if (peek(-1).is("(") && afterOperand() && types().isSubtractionQualifier()) {
            takeQualifier();
        } else if (peek(1).is("(") && !afterOperand()) {
            function(take(), take());
        } else {
            return false;
        }
        return true;
    }

    private void function(Token name, Token arguments) {
        if (!inFrom || !peek(-3).isAny("FROM", "JOIN", "LATERAL", ",") || peek(-4).is("DISTINCT")) {
            output.addAll(new CallSyntax(sql, name, arguments).respell());
            return;
        }
        if (peek(-3).is("LATERAL")) {
            // A function in FROM always sees the tables before it.
            output.remove(output.size() - 1);
        }
        boolean isNumbered = peek(0).is("WITH") && peek(1).is("ORDINALITY");
        position += isNumbered ? 2 : 0;
        List<Token> contents = of(sql, arguments.children(), false);
        output.add(name.as(TokenType.WORD, "TABLE"));
        output.add(name.group(
                "(",
                name.is("TABLE")
                        ? contents
                        : CallSyntax.call(name, (isNumbered ? "$numbered_" : "") + name.text(), contents)));
    }

    private void symbol(Token token) {
        position++;
        switch (token.text()) {
            case "::" -> postfix(token, "$cast", List.of(takeType()));
            case "->", "->>" -> postfix(token, token.text(), operand());
            case "^" -> power(token);
            case "||", "|", "&", "<<", ">>" ->
                output.addAll(List.of(
                        token.as(TokenType.SYMBOL, "^"),
                        token.as(TokenType.STRING, token.text()),
                        token.as(TokenType.SYMBOL, "^")));
            case "~" -> {
                if (afterOperand()) {
                    output.add(token);
                } else {
                    call(token, "~", operand());
                }
            }
            case "//" -> output.add(token.as(TokenType.SYMBOL, "/"));
            case "," -> {
                if (!peek(0).is("FROM")) {
                    output.add(token);
                }
            }
            case "==" -> output.add(token.as(TokenType.SYMBOL, "="));
            case "!=" -> output.add(token.as(TokenType.SYMBOL, "<>"));
            default -> output.add(token);
        }
    }

    private void group(Token group) {
        if (group.is("{")) {
            position++;
            output.addAll(JdbcEscapes.respell(sql, group));
            return;
        }
        boolean isWindow = peek(-1).is("OVER") || (peek(-1).is("AS") && isInWindowClause());
        position++;
        if (peek(-2).is("MATERIALIZED") && peek(-3).isAny("AS", "NOT")) {
            output.subList(output.size() - (peek(-3).is("NOT") ? 2 : 1), output.size())
                    .clear();
        }
        if (peek(-2).is("MATCH_CONDITION") && !peek(0).is("ON")) {
            output.addAll(
                    List.of(group.group("(", of(sql, group.children(), false)), group.as(TokenType.WORD, "ON TRUE")));
            return;
        }
        if (group.is("[") && !afterOperand()) {
            call(group, "array", of(sql, group.children(), false));
        } else if (group.is("[") && group.children().stream().anyMatch(token -> token.is(":"))) {
            slice(group);
        } else {
            output.add(group.group(group.text(), of(sql, group.children(), isWindow)));
        }
    }

    private void slice(Token group) {
        List<Token> bounds = new ArrayList<>(group.children());
        if (bounds.get(0).is(":")) {
            bounds.add(0, group.as(TokenType.NUMBER, "1"));
        }
        if (bounds.get(bounds.size() - 1).is(":")) {
            bounds.add(group.as(TokenType.NUMBER, Integer.toString(Integer.MAX_VALUE)));
        }
        bounds.replaceAll(token -> token.is(":") ? comma(token) : token);
        postfix(group, "array_slice", of(sql, bounds, false));
    }

    private boolean isInWindowClause() {
        int name = position - 2;
        while (Token.at(input, name - 1).is(",") && Token.at(input, name - 3).is("AS")) {
            name -= 4;
        }
        return Token.at(input, name - 1).is("WINDOW");
    }

    /** A sign binds tighter than a power in PostgreSQL, and looser in mathematics. */
    private void power(Token token) {
        int base = output.size() - 1;
        while (Token.at(output, base - 1).is(".")
                || Token.at(output, base).is(".")
                || (Token.at(output, base).type() == TokenType.GROUP && isOperand(Token.at(output, base - 1)))) {
            base--;
        }
        if (Token.at(output, base - 1).is("-") && !isOperand(Token.at(output, base - 2))) {
            throw error(token, "write (-x)^y or -(x^y)");
        }
        int start = position;
        skipOperand();
        // A cast or a subscript binds tighter still.
        while (peek(0).isAny("::", "[")) {
            if (take().is("::")) {
                position += types().typeLength();
            }
        }
        postfix(token, "power", since(start));
    }

    private void interval(Token keyword) {
        if (peek(0).is("-")) {
            output.add(take());
        } else if (peek(0).is("+")) {
            position++;
        }
        List<Token> arguments = new ArrayList<>(of(sql, List.of(take()), false));
        arguments.addAll(List.of(comma(keyword), keyword.as(TokenType.STRING, takeQualifier())));
        // The parser takes a call as a frame's offset only in brackets.
        output.add(keyword.group("(", CallSyntax.call(keyword, "$interval", arguments)));
    }

    /** Takes {@code DAY(3) TO SECOND} or a lone unit, if one follows, and gives the names of the units. */
    private String takeQualifier() {
        if (!TypeSyntax.isUnit(peek(0))) {
            return "";
        }
        String unit = take().word();
        position += peek(0).is("(") ? 1 : 0;
        if (peek(0).is("TO") && TypeSyntax.isUnit(peek(1))) {
            position++;
            return unit + " " + takeQualifier();
        }
        return unit;
    }

    private Token takeType() {
        if (!peek(0).isName()) {
            throw error(peek(-1), "a type must follow ::");
        }
        int end = Math.min(position + types().typeLength(), input.size());
        Token type = CallSyntax.typeName(input.subList(position, end));
        position = end;
        return type;
    }

    /** The right operand of an operator that binds tightly: a signed literal, a name, a call or a group. */
    private List<Token> operand() {
        int start = position;
        skipOperand();
        return since(start);
    }

    private void skipOperand() {
        position += peek(0).is("-") ? 2 : 1;
        while (peek(-1).isName() && peek(0).is(".")) {
            position += 2;
        }
        position += peek(-1).isName() && peek(0).is("(") ? 1 : 0;
    }

    private List<Token> since(int start) {
        if (position > input.size()) {
            throw error(Token.at(input, start - 1), "an operand is missing");
        }
        return of(sql, input.subList(start, position), false);
    }

    private void postfix(Token operator, String name, List<Token> arguments) {
        output.add(operator.group("[", CallSyntax.call(operator, "$postfix" + name, arguments)));
    }

    private void call(Token place, String name, List<Token> arguments) {
        output.addAll(CallSyntax.call(place, name, arguments));
    }

    private boolean afterOperand() {
        return isOperand(Token.at(output, output.size() - 1));
    }

    private static boolean isOperand(Token respelled) {
        return switch (respelled.type()) {
            case WORD -> OPERAND_WORDS.contains(respelled.word());
            case SYMBOL -> respelled.is("?");
            case NOTHING -> false;
            default -> true;
        };
    }

    private static Token comma(Token place) {
        return place.as(TokenType.SYMBOL, ",");
    }

    private TypeSyntax types() {
        return new TypeSyntax(input, position);
    }

    private Token peek(int ahead) {
        return Token.at(input, position + ahead);
    }

    private Token take() {
        return Token.at(input, position++);
    }

    private QueryException error(Token token, String cause) {
        return Lexer.syntaxError(sql, token.start(), cause);
    }
}
