package org.legacyfmt.sql.syntax;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The words before JOIN. Most are not reserved, but to take one for an alias would make it another kind of join. */
final class JoinSyntax {
    private static final ImmutableSet<String> WORDS =
            ImmutableSet.of("INNER", "LEFT", "RIGHT", "FULL", "OUTER", "ASOF", "SEMI", "ANTI");

    private JoinSyntax() {}

    /** The words from here to JOIN; none if they are something else, such as a table or an operand. */
    static List<String> kindAt(List<Token> tokens, int position) {
        int end = position;
        while (WORDS.contains(Token.at(tokens, end).word())) {
            end++;
        }
        Token previous = Token.at(tokens, position - 1);
        boolean expectsName = position == 0
                || previous.isAny("FROM", "JOIN")
                || (previous.type() == TokenType.SYMBOL && !previous.is("?"));
        return Token.at(tokens, end).is("JOIN") && !expectsName
                ? tokens.subList(position, end).stream().map(Token::word).toList()
                : List.of();
    }

    /** Calcite's parser reads {@code a JOIN b JOIN c ON x ON y} only as {@code a JOIN (b JOIN c ON x) ON y}. */
    static List<Token> bracketNested(List<Token> tokens) {
        List<Token> output = new ArrayList<>();
        Deque<Integer> rightSides = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (!rightSides.isEmpty() && startsCondition(tokens, i)) {
                List<Token> right = output.subList(rightSides.pop(), output.size());
                if (hasJoin(right)) {
                    Token group = right.get(0).group("(", List.copyOf(right));
                    right.clear();
                    output.add(group);
                }
            }
            output.add(token);
            if (token.is("JOIN") && Keywords.isKeyword(tokens, i, false) && takesCondition(tokens, i)) {
                rightSides.push(output.size());
            }
        }
        return output;
    }

    /** Whether the group at a position is a join in brackets, with an alias after it. */
    static boolean isAliasedJoin(List<Token> tokens, int position) {
        List<Token> inside = tokens.get(position).children();
        while (inside.size() == 1 && inside.get(0).is("(")) {
            inside = inside.get(0).children();
        }
        Token next = Token.at(tokens, position + 1);
        boolean isName = next.isName()
                && !Keywords.isKeyword(tokens, position + 1, false)
                && kindAt(tokens, position + 1).isEmpty();
        return (next.is("AS") || isName)
                && hasJoin(inside)
                && inside.stream().noneMatch(token -> token.isAny("SELECT", "FROM"));
    }

    private static boolean hasJoin(List<Token> tokens) {
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> tokens.get(i).is("JOIN") && Keywords.isKeyword(tokens, i, false));
    }

    private static boolean startsCondition(List<Token> tokens, int position) {
        return tokens.get(position).isAny("ON", "USING", "MATCH_CONDITION")
                && Keywords.isKeyword(tokens, position, false)
                && !Token.at(tokens, position - 2).is("MATCH_CONDITION");
    }

    private static boolean takesCondition(List<Token> tokens, int join) {
        int before = join - 1;
        while (WORDS.contains(Token.at(tokens, before).word())) {
            before--;
        }
        return !Token.at(tokens, before).isAny("CROSS", "NATURAL");
    }

    /** Calcite's words for a kind of join that it spells in another way; empty if there is no such kind. */
    static Optional<List<String>> respell(List<String> kind) {
        return switch (String.join(" ", kind)) {
            case "ASOF INNER" -> Optional.of(List.of("ASOF"));
            case "ASOF LEFT", "ASOF LEFT OUTER", "LEFT OUTER ASOF" -> Optional.of(List.of("LEFT", "ASOF"));
            case "SEMI", "LEFT SEMI" -> Optional.of(List.of("LEFT", "SEMI"));
            case "ANTI", "LEFT ANTI" -> Optional.of(List.of("LEFT", "ANTI"));
            default -> Optional.empty();
        };
    }
}
