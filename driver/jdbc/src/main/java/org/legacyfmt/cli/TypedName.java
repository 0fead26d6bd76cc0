package org.legacyfmt.cli;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.sql.NamedTable;
import org.legacyfmt.sql.Namespace;

/** A table's name as an argument, where a shell has usually eaten the quotes that would say what its dots mean. */
final class TypedName {
    private static final int MAX_PARTS = 3;
    private static final String PART = "\"(?:[^\"]++|\"\")*+\"|[^\".]++";
    private static final Pattern ONE_PART = Pattern.compile(PART);
    private static final Pattern SQL_NAME = Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + ")){0,2}");

    private TypedName() {}

    /** Takes the text as a bare name, then with one and two qualifiers, and last as SQL would. */
    static NamedTable resolve(String text, Namespace namespace) {
        for (int parts = 1; ; parts++) {
            try {
                return namespace.resolve(
                        parts <= MAX_PARTS ? Splitter.on('.').limit(parts).splitToList(text) : asInSql(text));
            } catch (QueryException e) {
                if (parts > MAX_PARTS || e.state() == SqlState.AMBIGUOUS_NAME) {
                    throw e;
                }
            }
        }
    }

    private static List<String> asInSql(String text) {
        if (!SQL_NAME.matcher(text).matches()) {
            return List.of(text);
        }
        return ONE_PART.matcher(text)
                .results()
                .map(part -> unquoted(part.group()))
                .toList();
    }

    private static String unquoted(String part) {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }
}
