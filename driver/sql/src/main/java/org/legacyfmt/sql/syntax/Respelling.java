package org.legacyfmt.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Respells one list of tokens in the part of SQL that Calcite's parser reads as we mean it. Names are quoted, and special
 * syntax becomes plain calls, some of functions that begin with {@code $}.
 */
final class Respelling {
    private final boolean inWindow;
    private final List<Token> output = new ArrayList<>();
    private final TokenCursor tokens;
    private final ClauseSyntax clauses;
    private final OperatorSyntax operators;

    private Respelling(String sql, List<Token> input, boolean inWindow) {
        this.inWindow = inWindow;
        this.tokens = new TokenCursor(sql, input, output);
        this.clauses = new ClauseSyntax(tokens, output);
        this.operators = new OperatorSyntax(tokens, output);
    }

    static List<Token> of(String sql, List<Token> tokens, boolean inWindow) {
        List<Token> input = JoinSyntax.bracketNested(tokens);
        Respelling respelling = new Respelling(sql, input, inWindow);
        while (respelling.tokens.position() < input.size()) {
            respelling.step();
        }
        return respelling.output;
    }

    private void step() {
        Token token = tokens.peek(0);
        if (token.type() == TokenType.GROUP) {
            group(token);
        } else if (token.type() == TokenType.SYMBOL) {
            operators.symbol(token);
        } else if (!token.isName()) {
            output.add(tokens.take());
        } else if (Keywords.isKeyword(tokens.input(), tokens.position(), inWindow)
                || (token.is("END") && clauses.isInCase() && tokens.afterOperand())) {
            clauses.keyword(tokens.take());
        } else if (tokens.peek(-1).isAny(".", "AS") || !specialName(token)) {
            output.add(tokens.take().as(TokenType.QUOTED_NAME, token.text()));
        }
    }

    /** Handles a name that begins special syntax, and returns false if this one does not. */
    private boolean specialName(Token token) {
        List<String> joinKind = JoinSyntax.kindAt(tokens.input(), tokens.position());
        if (!joinKind.isEmpty()) {
            tokens.skip(joinKind.size());
            JoinSyntax.respell(joinKind)
                    .orElseThrow(() -> tokens.error(token, "there is no " + String.join(" ", joinKind) + " JOIN"))
                    .forEach(word -> clauses.keyword(token.as(TokenType.WORD, word)));
        } else if (token.is("AT") && tokens.peek(1).is("TIME") && tokens.peek(2).is("ZONE")) {
            tokens.skip(3);
            operators.postfix(token, "timezone", operators.operand());
        } else if (token.is("INTERVAL") && tokens.types().startsInterval()) {
            interval(tokens.take());
        } else if (token.type() == TokenType.WORD
                && !tokens.afterOperand()
                && tokens.peek(tokens.types().typeLength()).type() == TokenType.STRING) {
            Token type = tokens.takeType();
            tokens.call(token, "$cast", List.of(tokens.take(), TokenCursor.comma(token), type));
        } else if (token.isAny("ISNULL", "NOTNULL") && tokens.afterOperand()) {
            output.add(tokens.take().as(TokenType.WORD, token.is("ISNULL") ? "IS NULL" : "IS NOT NULL"));

        } else if (token.is("ARRAY") && Token.at(tokens.peek(1).children(), 0).isAny("SELECT", "WITH", "VALUES")) {
            tokens.skip(1);
            tokens.call(token, "$array_of", of(tokens.sql(), List.of(tokens.take()), false));
        } else if (token.is("ARRAY") && tokens.peek(1).is("[")) {
            tokens.skip(1);
            tokens.call(token, "array", tokens.respell(tokens.take().children()));
        } else if (tokens.peek(-1).is("(")
                && tokens.afterOperand()
                && tokens.types().isSubtractionQualifier()) {
            takeQualifier();
        } else if (tokens.peek(1).is("(") && !tokens.afterOperand()) {
            clauses.function(tokens.take(), tokens.take());
        } else {
            return false;
        }
        return true;
    }

