package org.legacyfmt.function.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;

/** Regular expressions. They ignore collations. The text comes first, then the pattern, and the flags last. */
final class RegexFunctions {
    private static final Constant NO_FLAGS = Constant.of("");

    private interface MatchingBody {
        @Nullable
        Object apply(Matches matches, Object[] values);
    }

    private RegexFunctions() {}

    static void define(FunctionRegistry registry) {
        registry.define(
                "regexp_like regexp_matches",
                "text, text[, text]",
                call -> test(call, Regexes::compile, false),
                EXPENSIVE);
        registry.define(
                "regexp_full_match", "text, text[, text]", call -> test(call, Regexes::compile, true), EXPENSIVE);
        registry.define(
                "similar_to", "text, text[, text]", call -> test(call, Regexes::compileSimilar, true), EXPENSIVE);
        registry.define(
                "regexp_replace",
                "text, text, text[, text]",
                call -> matching(call.withDefaults(4, NO_FLAGS), call.textType(), RegexFunctions::replace),
                EXPENSIVE);
        registry.define(
                "regexp_extract",
                "text, text[, integer[, text]]",
                call -> grouping(call, call.textType(), (matches, values) -> {
                    String group = matches.next() ? matches.group((Long) values[2]) : null;
                    return group == null ? "" : group;
                }),
                EXPENSIVE);
        registry.define(
                "regexp_extract_all",
                "text, text[, integer[, text]]",
                call -> grouping(
                        call,
                        DataType.array(call.textType()),
                        (matches, values) -> matches.all(match -> match.group((Long) values[2]))),
                EXPENSIVE);
        registry.define(
                "regexp_substr",
                "text, text",
                call -> plain(call, call.textType(), (matches, values) -> matches.next() ? matches.group(0) : null),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "substring",
                "text, text",
                call -> plain(
                        call,
                        call.textType(),
                        (matches, values) -> matches.next() ? matches.groups().get(0) : null),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "regexp_match",
                "text, text[, text]",
                call -> plain(
                        call,
                        DataType.array(call.textType()),
                        (matches, values) -> matches.next() ? matches.groups() : null),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "regexp_count",
                "text, text",
                call -> plain(call, DataType.BIGINT, (matches, values) ->
                        (long) matches.all(match -> "").size()),
                EXPENSIVE);
        registry.define(
                "regexp_split_to_array string_split_regex",
                "text, text[, text]",
                call -> plain(call, DataType.array(call.textType()), RegexFunctions::split),
                EXPENSIVE);
    }

    private static Expression test(Invocation given, BiFunction<String, String, Pattern> compiler, boolean whole) {
        Invocation call = given.withDefaults(3, NO_FLAGS);
        return call.kernel(
                DataType.BOOLEAN,
                () -> new MatchKernel(call.count(), settings -> {
                    Pattern pattern = compiler.apply(settings.get(0), settings.get(1));
                    return (data, start, end) -> {
                        Matcher matcher = pattern.matcher(new String(data, start, end - start, UTF_8));
                        return whole ? matcher.matches() : matcher.find();
                    };
                }));
    }

    private static Expression plain(Invocation call, DataType type, MatchingBody body) {
        return matching(call.withDefaults(3, NO_FLAGS), type, body);
    }

    private static Expression grouping(Invocation call, DataType type, MatchingBody body) {
        return matching(call.withDefaults(4, Constant.of(0), NO_FLAGS), type, body);
    }

    private static Expression matching(Invocation call, DataType type, MatchingBody body) {
        return call.stateful(type, () -> {
            LastResult<List<String>, Pattern> patterns =
                    new LastResult<>(settings -> Regexes.compile(settings.get(0), settings.get(1)));
            return values -> {
                Pattern pattern = patterns.of(List.of((String) values[1], (String) values[values.length - 1]));
                return body.apply(new Matches(call, pattern, (String) values[0]), values);
            };
        });
    }

    /** Replaces the first match, or all under the flag g. In the new text, {@code \1} stands for a group. */
    private static String replace(Matches matches, Object[] values) {
        String text = (String) values[0];
        String template = (String) values[2];
        boolean all = ((String) values[3]).contains("g");
        StringBuilder result = new StringBuilder();
        int position = 0;
        for (boolean first = true; (first || all) && matches.next(); first = false) {
            result.append(text, position, matches.start);
            for (int i = 0; i < template.length(); i++) {
                char next = template.charAt(i) == '\\' && i + 1 < template.length() ? template.charAt(i + 1) : ' ';
                if (next == '&' || (next >= '0' && next <= '9')) {
                    String group = matches.group(next == '&' ? 0 : next - '0');
                    result.append(group == null ? "" : group);
                    i++;
                } else {
                    result.append(template.charAt(i));
                    i += next == '\\' ? 1 : 0;
                }
                ValueLimits.checkLength(result.length());
            }
            position = matches.end;
        }
        return result.append(text, position, text.length()).toString();
    }

    private static List<String> split(Matches matches, Object[] values) {
        String text = (String) values[0];
        List<String> pieces = new ArrayList<>();
        int position = 0;
        while (matches.next() && matches.start < text.length()) {
            if (matches.end > position) {
                pieces.add(text.substring(position, matches.start));
                ValueLimits.checkElements(pieces.size());
                position = matches.end;
            }
        }
        pieces.add(text.substring(position));
        return pieces;
    }

    /** The matches in one text. After an empty one it moves on by a whole character, not by half a surrogate pair. */
    private static final class Matches {
        private final Invocation call;
        private final Matcher matcher;
        private final String text;
        private int from;
        private int start;
        private int end;

        Matches(Invocation call, Pattern pattern, String text) {
            this.call = call;
            this.matcher = pattern.matcher(text);
            this.text = text;
        }

        boolean next() {
            if (from > text.length() || !matcher.find(from)) {
                return false;
            }
            start = matcher.start();
            end = matcher.end();
            from = end > start ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
            return true;
        }

        @Nullable
        String group(long number) {
            if (number < 0 || number > matcher.groupCount()) {
                throw call.invalid("the pattern has no group " + number);
            }
            return matcher.group((int) number);
        }

        /** The groups in parentheses, or else the whole match. */
        List<@Nullable String> groups() {
            List<@Nullable String> groups = new ArrayList<>();
            long length = 0;
            for (int number = Math.min(1, matcher.groupCount()); number <= matcher.groupCount(); number++) {
                length += matcher.end(number) - matcher.start(number);
                ValueLimits.checkLength(length);
                groups.add(matcher.group(number));
            }
            return Collections.unmodifiableList(groups);
        }

        List<@Nullable String> all(Function<Matches, @Nullable String> part) {
            List<@Nullable String> parts = new ArrayList<>();
            while (next()) {
                parts.add(part.apply(this));
                ValueLimits.checkElements(parts.size());
            }
            return Collections.unmodifiableList(parts);
        }
    }
}
