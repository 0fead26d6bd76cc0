package org.legacyfmt.jdbc.metadata;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.catalog.Names;

/** Narrows a list by name. As in SQL, another letter case fits only if nothing fits as it is spelt. */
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
                List<T> fits = matching(items, nameOf, exact);
                return fits.isEmpty() ? matching(items, nameOf, anyCase) : fits;
            }
        };
    }

    private static <T> List<T> matching(List<T> items, Function<T, String> nameOf, Pattern pattern) {
        return items.stream()
                .filter(item -> pattern.matcher(nameOf.apply(item)).matches())
                .toList();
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