    private void group(Token group) {
        if (group.is("{")) {
            tokens.skip(1);
            output.addAll(JdbcEscapes.respell(tokens.sql(), group));
            return;
        }
        boolean isWindow = tokens.peek(-1).is("OVER") || (tokens.peek(-1).is("AS") && isInWindowClause());
        tokens.skip(1);
        if (tokens.peek(-2).is("MATERIALIZED") && tokens.peek(-3).isAny("AS", "NOT")) {
            output.subList(output.size() - (tokens.peek(-3).is("NOT") ? 2 : 1), output.size())
                    .clear();
        }
        if (tokens.peek(-2).is("MATCH_CONDITION") && !tokens.peek(0).is("ON")) {
            output.addAll(
                    List.of(group.group("(", tokens.respell(group.children())), group.as(TokenType.WORD, "ON TRUE")));
            return;
        }
        if (JoinSyntax.isAliasedJoin(tokens.input(), tokens.position() - 1)) {
            List<Token> query = new ArrayList<>(List.of(
                    group.as(TokenType.WORD, "SELECT"),
                    group.as(TokenType.SYMBOL, "*"),
                    group.as(TokenType.WORD, "FROM")));
            query.addAll(group.children());
            output.add(group.group("(", tokens.respell(query)));
        } else if (group.is("[")
                && clauses.isInFrom()
                && tokens.peek(-2).isAny("FROM", "JOIN")
                && !tokens.peek(-3).is("DISTINCT")) {
            throw tokens.error(group, "a name is quoted with \"double quotes\", not with brackets");
        } else if (group.is("[") && !tokens.afterOperand()) {
            tokens.call(group, "array", tokens.respell(group.children()));
        } else if (group.is("[") && group.children().stream().anyMatch(token -> token.is(":"))) {
            operators.slice(group);
        } else if (isOrderedAfterBrackets(group.children())) {
            // In FROM and WITH the parser would take the inner brackets for a table, unless a keyword comes first.
            List<Token> query = new ArrayList<>(List.of(group.as(TokenType.WORD, "WITH \"$unused\" AS (VALUES 1)")));
            query.addAll(tokens.respell(group.children()));
            output.add(group.group("(", query));
        } else {
            output.add(group.group(group.text(), of(tokens.sql(), group.children(), isWindow)));
        }
    }

    /** Such as {@code (SELECT 1) UNION (SELECT 2) LIMIT 1}. */
    private static boolean isOrderedAfterBrackets(List<Token> query) {
        return Token.at(query, 0).is("(")
                && IntStream.range(1, query.size())
                        .anyMatch(i -> query.get(i).isAny("ORDER", "LIMIT", "OFFSET", "FETCH")
                                && Keywords.isKeyword(query, i, false));
    }

    private boolean isInWindowClause() {
        int name = tokens.position() - 2;
        while (Token.at(tokens.input(), name - 1).is(",")
                && Token.at(tokens.input(), name - 3).is("AS")) {
            name -= 4;
        }
        return Token.at(tokens.input(), name - 1).is("WINDOW");
    }

    private void interval(Token keyword) {
        if (tokens.peek(0).is("-")) {
            output.add(tokens.take());
        } else if (tokens.peek(0).is("+")) {
            tokens.skip(1);
        }
        List<Token> arguments = new ArrayList<>(of(tokens.sql(), List.of(tokens.take()), false));
        arguments.addAll(List.of(TokenCursor.comma(keyword), keyword.as(TokenType.STRING, takeQualifier())));
        // The parser takes a call as a frame's offset only in brackets.
        output.add(keyword.group("(", CallSyntax.call(keyword, "$interval", arguments)));
    }

    /** Takes {@code DAY(3) TO SECOND} or a lone unit, if one follows, and gives the names of the units. */
    private String takeQualifier() {
        if (!TypeSyntax.isUnit(tokens.peek(0))) {
            return "";
        }
        String unit = TypeSyntax.unitName(tokens.take());
        tokens.skip(tokens.peek(0).is("(") ? 1 : 0);
        if (tokens.peek(0).is("TO") && TypeSyntax.isUnit(tokens.peek(1))) {
            tokens.skip(1);
            return unit + " " + takeQualifier();
        }
        return unit;
    }
}
