package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.concat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Respells one list of tokens in the part of SQL that Calcite's parser reads as PostgreSQL would. Names are quoted, and
 * syntax that the parser lacks becomes a plain call or a {@link StandIn}.
 */
final class Respelling {
    private final boolean inWindow;
    private final List<Token> output = new ArrayList<>();
    private final TokenCursor tokens;
    private final ClauseSyntax clauses;
    private final OperatorSyntax operators;

    /** Where in the output each unfinished CASE begins. */
    private final Deque<Integer> openCases = new ArrayDeque<>();

    private boolean awaitsEscape;
    private boolean countsGroups;

    private Respelling(String sql, List<Token> input, boolean inWindow) {
        this.inWindow = inWindow;
        this.tokens = new TokenCursor(sql, input, output);
        this.clauses = new ClauseSyntax(tokens, output);
        this.operators = new OperatorSyntax(tokens, output);
    }

    static List<Token> of(String sql, List<Token> tokens, boolean inWindow) {
        return new Respelling(sql, JoinSyntax.bracketNested(JdbcEscapes.expand(sql, tokens)), inWindow).respell();
    }

    private List<Token> respell() {
        while (tokens.position() < tokens.input().size()) {
            step(tokens.peek(0));
        }
        clauses.endSelectList(Token.NOTHING);
        if (countsGroups) {
            // A GROUPS frame passes as ROWS with this clause, which no user can write.
            output.add(output.get(0).keywords("DISALLOW PARTIAL"));
        }
        return Chains.balance(output);
    }

    private void step(Token token) {
        awaitsEscape =
                token.isAny("LIKE", "ILIKE", "SIMILAR") || (awaitsEscape && !token.isAny(",", "AND", "OR", "FROM"));
        if (token.type() == TokenType.GROUP) {
            group(tokens.take());
        } else if (token.type() == TokenType.SYMBOL) {
            operators.symbol(token);
        } else if (!token.isName()) {
            output.add(tokens.take());
        } else if (Keywords.isKeyword(tokens.input(), tokens.position(), inWindow)) {
            keyword(tokens.take());
        } else if (tokens.peek(-1).isAny(".", "AS")
                || !(tokens.afterOperand() ? afterOperand(token) : operand(token))) {
            output.add(tokens.take().as(TokenType.QUOTED_NAME, token.text()));
        }
    }

    private void keyword(Token token) {
        Token previous = Token.at(output, output.size() - 1);
        if (token.is("CASE")) {
            openCases.push(output.size());
            output.add(token);
        } else if (token.is("EXISTS")) {
            // The brackets keep a cast or a subscript from applying to the query.
            output.add(token.group("(", concat(List.of(token), tokens.respell(List.of(tokens.take())))));
        } else if (token.isAny("ANY", "SOME", "ALL") && previous.isAny("LIKE", "ILIKE", "~", "~*", "!~", "!~*")) {
            output.addAll(
                    (token.is("ALL") ? StandIn.ALL : StandIn.ANY).call(token, tokens.respell(List.of(tokens.take()))));
        } else if (token.is("GROUPS")) {
            countsGroups = true;
            output.add(token.keywords("ROWS"));
        } else {
            clauses.keyword(token);
        }
    }

    /** Handles a word that has a meaning after an operand, and returns false for an alias. */
    private boolean afterOperand(Token token) {
        if (token.is("END") && !openCases.isEmpty()) {
            output.add(tokens.take());
            List<Token> choice = output.subList(openCases.pop(), output.size());
            Token group = choice.get(0).group("(", Chains.balance(choice));
            choice.clear();
            output.add(group);
        } else if (token.is("AT") && tokens.peek(1).is("TIME") && tokens.peek(2).is("ZONE")) {
            tokens.skip(3);
            operators.postfix(token, "at time zone", operators.operand());
        } else if (token.is("COLLATE") && tokens.peek(1).isName() && !Keywords.isReserved(tokens.peek(1))) {
            tokens.skip(tokens.peek(2).is(".") ? 3 : 1);
            operators.postfix(
                    token,
                    "collate",
                    List.of(token.as(TokenType.STRING, tokens.take().text())));
        } else if (token.is("ESCAPE") && awaitsEscape && Keywords.startsOperand(tokens.peek(1))) {
            output.add(tokens.take());
            output.add(token.group("(", operators.operand()));
        } else if (token.isAny("ISNULL", "NOTNULL")) {
            tokens.skip(1);
            output.addAll(List.of(token.keywords(token.is("ISNULL") ? "IS" : "IS NOT"), token.keywords("NULL")));
        } else if (tokens.peek(-1).is("(") && tokens.types().isSubtractionQualifier()) {
            takeQualifier();
        } else {
            return joinKind(token) || startsTable(token);
        }
        return true;
    }

