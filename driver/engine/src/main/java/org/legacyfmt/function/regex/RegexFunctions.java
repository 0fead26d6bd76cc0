package org.legacyfmt.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.legacyfmt.expression.Trait.EXPENSIVE;
import static org.legacyfmt.expression.Trait.NULLABLE;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;
import org.legacyfmt.function.text.LikePattern;
import org.legacyfmt.function.text.MatchKernel;

/** Regular expressions. They ignore collations. The text comes first, and then the pattern. */
public final class RegexFunctions {
    private static final Constant NO_FLAGS = Constant.of("");
    private static final Constant ZERO = Constant.of(0);
    private static final Constant ONE = Constant.of(1);

    private interface MatchingBody {
        @Nullable
        Object apply(RegexMatches matches, Object[] values);
    }

    private RegexFunctions() {}

    public static void define(FunctionRegistry registry) {
        defineTests(registry);
        defineMatching(registry);
        defineExtraction(registry);
    }

    private static void defineTests(FunctionRegistry registry) {
        registry.define("regexp_like", "text, text[, text]", call -> test(call, Regex.POSTGRES, false), EXPENSIVE);
        registry.define("regexp_matches", "text, text[, text]", call -> test(call, Regex.RE2, false), EXPENSIVE);
        registry.define("regexp_full_match", "text, text[, text]", call -> test(call, Regex.RE2, true), EXPENSIVE);
        registry.define(
                "similar_to",
                "text, text[, text]",
                call -> test(call.withDefaults(3, LikePattern.DEFAULT_ESCAPE), Regex::compileSimilar, false),
                EXPENSIVE);
    }

