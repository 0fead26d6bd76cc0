package org.legacyfmt.sql.syntax;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import java.util.List;

/** Tells keywords from names. Every word that is not a keyword where it stands is quoted for Calcite. */
public final class Keywords {
    private static final Splitter WORDS = Splitter.on(' ');

    /** The words that need quotes to be names, unless they follow AS or a dot. */
    public static final ImmutableSortedSet<String> RESERVED = ImmutableSortedSet.copyOf(WORDS.split(
            "ALL AND AS ASC BETWEEN CASE CROSS DESC DISTINCT ELSE EXCEPT FALSE FETCH FROM HAVING ILIKE IN INNER"
                    + " INTERSECT INTO IS JOIN LATERAL LIKE LIMIT MATCH_CONDITION NATURAL NOT NULL OFFSET ON OR"
                    + " QUALIFY SELECT THEN TRUE UNION USING VALUES WHEN WHERE WITH"));

    static final ImmutableSet<String> SET_OPERATORS = ImmutableSet.of("UNION", "INTERSECT", "EXCEPT");

    private static final ImmutableSet<String> CLAUSES = ImmutableSet.<String>builder()
            .add("SELECT", "FROM", "WHERE", "GROUP", "HAVING", "WINDOW", "QUALIFY", "ORDER", "LIMIT", "OFFSET", "FETCH")
            .addAll(SET_OPERATORS)
            .build();

    /** Every word of these is a keyword. */
    private static final TokenPatterns PHRASES = new TokenPatterns(
            "GROUP BY, ORDER BY, PARTITION BY, NULLS FIRST, NULLS LAST, IS UNKNOWN, IS NOT UNKNOWN, SIMILAR TO",
            "LEFT JOIN, RIGHT JOIN, FULL JOIN, LEFT OUTER JOIN, RIGHT OUTER JOIN, FULL OUTER JOIN, ASOF JOIN",
            "LEFT ASOF JOIN, WITH RECURSIVE, BETWEEN SYMMETRIC, BETWEEN ASYMMETRIC, ( OVERLAPS (, ( REPEATABLE (",
            "EXISTS (, ANY (, SOME (, ROLLUP (, CUBE (, GROUPING (, GROUPING SETS (, WITHIN GROUP (, ( FILTER (",
            "( IGNORE NULLS, ( RESPECT NULLS, ( OVER _, NULLS OVER _, WINDOW _ AS (, TABLESAMPLE BERNOULLI (",
            "TABLESAMPLE SYSTEM (, UNPIVOT INCLUDE NULLS (, UNPIVOT EXCLUDE NULLS (, FOR _ IN (");

    private static final TokenPatterns FRAME_PHRASES = new TokenPatterns(
            "UNBOUNDED, PRECEDING, FOLLOWING, CURRENT ROW, EXCLUDE CURRENT, EXCLUDE GROUP, EXCLUDE TIES",
            "EXCLUDE NO OTHERS");

    private Keywords() {}

    static boolean isKeyword(List<Token> tokens, int index, boolean inWindow) {
        Token token = Token.at(tokens, index);
        Token previous = Token.at(tokens, index - 1);
        Token next = Token.at(tokens, index + 1);
        Token beforePrevious = Token.at(tokens, index - 2);
        if (token.type() != TokenType.WORD
                || previous.is(".")
                || next.is(".")
                || (previous.is("AS") && !beforePrevious.is("."))) {
            return false;
        }
        return switch (token.word()) {
            case "PIVOT", "UNPIVOT" ->
                next.children().stream().anyMatch(inner -> inner.is("FOR"))
                        || PHRASES.around(tokens, index).isPresent();
            case "EXCLUDE", "REPLACE" ->
                (previous.is("*") && next.is("(") && !TokenCursor.endsOperand(beforePrevious))
                        || isInPhrase(tokens, index, inWindow);
            case "ROWS", "RANGE", "GROUPS" ->
                inWindow
                        && (index == 0 || TokenCursor.endsOperand(previous) || previous.isAny("ASC", "DESC"))
                        && next.type() != TokenType.NOTHING;
            default -> isReserved(token) || isInPhrase(tokens, index, inWindow);
        };
    }

    /** Whether a clause of a query begins here, or a set operator stands here. */
    static boolean startsClause(List<Token> tokens, int index) {
        Token token = Token.at(tokens, index);
        Token previous = Token.at(tokens, index - 1);
        boolean isInOperator = token.is("FROM")
                && previous.is("DISTINCT")
                && Token.at(tokens, index - 2).isAny("IS", "NOT");
        return CLAUSES.contains(token.word())
                && !isInOperator
                && !(token.is("GROUP") && !Token.at(tokens, index + 1).is("BY"))
                && isKeyword(tokens, index, false);
    }

    static boolean startsQuery(Token token) {
        return token.isAny("SELECT", "WITH", "VALUES", "FROM");
    }

    static boolean startsOperand(Token token) {
        return token.type() != TokenType.NOTHING && !token.is(",") && (!isReserved(token) || token.is("NULL"));
    }

    static boolean isReserved(Token token) {
        return RESERVED.contains(token.word());
    }

    static String quotingAdvice(Token reserved) {
        return "; as a name, " + reserved.word() + " needs \"double quotes\"";
    }

    private static boolean isInPhrase(List<Token> tokens, int index, boolean inWindow) {
        return PHRASES.around(tokens, index).isPresent()
                || (inWindow && FRAME_PHRASES.around(tokens, index).isPresent());
    }
}