    /** Handles a word that begins an operand, and returns false for a plain name. */
    private boolean operand(Token token) {
        if (token.is("INTERVAL") && tokens.types().startsInterval()) {
            interval(tokens.take());
        } else if (token.type() == TokenType.WORD
                && tokens.peek(tokens.types().typeLength()).type() == TokenType.STRING) {
            Token type = tokens.takeType();
            output.addAll(StandIn.CAST.call(token, List.of(tokens.take(), token.comma(), type)));
        } else if (token.is("ARRAY")
                && Keywords.startsQuery(Token.at(tokens.peek(1).children(), 0))) {
            output.add(tokens.take());
        } else if (token.is("ARRAY") && tokens.peek(1).is("[")) {
            tokens.skip(1);
        } else if (tokens.peek(1).is("(")) {
            clauses.function(tokens.take(), tokens.take());
        } else {
            return joinKind(token) || startsTable(token);
        }
        return true;
    }

    private boolean startsTable(Token token) {
        boolean isTable = token.is("TABLE")
                && clauses.isBeforeQuery()
                && tokens.peek(1).isName()
                && !Keywords.isReserved(tokens.peek(1));
        if (isTable) {
            clauses.from(tokens.take());
        }
        return isTable;
    }

    private boolean joinKind(Token token) {
        List<String> kind = JoinSyntax.kindAt(tokens.input(), tokens.position());
        if (kind.isEmpty()) {
            return false;
        }
        tokens.skip(kind.size());
        JoinSyntax.respell(kind)
                .orElseThrow(() -> tokens.error(token, "there is no " + String.join(" ", kind) + " JOIN"))
                .forEach(word -> clauses.keyword(token.keywords(word)));
        return true;
    }

    private void group(Token group) {
        Token previous = tokens.peek(-2);
        List<Token> inside = group.children();
        if (group.is("[")) {
            squareBrackets(group);
        } else if (previous.is("MATERIALIZED") && tokens.peek(-3).isAny("AS", "NOT")) {
            boolean isNegated = tokens.peek(-3).is("NOT");
            output.subList(output.size() - (isNegated ? 2 : 1), output.size()).clear();
            output.add((isNegated ? StandIn.NOT_MATERIALIZED : StandIn.MATERIALIZED)
                    .marking(group, tokens.respell(List.of(group))));
        } else if (previous.is("MATCH_CONDITION") && !tokens.peek(0).is("ON")) {
            output.addAll(
                    List.of(group.group("(", tokens.respell(inside)), group.keywords("ON"), group.keywords("TRUE")));
        } else if (JoinSyntax.isAliasedJoin(tokens.input(), tokens.position() - 1)) {
            output.add(group.group("(", tokens.respell(concat(List.of(group.keywords("FROM")), inside))));
        } else if (isOrderedAfterBrackets(inside)) {
            output.add(StandIn.QUERY.marking(group, tokens.respell(inside)));
        } else {
            boolean isWindow = previous.is("OVER") || (previous.is("AS") && clauses.isInWindowClause());
            output.add(group.group("(", of(tokens.sql(), inside, isWindow)));
        }
    }

    private void squareBrackets(Token group) {
        if (clauses.isInFrom()
                && tokens.peek(-2).isAny("FROM", "JOIN")
                && !tokens.peek(-3).is("DISTINCT")) {
            throw tokens.error(group, "a name is quoted with \"double quotes\", not with brackets");
        }
        if (!tokens.afterOperand()) {
            output.addAll(CallSyntax.call(group, "array", tokens.respell(group.children())));
        } else if (group.children().stream().anyMatch(token -> token.is(":"))) {
            operators.slice(group);
        } else {
            output.add(group.group("[", tokens.respell(group.children())));
        }
    }

    /** Such as {@code (SELECT 1) UNION (SELECT 2) LIMIT 1}. */
    private static boolean isOrderedAfterBrackets(List<Token> query) {
        return Token.at(query, 0).is("(")
                && IntStream.range(1, query.size())
                        .anyMatch(i -> query.get(i).isAny("ORDER", "LIMIT", "OFFSET", "FETCH")
                                && Keywords.startsClause(query, i));
    }

    private void interval(Token keyword) {
        if (tokens.peek(0).is("-")) {
            output.add(tokens.take());
        } else if (tokens.peek(0).is("+")) {
            tokens.skip(1);
        }
        List<Token> value = tokens.respell(List.of(tokens.take()));
        List<Token> units = List.of(keyword.as(TokenType.STRING, takeQualifier()));
        // The parser takes a call as a frame's offset only in brackets.
        output.add(keyword.group("(", StandIn.INTERVAL.call(keyword, keyword.joined(List.of(value, units)))));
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
