package org.legacyfmt.session;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/**
 * A parsed {@code jdbc:legacyfmt:<path>[;name=value]...}.
 *
 * @param options in the URL's order, and not yet checked
 */
public record ConnectionUrl(String path, Map<String, String> options) {
    public static final String PREFIX = "jdbc:legacyfmt:";

    public static boolean accepts(String url) {
        return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** Parses an accepted URL. Nothing in a path is escaped, so the disk decides whether a semicolon ends it. */
    public static ConnectionUrl parse(String url) {
        return parse(url, path -> UserPath.parse(path).filter(Files::exists).isPresent());
    }

    static ConnectionUrl parse(String url, Predicate<String> exists) {
        String rest = url.substring(PREFIX.length());
        int end = endOfPath(rest, exists);
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : Splitter.on(';').split(rest.substring(end))) {
            int equals = option.indexOf('=');
            if (equals >= 0) {
                options.put(option.substring(0, equals).strip(), option.substring(equals + 1));
            } else if (!option.isBlank()) {
                throw new FormatException(
                        Fault.BAD_OPTION, "The option '" + option + "' in the URL has no value: write name=value");
            }
        }
        return new ConnectionUrl(rest.substring(0, end), Collections.unmodifiableMap(options));
    }

    /** The longest path that exists wins. If none does, the path ends where the first {@code name=value} begins. */
    private static int endOfPath(String rest, Predicate<String> exists) {
        if (rest.indexOf(';') < 0) {
            return rest.length();
        }
        for (int end = rest.length(); end > 0; end = rest.lastIndexOf(';', end - 1)) {
            if (exists.test(rest.substring(0, end))) {
                return end;
            }
        }
        int equals = rest.indexOf('=', rest.indexOf(';'));
        return equals < 0 ? rest.length() : rest.lastIndexOf(';', equals);
    }
}
