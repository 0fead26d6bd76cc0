package org.legacyfmt.sql.syntax;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Optional;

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
