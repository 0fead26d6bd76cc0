package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;
import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;

/** Follows a query's keywords, and respells what depends on the clause that it stands in. */
final class ClauseSyntax {
    private final TokenCursor tokens;
    private final List<Token> output;

    /** The keyword that began the current clause; empty before a query's first. */
    private String clause = "";

    /** Where the SELECT * stands that was put before a leading FROM, or -1. */
    private int impliedSelect = -1;

    /** A FROM clause that was written before the current select list. */
    private List<Token> leadingFrom = List.of();

    private boolean awaitsMatchCondition;

    ClauseSyntax(TokenCursor tokens, List<Token> output) {
        this.tokens = tokens;
        this.output = output;
    }

    boolean isInFrom() {
        return clause.equals("FROM");
    }

    boolean isInWindowClause() {
        return clause.equals("WINDOW");
    }

    /** Whether a query could begin here. */
    boolean isBeforeQuery() {
        return clause.isEmpty();
    }

    /** Takes a keyword that the cursor has just passed. */
    void keyword(Token token) {
        if (!Keywords.startsClause(tokens.input(), tokens.position() - 1)) {
            withinClause(token);
            return;
        }
        endSelectList(token);
        switch (token.word()) {
            case "SELECT" -> select(token);
            case "FROM" -> from(token);
            case "LIMIT", "OFFSET", "FETCH" -> rowLimit(token);
            case "UNION", "INTERSECT", "EXCEPT" -> setOperator(token);
            default -> begin(token);
        }
    }

    /** Calcite's grammar wants at least one item, and FROM before any other clause. */
    void endSelectList(Token next) {
        if (!clause.equals("SELECT")) {
            return;
        }
        if (last(output).is("SELECT")) {
            output.add(StandIn.NO_COLUMNS.name(next));
        }
        if (!leadingFrom.isEmpty()) {
            output.addAll(leadingFrom);
        } else if (next.type() != TokenType.NOTHING && !next.is("FROM")) {
            output.addAll(List.of(next.keywords("FROM"), StandIn.NO_FROM.name(next)));
        }
        leadingFrom = List.of();
    }

    /** FROM, or the TABLE of {@code TABLE t}. At the start of a query it selects all columns, unless a SELECT follows. */
    void from(Token token) {
        if (isBeforeQuery()) {
            impliedSelect = output.size();
            output.add(token.keywords("SELECT *"));
        }
        begin(token.keywords("FROM"));
    }

    /** Takes a call that the cursor has just passed. In FROM, it gives rows. */
    void function(Token name, Token arguments) {
        if (!isInFrom()
                || !tokens.peek(-3).isAny("FROM", "JOIN", "LATERAL", ",")
                || tokens.peek(-4).is("DISTINCT")) {
            output.addAll(new CallSyntax(tokens.sql(), name, arguments).respell());
            return;
        }
        if (tokens.peek(-3).is("LATERAL")) {
            // A function in FROM always sees the tables before it.
            output.remove(output.size() - 1);
        }
        List<Token> call = name.is("TABLE")
                ? tokens.respell(arguments.children())
                : CallSyntax.call(name, name.text(), tokens.respell(arguments.children()));
        if (tokens.peek(0).is("WITH") && tokens.peek(1).is("ORDINALITY")) {
            tokens.skip(2);
            call = StandIn.WITH_ORDINALITY.call(name, call);
        }
        output.addAll(List.of(name.keywords("TABLE"), name.group("(", call)));
    }

    private void begin(Token keyword) {
        clause = keyword.word();
        output.add(keyword);
    }

    private void select(Token token) {
        if (isInFrom() && impliedSelect >= 0) {
            leadingFrom = List.copyOf(output.subList(impliedSelect + 1, output.size()));
            output.subList(impliedSelect, output.size()).clear();
        }
        impliedSelect = -1;
        begin(token);
    }

