package org.legacyfmt.packages.workbook;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tableau's quoting of names: {@code [Extract].[Orders]}, in which {@code ]]} stands for {@code ]}. */
final class Brackets {
    /** One quoted name. It may end with the text, so that no search for it is quadratic. */
    static final String NAME = "\\[(?:[^\\]]++|\\]\\])*+\\]?";

    private static final Pattern NAMES = Pattern.compile(NAME);

    private Brackets() {}

    /** The parts of a qualified name. Text without brackets is one part. */
    static List<String> parts(String name) {
        if (!name.startsWith("[")) {
            return List.of(name);
        }
        return NAMES.matcher(name)
                .results()
                .map(MatchResult::group)
                .map(part -> part.substring(1, part.length() - (part.endsWith("]") ? 1 : 0))
                        .replace("]]", "]"))
                .toList();
    }

    /** The last part of a name. */
    static String unquote(String name) {
        List<String> parts = parts(name);
        return parts.get(parts.size() - 1);
    }

    static String quote(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }
}
