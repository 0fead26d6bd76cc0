package org.legacyfmt.function.json;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/**
 * A way into a JSON value: {@code $.a."b c"[0][last][*].*}, or a pointer such as {@code /a/0}, or one key.
 *
 * @param hasWildcard whether it is meant to find several values
 */
record JsonPath(List<Function<JsonText, Stream<JsonText>>> steps, boolean hasWildcard) {
    private static final Pattern START = Pattern.compile("\\s*+(?<mode>lax|strict)?\\s*+\\$", Pattern.CASE_INSENSITIVE);
    private static final Pattern STEP = Pattern.compile("\\.(?<anyMember>\\*)|\\[(?<anyElement>\\*)]"
            + "|\\.(?<name>[^.\\[\"*(?\\s]++)|\\.\"(?<quoted>[^\"]*+)\"|\\[['\"](?<bracketed>[^'\"]*+)['\"]]"
            + "|\\[(?<index>-?\\d{1,18})]|\\[#(?<fromEnd>-\\d{1,18})]|\\[(?<last>last)]");

    /** A lax path looks for a member in the elements of an array, and treats any other value as an array of one. */
    static JsonPath parse(String path, boolean laxByDefault) {
        Matcher start = START.matcher(path);
        if (!start.lookingAt() || path.substring(start.end()).matches("\\w.*")) {
            return path.startsWith("/") ? keyOrPointer(path) : key(path);
        }
        boolean lax =
                start.group("mode") == null ? laxByDefault : start.group("mode").equalsIgnoreCase("lax");
        String rest = path.substring(start.end()).strip();
        List<Function<JsonText, Stream<JsonText>>> steps = new ArrayList<>();
        boolean hasWildcard = false;
        Matcher step = STEP.matcher(rest);
        for (int position = 0; position < rest.length(); position = step.end()) {
            if (!step.region(position, rest.length()).lookingAt()) {
                throw new QueryException(
                        rest.contains("(") || rest.contains(" to ") || rest.contains("**")
                                ? SqlState.NOT_SUPPORTED
                                : SqlState.INVALID_ARGUMENT,
                        Excerpt.of(path) + " is not a JSON path of names, indexes and *, such as $.a[0].b");
            }
            hasWildcard |= step.group("anyMember") != null || step.group("anyElement") != null;
            steps.add(stepOf(step, lax));
        }
        return new JsonPath(steps, hasWildcard);
    }

    static JsonPath key(String name) {
        return new JsonPath(List.of(value -> member(value, name)), false);
    }

    /** From 0, or from the end if it is negative. */
    static JsonPath index(long index) {
        return new JsonPath(List.of(value -> element(value.elements(), index)), false);
    }

    List<JsonText> find(JsonText root) {
        List<JsonText> found = List.of(root);
        for (Function<JsonText, Stream<JsonText>> step : steps) {
            found = found.stream().flatMap(step).toList();
        }
        return found;
    }

    /** A member of that very name comes first, since PostgreSQL has no pointers. */
    private static JsonPath keyOrPointer(String path) {
        JsonPath pointer = pointer(path);
        return new JsonPath(
                List.of(value ->
                        value.members().containsKey(path) ? member(value, path) : pointer.find(value).stream()),
                false);
    }

    private static JsonPath pointer(String path) {
        return keys(Splitter.on('/')
                .splitToStream(path.substring(1))
                .map(token -> token.replace("~1", "/").replace("~0", "~"))
                .toList());
    }

    /** A key that is a number also serves as an index. */
    static JsonPath keys(List<String> names) {
        List<Function<JsonText, Stream<JsonText>>> steps = new ArrayList<>();
        for (String name : names) {
            Long index = Longs.tryParse(name);
            steps.add(
                    value -> value.isArray() && index != null ? element(value.elements(), index) : member(value, name));
        }
        return new JsonPath(steps, false);
    }

    private static Function<JsonText, Stream<JsonText>> stepOf(Matcher step, boolean lax) {
        Function<JsonText, Stream<JsonText>> objects =
                value -> lax && value.isArray() ? value.elements().stream() : Stream.of(value);
        Function<JsonText, List<JsonText>> elements =
                value -> lax && !value.isArray() ? List.of(value) : value.elements();
        if (step.group("anyMember") != null) {
            return value -> objects.apply(value).flatMap(object -> object.members().values().stream());
        }
        if (step.group("anyElement") != null) {
            return value -> elements.apply(value).stream();
        }
        for (String group : List.of("name", "quoted", "bracketed")) {
            String name = step.group(group);
            if (name != null) {
                return value -> objects.apply(value).flatMap(object -> member(object, name));
            }
        }
        String number = step.group(step.group("index") != null ? "index" : "fromEnd");
        long index = number == null ? -1 : Long.parseLong(number);
        return value -> element(elements.apply(value), index);
    }

    private static Stream<JsonText> member(JsonText value, String name) {
        return Stream.ofNullable(value.members().get(name));
    }

    private static Stream<JsonText> element(List<JsonText> elements, long index) {
        long position = index < 0 ? elements.size() + index : index;
        return position >= 0 && position < elements.size() ? Stream.of(elements.get((int) position)) : Stream.empty();
    }
}