    private void setOperator(Token token) {
        List<Token> operator = tokens.peek(0).isAny("ALL", "DISTINCT") ? List.of(token, tokens.take()) : List.of(token);
        output.addAll(operator);
        if (token.is("UNION") && tokens.peek(0).is("BY") && tokens.peek(1).is("NAME")) {
            tokens.skip(2);
            output.add(token.keywords("SELECT"));
            output.addAll(StandIn.BY_NAME.call(token, List.of()));
            output.addAll(operator);
        }
        clause = "";
    }

    private void rowLimit(Token keyword) {
        List<Token> count = new ArrayList<>();
        while (tokens.position() < tokens.input().size() && !Keywords.startsClause(tokens.input(), tokens.position())) {
            count.add(tokens.take());
        }
        StandIn limit = keyword.is("OFFSET") ? StandIn.OFFSET : StandIn.LIMIT;
        if (keyword.is("FETCH")) {
            boolean hasTies = removeLast(count, "TIES") && removeLast(count, "WITH");
            if (!(hasTies || removeLast(count, "ONLY"))
                    || !removeLast(count, "ROW", "ROWS")
                    || !Token.at(count, 0).isAny("FIRST", "NEXT")) {
                throw tokens.error(keyword, "write FETCH FIRST n ROWS ONLY, or WITH TIES");
            }
            limit = hasTies ? StandIn.WITH_TIES : limit;
            count = count.size() == 1 ? List.of(keyword.as(TokenType.NUMBER, "1")) : count.subList(1, count.size());
        } else if (keyword.is("OFFSET")) {
            removeLast(count, "ROW", "ROWS");
        } else if (removeLast(count, "ALL")) {
            count.add(keyword.keywords("NULL"));
        }
        if (count.isEmpty()) {
            throw tokens.error(keyword, keyword.word() + " needs a count" + Keywords.quotingAdvice(keyword));
        }
        output.add(clause.equals("ORDER") ? keyword.comma() : keyword.keywords("ORDER BY"));
        output.addAll(limit.call(keyword, tokens.respell(count)));
        clause = "ORDER";
    }

    private static boolean removeLast(List<Token> tokens, String... spellings) {
        boolean found = Token.at(tokens, tokens.size() - 1).isAny(spellings);
        if (found) {
            tokens.remove(tokens.size() - 1);
        }
        return found;
    }

    /** Calcite's grammar has PIVOT before a table's alias, and DuckDB's after it. */
    private void bracketLastSource(Token place) {
        int start = output.size();
        boolean isJoined = false;
        while (start > 0
                && !output.get(start - 1).isAny("FROM", ",")
                && (isJoined || !output.get(start - 1).is("JOIN"))) {
            isJoined |= output.get(--start).isAny("ON", "USING");
        }
        List<Token> source = output.subList(start, output.size());
        Token query = place.group("(", concat(List.of(place.keywords("SELECT * FROM")), source));
        source.clear();
        output.add(query);
    }

    private void withinClause(Token token) {
        if (token.is("DISTINCT") && tokens.peek(0).is("ON") && tokens.peek(1).is("(")) {
            tokens.skip(1);
            output.addAll(
                    StandIn.DISTINCT_ON.call(token, tokens.respell(tokens.take().children())));
            output.add(token.comma());
        } else if (token.is("ALL") && tokens.peek(-2).is("BY")) {
            output.addAll(StandIn.ALL.call(token, List.of()));
        } else if (token.isAny("PIVOT", "UNPIVOT") && isInFrom()) {
            bracketLastSource(token);
            output.add(token);
        } else if (token.is("USING") && clause.equals("ORDER") && tokens.peek(0).isAny("<", ">")) {
            output.add(token.keywords(tokens.take().is("<") ? "ASC" : "DESC"));
        } else {
            if (token.is("ON") && awaitsMatchCondition) {
                // DuckDB has the match among the other conditions.
                output.addAll(List.of(token.keywords("MATCH_CONDITION"), token.keywords("TRUE")));
            }
            awaitsMatchCondition = token.is("ASOF") || (awaitsMatchCondition && !token.isAny("ON", "MATCH_CONDITION"));
            output.add(token);
        }
    }
}
