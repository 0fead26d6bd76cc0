package org.legacyfmt.jdbc.metadata;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.sql.Names;

/** Narrows a list by name. As in SQL, of names that differ only in letter case, those that fit as they are spelt win. */
interface NamePattern {
    char ESCAPE = '\\';

    <T> List<T> select(List<T> items, Function<T, String> nameOf);

    /** A plain name; null fits all. */
    static NamePattern name(@Nullable String name) {
        return new NamePattern() {
            @Override
            public <T> List<T> select(List<T> items, Function<T, String> nameOf) {
                return name == null ? items : Names.matching(items, nameOf, name);
            }
        };
    }

    /** A pattern with {@code %} and {@code _}; null fits all. */
    static NamePattern like(@Nullable String pattern) {
        if (pattern == null) {
            return name(null);
        }
        String regex = toRegex(pattern);
        Pattern exact = Pattern.compile(regex, Pattern.DOTALL);
        Pattern anyCase = Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return new NamePattern() {
            @Override
            public <T> List<T> select(List<T> items, Function<T, String> nameOf) {
                Set<String> fitAsSpelt = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
                items.stream().map(nameOf).filter(exact.asMatchPredicate()).forEach(fitAsSpelt::add);
                return items.stream()
                        .filter(item -> {
                            String name = nameOf.apply(item);
                            return (fitAsSpelt.contains(name) ? exact : anyCase)
                                    .matcher(name)
                                    .matches();
                        })
                        .toList();
            }
        };
    }

    /** Each piece between two {@code %} takes its first fit for good, so that matching never backtracks far. */
    private static String toRegex(String pattern) {
        StringBuilder regex = new StringBuilder();
        StringBuilder piece = new StringBuilder();
        boolean anchored = true;
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] == '%') {
                regex.append(anchored ? piece : "(?>.*?" + piece + ")");
                piece.setLength(0);
                anchored = false;
            } else if (characters[i] == '_') {
                piece.append('.');
            } else {
                // Tools pass names unescaped too, so a backslash before anything else is itself.
                if (characters[i] == ESCAPE && i + 1 < characters.length && "%_\\".indexOf(characters[i + 1]) >= 0) {
                    i++;
                }
                piece.append("\\x{").append(Integer.toHexString(characters[i])).append('}');
            }
        }
        return regex + (anchored ? "" : ".*") + piece;
    }
}
