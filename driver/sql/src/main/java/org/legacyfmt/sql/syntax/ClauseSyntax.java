package org.legacyfmt.sql.syntax;

import java.util.List;

/** Follows a query's keywords, and respells what depends on the clause that it stands in. */
final class ClauseSyntax {
    private final TokenCursor tokens;
    private final List<Token> output;
    private int openCases;
    private boolean inFrom;
    private boolean lacksFrom;
    private boolean awaitsMatchCondition;

    ClauseSyntax(TokenCursor tokens, List<Token> output) {
        this.tokens = tokens;
        this.output = output;
    }

    boolean isInCase() {
        return openCases > 0;
    }

    boolean isInFrom() {
        return inFrom;
    }

    void keyword(Token token) {
        openCases += token.is("CASE") ? 1 : token.is("END") ? -1 : 0;
        inFrom = token.is("FROM")
                ? inFrom || !tokens.peek(-2).is("DISTINCT")
                : inFrom && !token.isAny("SELECT", "VALUES", "BY", "WINDOW");
        if (lacksFrom
                && (token.isAny("WHERE", "HAVING", "WINDOW", "QUALIFY")
                        || (token.is("GROUP") && tokens.peek(0).is("BY")))) {
            // Calcite's parser takes these clauses only after a FROM.
            output.add(token.as(TokenType.WORD, "FROM (VALUES 1) AS \"$row\" (\"$one\")"));
            lacksFrom = false;
        }
        lacksFrom = token.is("SELECT") || (lacksFrom && !inFrom);
        if (token.is("ON") && tokens.peek(-2).is("DISTINCT") && tokens.peek(0).is("(")) {
            output.remove(output.size() - 1);
            tokens.call(token, "$distinct_on", tokens.respell(tokens.take().children()));
            output.add(token.as(TokenType.SYMBOL, ","));
            return;
        }
        if (token.is("ALL") && tokens.peek(-2).is("BY")) {
            tokens.call(token, "$all", List.of());
            return;
        }
        if (token.isAny("ROW", "ROWS") && tokens.peek(-3).is("FETCH")) {
            output.add(token.as(TokenType.NUMBER, "1"));
        }
        if (token.is("ON") && awaitsMatchCondition) {
            // DuckDB has the match among the other conditions.
            output.addAll(List.of(token.as(TokenType.WORD, "MATCH_CONDITION"), token.as(TokenType.WORD, "TRUE")));
        }
        awaitsMatchCondition = token.is("ASOF") || (awaitsMatchCondition && !token.isAny("ON", "MATCH_CONDITION"));
        output.add(token);
    }

    void function(Token name, Token arguments) {
        if (!inFrom
                || !tokens.peek(-3).isAny("FROM", "JOIN", "LATERAL", ",")
                || tokens.peek(-4).is("DISTINCT")) {
            output.addAll(new CallSyntax(tokens.sql(), name, arguments).respell());
            return;
        }
        if (tokens.peek(-3).is("LATERAL")) {
            // A function in FROM always sees the tables before it.
            output.remove(output.size() - 1);
        }
        boolean isNumbered = tokens.peek(0).is("WITH") && tokens.peek(1).is("ORDINALITY");
        tokens.skip(isNumbered ? 2 : 0);
        List<Token> contents = tokens.respell(arguments.children());
        output.add(name.as(TokenType.WORD, "TABLE"));
        output.add(name.group(
                "(",
                name.is("TABLE")
                        ? contents
                        : CallSyntax.call(name, (isNumbered ? "$numbered_" : "") + name.text(), contents)));
    }
}
