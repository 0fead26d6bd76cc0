package org.legacyfmt.sql.syntax;

import static org.legacyfmt.plan.Sequences.last;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * Keeps parsing near linear. Calcite's operator-precedence parser takes quadratic time on a chain of operators, cubic
 * time if LIKE or BETWEEN are among them, and cannot be cancelled. So long chains of OR and AND get brackets that form a
 * balanced tree, and other chains have a limit.
 */
final class Chains {
    /** A chain such as {@code a + b + c} is far too deep by this length, and would take long to be found so. */
    private static final int MAX_OPERATORS = 2000;

    private static final int MAX_PATTERN_OPERATORS = 100;
    private static final int LONGEST_UNBRACKETED = 8;
    private static final ImmutableSet<String> PATTERN_OPERATORS =
            ImmutableSet.of("LIKE", "ILIKE", "SIMILAR", "BETWEEN", "~", "~*", "!~", "!~*");
    private static final ImmutableSet<String> WORD_OPERATORS = ImmutableSet.of("NOT", "IS", "IN");

    /** One of these stands between any two expressions of a list of tokens. */
    private static final ImmutableSet<String> SEPARATORS = ImmutableSet.of(
            ",",
            "SELECT",
            "VALUES",
            "ON",
            "MATCH_CONDITION",
            "WHERE",
            "BY",
            "HAVING",
            "QUALIFY",
            "WHEN",
            "THEN",
            "ELSE");

    private Chains() {}

    /** Takes respelled tokens, in which every bare word is a keyword and each CASE is in brackets. */
    static List<Token> balance(List<Token> tokens) {
        checkLengths(tokens);
        return balance(balance(tokens, "OR"), "AND");
    }

    private static List<Token> balance(List<Token> tokens, String connective) {
        List<Token> output = new ArrayList<>();
        List<Integer> links = new ArrayList<>();
        int copied = 0;
        int openBetweens = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            String word = i == tokens.size() ? "," : spelling(tokens.get(i));
            if (word.equals("BETWEEN") || (word.equals("AND") && openBetweens > 0)) {
                openBetweens += word.equals("AND") ? -1 : 1;
            } else if (word.equals(connective)) {
                links.add(i);
            } else if (SEPARATORS.contains(word) || word.equals("OR")) {
                // Only the terms between two links are bracketed, since only their ends are known without parsing.
                if (links.size() > LONGEST_UNBRACKETED) {
                    output.addAll(tokens.subList(copied, links.get(0) + 1));
                    output.add(tree(tokens, links));
                    copied = last(links);
                }
                links.clear();
            }
        }
        output.addAll(tokens.subList(copied, tokens.size()));
        return output;
    }

    /** The terms between the first link and the last, in brackets. */
    private static Token tree(List<Token> tokens, List<Integer> links) {
        int middle = links.size() / 2;
        Token link = tokens.get(links.get(middle));
        if (links.size() == 2) {
            List<Token> term = tokens.subList(links.get(0) + 1, links.get(1));
            return Token.at(term, 0).group("(", balance(term, "AND"));
        }
        Token left = tree(tokens, links.subList(0, middle + 1));
        return left.group("(", List.of(left, link, tree(tokens, links.subList(middle, links.size()))));
    }

    private static void checkLengths(List<Token> tokens) {
        int operators = 0;
        int patterns = 0;
        int openBetweens = 0;
        int setOperators = 0;
        for (Token token : tokens) {
            String word = spelling(token);
            if (word.equals("AND") && openBetweens > 0) {
                openBetweens--;
            } else if (SEPARATORS.contains(word) || word.equals("OR") || word.equals("AND")) {
                operators = 0;
                patterns = 0;
            } else if (PATTERN_OPERATORS.contains(word)) {
                openBetweens += word.equals("BETWEEN") ? 1 : 0;
                check(++patterns, MAX_PATTERN_OPERATORS, "operators such as LIKE and BETWEEN");
            } else if (Keywords.SET_OPERATORS.contains(word)) {
                check(++setOperators, StatementLimits.MAX_SOURCES, "queries");
            } else if (WORD_OPERATORS.contains(word)
                    || token.is("[")
                    || (token.type() == TokenType.SYMBOL && !token.isAny(".", "?"))) {
                check(++operators, MAX_OPERATORS, "operators");
            }
        }
    }

    private static void check(int count, int limit, String what) {
        if (count > limit) {
            throw new QueryException(SqlState.TOO_COMPLEX, "A chain has more than " + limit + " " + what);
        }
    }

    private static String spelling(Token token) {
        return token.type() == TokenType.SYMBOL ? token.text() : token.word();
    }
}
