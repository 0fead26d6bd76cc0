package org.legacyfmt.sql.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Optional;

/** Runs of tokens to look for. {@code _} is any token but a comma or a reserved word, and {@code '} is a string. */
final class TokenPatterns {
    private final ListMultimap<String, List<String>> byWord = ArrayListMultimap.create();

    /** Commas separate the phrases of a line. */
    TokenPatterns(String... lines) {
        for (String phrase : Splitter.on(", ").split(String.join(", ", lines))) {
            List<String> parts = Splitter.on(' ').splitToList(phrase);
            for (String part : parts) {
                byWord.put(part, parts);
            }
        }
    }

    /** The phrase that the word at an index is part of, as a message would show it. */
    Optional<String> around(List<Token> tokens, int index) {
        String word = tokens.get(index).word();
        for (List<String> phrase : byWord.get(word)) {
            if (startsAt(phrase, tokens, index - phrase.indexOf(word))) {
                return Optional.of(CharMatcher.anyOf("_(' ")
                        .trimFrom(String.join(" ", phrase))
                        .replace(" _ ", " ... "));
            }
        }
        return Optional.empty();
    }

    private static boolean startsAt(List<String> phrase, List<Token> tokens, int start) {
        for (int i = 0; i < phrase.size(); i++) {
            Token token = Token.at(tokens, start + i);
            boolean matches = switch (phrase.get(i)) {
                case "_" -> Keywords.startsOperand(token);
                case "'" -> token.type() == TokenType.STRING;
                default -> token.is(phrase.get(i));
            };
            if (!matches) {
                return false;
            }
        }
        return true;
    }
}
