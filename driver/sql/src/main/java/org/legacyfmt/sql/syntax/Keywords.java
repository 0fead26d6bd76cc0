package org.legacyfmt.sql.syntax;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import java.util.List;
import java.util.stream.IntStream;

/** Tells keywords from names. Every word that is not a keyword where it stands is quoted for Calcite. */
public final class Keywords {
    private static final Splitter WORDS = Splitter.on(' ');

    /** The words that need quotes to be names, unless they follow AS or a dot. */
    public static final ImmutableSortedSet<String> RESERVED = ImmutableSortedSet.copyOf(WORDS.split(
            "ALL AND AS ASC BETWEEN CASE CROSS DESC DISTINCT ELSE EXCEPT FALSE FETCH FROM HAVING ILIKE IN INNER"
                    + " INTERSECT INTO IS JOIN LATERAL LIKE LIMIT MATCH_CONDITION NATURAL NOT NULL OFFSET ON OR"
                    + " QUALIFY SELECT THEN TRUE UNION USING VALUES WHEN WHERE WITH"));

    /** Runs of tokens in which every word is a keyword. {@code _} is any token, and {@code '} a string. */
    private static final ImmutableList<List<String>> PHRASES = phrases(
            "GROUP BY, ORDER BY, PARTITION BY, NULLS FIRST, NULLS LAST, IS UNKNOWN, IS NOT UNKNOWN, SIMILAR TO",
            "LEFT JOIN, RIGHT JOIN, FULL JOIN, LEFT OUTER JOIN, RIGHT OUTER JOIN, FULL OUTER JOIN, ASOF JOIN",
            "LEFT ASOF JOIN, WITH RECURSIVE, BETWEEN SYMMETRIC, ESCAPE ', ESCAPE ?, * EXCLUDE (",
            "EXISTS (, ANY (, SOME (, ROLLUP (, CUBE (, GROUPING (, GROUPING SETS (, WITHIN GROUP (, ( FILTER (",
            "( IGNORE NULLS, ( RESPECT NULLS, ( OVER _, NULLS OVER _, WINDOW _ AS (, OFFSET _ ROW, OFFSET _ ROWS",
            "FETCH FIRST _ ROW ONLY, FETCH FIRST _ ROWS ONLY, FETCH NEXT _ ROW ONLY, FETCH NEXT _ ROWS ONLY",
            "FETCH FIRST ROW ONLY, FETCH FIRST ROWS ONLY, FETCH NEXT ROW ONLY, FETCH NEXT ROWS ONLY");

    private static final ImmutableList<List<String>> FRAME_PHRASES = phrases(
            "UNBOUNDED, PRECEDING, FOLLOWING, CURRENT ROW, EXCLUDE CURRENT, EXCLUDE GROUP, EXCLUDE TIES",
            "EXCLUDE NO OTHERS");

    private Keywords() {}

    static boolean isKeyword(List<Token> tokens, int index, boolean inWindow) {
        Token token = Token.at(tokens, index);
        Token previous = Token.at(tokens, index - 1);
        Token next = Token.at(tokens, index + 1);
        if (token.type() != TokenType.WORD || previous.is(".") || next.is(".")) {
            return false;
        }
        if (previous.is("AS") && !Token.at(tokens, index - 2).is(".")) {
            return false;
        }
        if (RESERVED.contains(token.word()) || isInPhrase(PHRASES, tokens, index)) {
            return true;
        }
        boolean startsFrame =
                token.isAny("ROWS", "RANGE") && !previous.isAny("BY", ",") && next.type() != TokenType.NOTHING;
        return inWindow && (startsFrame || isInPhrase(FRAME_PHRASES, tokens, index));
    }

    private static boolean isInPhrase(List<List<String>> phrases, List<Token> tokens, int index) {
        for (List<String> phrase : phrases) {
            int offset = phrase.indexOf(tokens.get(index).word());
            if (offset >= 0
                    && IntStream.range(0, phrase.size())
                            .allMatch(i -> matches(phrase.get(i), Token.at(tokens, index - offset + i)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(String pattern, Token token) {
        return switch (pattern) {
            case "_" -> token.type() != TokenType.NOTHING && !token.is(",") && !RESERVED.contains(token.word());
            case "'" -> token.type() == TokenType.STRING;
            default -> token.is(pattern);
        };
    }

    private static ImmutableList<List<String>> phrases(String... lines) {
        return Splitter.on(", ")
                .splitToStream(String.join(", ", lines))
                .map(WORDS::splitToList)
                .collect(ImmutableList.toImmutableList());
    }
}