    private static void defineMatching(FunctionRegistry registry) {
        registry.define(
                "regexp_replace",
                "text, text, text[, text]",
                call -> matching(
                        call.withDefaults(4, NO_FLAGS),
                        3,
                        call.textType(),
                        (matches, values) -> replace(matches, values, occurrence(values[3]))),
                EXPENSIVE);
        registry.define(
                "regexp_replace",
                "text, text, text, integer[, integer[, text]]",
                call -> matching(
                        call.withDefaults(6, ONE, NO_FLAGS),
                        5,
                        call.textType(),
                        (matches, values) -> replace(matches.from((Long) values[3]), values, (Long) values[4])),
                EXPENSIVE);
        registry.define(
                "regexp_substr",
                "text, text[, integer[, integer[, text[, integer]]]]",
                call -> matching(
                        call.withDefaults(6, ONE, ONE, NO_FLAGS, ZERO), 4, call.textType(), RegexFunctions::substring),
                NULLABLE,
                EXPENSIVE);
        registry.define(
                "regexp_instr",
                "text, text[, integer[, integer[, integer[, text[, integer]]]]]",
                call -> matching(
                        call.withDefaults(7, ONE, ONE, ZERO, NO_FLAGS, ZERO),
                        5,
                        DataType.BIGINT,
                        RegexFunctions::position),
                EXPENSIVE);
        registry.define(
                "regexp_count",
                "text, text[, integer[, text]]",
                call -> matching(call.withDefaults(4, ONE, NO_FLAGS), 3, DataType.BIGINT, (matches, values) ->
                        (long) matches.from((Long) values[2]).all(match -> "").size()),
                EXPENSIVE);
        MatchingBody firstGroup =
                (matches, values) -> matches.next() ? matches.groups().get(0) : null;
        registry.define(
                "substring", "text, text", call -> plain(call, call.textType(), firstGroup), NULLABLE, EXPENSIVE);
        registry.define(
                "substring",
                "text, text, text",
                call -> matching(
                        call.named("substring_similar"), 2, Regex::compileSimilar, call.textType(), firstGroup),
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
        registry.defineSet(
                "regexp_matches",
                "text, text[, text]",
                "",
                call -> plain(
                        call,
                        DataType.array(DataType.array(call.textType())),
                        (matches, values) -> occurrence(values[2]) == 0
                                ? matches.all(RegexMatches::groups)
                                : matches.next() ? List.of(matches.groups()) : List.of()));
        Function<Invocation, Expression> split =
                call -> plain(call, DataType.array(call.textType()), RegexFunctions::split);
        registry.define("regexp_split_to_array string_split_regex", "text, text[, text]", split, EXPENSIVE);
        registry.defineSet("regexp_split_to_table", "text, text[, text]", "", split);
    }

    private static void defineExtraction(FunctionRegistry registry) {
        registry.define(
                "regexp_extract",
                "text, text[, integer[, text]]",
                call -> extracting(
                        call,
                        call.textType(),
                        (matches, values) ->
                                matches.next() ? Strings.nullToEmpty(matches.requireGroup((Long) values[2])) : ""),
                EXPENSIVE);
        registry.define(
                "regexp_extract_all",
                "text, text[, integer[, text]]",
                call -> extracting(
                        call,
                        DataType.array(call.textType()),
                        (matches, values) -> matches.all(match -> match.requireGroup((Long) values[2]))),
                EXPENSIVE);
    }

    private static Expression test(Invocation call, RegexSyntax.Modes modes, boolean whole) {
        return test(call.withDefaults(3, NO_FLAGS), (pattern, flags) -> Regex.compile(pattern, flags, modes), whole);
    }

    private static Expression test(Invocation call, BiFunction<String, String, Regex> compiler, boolean whole) {
        return call.kernel(
                DataType.BOOLEAN,
                () -> new MatchKernel(call.count(), settings -> {
                    Regex regex = compiler.apply(settings.get(0), settings.get(1));
                    return (data, start, end) -> {
                        if (!regex.mayMatch(data, start, end)) {
                            return false;
                        }
                        regex.on(new String(data, start, end - start, UTF_8));
                        return whole ? regex.matchesWhole() : regex.find(0);
                    };
                }));
    }

    private static Expression plain(Invocation call, DataType type, MatchingBody body) {
        return matching(call.withDefaults(3, NO_FLAGS), 2, type, body);
    }

    private static Expression extracting(Invocation call, DataType type, MatchingBody body) {
        return matching(
                call.withDefaults(4, ZERO, NO_FLAGS),
                3,
                (pattern, flags) -> Regex.compile(pattern, flags, Regex.RE2),
                type,
                body);
    }

    private static Expression matching(Invocation call, int flagsAt, DataType type, MatchingBody body) {
        return matching(call, flagsAt, (pattern, flags) -> Regex.compile(pattern, flags, Regex.POSTGRES), type, body);
    }

    private static Expression matching(
            Invocation call,
            int flagsAt,
            BiFunction<String, String, Regex> compiler,
            DataType type,
            MatchingBody body) {
        return call.stateful(type, () -> {
            RecentResults<List<String>, Regex> compiled =
                    new RecentResults<>(settings -> compiler.apply(settings.get(0), settings.get(1)));
            return values -> body.apply(
                    new RegexMatches(call, compiled.of(List.of((String) values[1], (String) values[flagsAt])), (String)
                            values[0]),
                    values);
        });
    }

    /** The first, or under the flag g all, which is 0. */
    private static long occurrence(Object flags) {
        return ((String) flags).contains("g") ? 0 : 1;
    }

    private static @Nullable String substring(RegexMatches matches, Object[] values) {
        return matches.from((Long) values[2]).skipTo((Long) values[3])
                ? matches.group(matches.subexpression((Long) values[5]))
                : null;
    }

    private static long position(RegexMatches matches, Object[] values) {
        int group = matches.subexpression((Long) values[6]);
        if (!matches.from((Long) values[2]).skipTo((Long) values[3]) || matches.group(group) == null) {
            return 0;
        }
        return ((String) values[0]).codePointCount(0, (Long) values[4] == 0 ? matches.start(group) : matches.end(group))
                + 1L;
    }

    /** In the new text, {@code \1} stands for a group. */
    private static String replace(RegexMatches matches, Object[] values, long occurrence) {
        String text = (String) values[0];
        String template = (String) values[2];
        StringBuilder result = new StringBuilder();
        int position = 0;
        for (boolean found = matches.skipTo(occurrence == 0 ? 1 : occurrence);
                found;
                found = occurrence == 0 && matches.next()) {
            result.append(text, position, matches.start(0));
            for (int i = 0; i < template.length(); i++) {
                char next = template.charAt(i) == '\\' && i + 1 < template.length() ? template.charAt(i + 1) : ' ';
                if (next == '&' || (next >= '0' && next <= '9')) {
                    result.append(Strings.nullToEmpty(matches.group(next == '&' ? 0 : next - '0')));
                    i++;
                } else {
                    result.append(template.charAt(i));
                    i += next == '\\' ? 1 : 0;
                }
                ValueLimits.checkLength(result.length());
            }
            position = matches.end(0);
        }
        return position == 0 && result.isEmpty()
                ? text
                : result.append(text, position, text.length()).toString();
    }

    private static List<String> split(RegexMatches matches, Object[] values) {
        String text = (String) values[0];
        List<String> pieces = new ArrayList<>();
        int position = 0;
        while (matches.next() && matches.start(0) < text.length()) {
            if (matches.end(0) > position) {
                pieces.add(text.substring(position, matches.start(0)));
                ValueLimits.checkElements(pieces.size());
                position = matches.end(0);
            }
        }
        pieces.add(text.substring(position));
        return pieces;
    }
}
