package org.legacyfmt.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.LIKE_TEST;
import static org.legacyfmt.expression.Trait.PREFIX_TEST;
import static org.legacyfmt.expression.Trait.SELECTIVE;

import com.google.common.primitives.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/** Functions that look for text in text. All but ILIKE go by the collation, as they do in Tableau's engine. */
public final class SearchFunctions {
    /** Cuts text at the occurrences of a separator that is not empty, into at most {@code limit} pieces. */
    private interface Cutter {
        List<String> cut(String text, String separator, long limit);
    }

    private interface CuttingBody {
        Object apply(Cutter cutter, Object[] values);
    }

    private SearchFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "like",
                "text, text[, text]",
                call -> matching(checked(call), SearchFunctions::likePattern),
                SELECTIVE,
                LIKE_TEST);
        registry.define("ilike", "text, text[, text]", call -> ilike(checked(call)), SELECTIVE);
        registry.define(
                "starts_with prefix ^@",
                "text, text",
                call -> finding(call, LikePattern::startingWith),
                INFALLIBLE,
                SELECTIVE,
                PREFIX_TEST);
        registry.define(
                "ends_with suffix",
                "text, text",
                call -> finding(call, LikePattern::endingWith),
                INFALLIBLE,
                SELECTIVE);
        registry.define(
                "contains", "text, text", call -> finding(call, LikePattern::containing), INFALLIBLE, SELECTIVE);
        registry.define("strpos instr", "text, text", call -> position(call.withDefaults(3, Constant.of(1))));
        registry.define("locate position", "text, text[, integer]", SearchFunctions::locate);
        registry.define(
                "strpos",
                "binary, binary",
                call -> call.strict(
                        DataType.BIGINT, values -> Bytes.indexOf((byte[]) values[0], (byte[]) values[1]) + 1L));
        registry.define("position", "binary, binary", call -> call.call("strpos", call.argument(1), call.argument(0)));
        registry.define(
                "replace",
                "text, text, text",
                call -> onBytes(
                        call, cutting(call, call.textType(), SearchFunctions::replace), SearchKernels::replace));
        registry.define(
                "split_part",
                "text, text, integer",
                call -> onBytes(
                        call,
                        cutting(call, call.textType(), (cutter, values) -> part(call, cutter, values)),
                        SearchKernels::splitPart));
        registry.define(
                "string_split str_split split",
                "text, text",
                call -> cutting(call, DataType.array(call.textType()), SearchFunctions::split));
        registry.define("string_to_array", "text, text[, text]", SearchFunctions::toArray, CALLED_ON_NULL);
        registry.defineSet("string_to_table", "text, text[, text]", "", SearchFunctions::toArray);
    }

    /** A pattern is malformed only if it ends in its escape character. */
    private static Invocation checked(Invocation call) {
        return call.count() == 2 && call.constant(1) instanceof String pattern && !pattern.endsWith("\\")
                ? call.having(INFALLIBLE)
                : call;
    }

    private static LikePattern likePattern(List<String> settings) {
        return LikePattern.parse(settings.get(0), settings.size() > 1 ? settings.get(1) : "\\");
    }

    private static Expression finding(Invocation call, Function<String, LikePattern> pattern) {
        return matching(call, settings -> pattern.apply(settings.get(0)));
    }

    private static Expression matching(Invocation call, Function<List<String>, LikePattern> patterns) {
        String collation = call.collation();
        return call.kernel(DataType.BOOLEAN, () -> {
            if (collation == null) {
                return new MatchKernel(call.count(), patterns.andThen(BytesLike::new));
            }
            CollationElements elements = new CollationElements(collation);
            return new MatchKernel(call.count(), patterns.andThen(pattern -> new CollatedLike(pattern, elements)));
        });
    }

    private static Expression ilike(Invocation call) {
        return call.kernel(
                DataType.BOOLEAN,
                () -> new MatchKernel(
                        call.count(),
                        settings -> new Caseless(new BytesLike(likePattern(settings)
                                .mapLiterals(text -> Texts.map(text, SearchFunctions::foldCase))))));
    }

    /** Folds each character by itself, so that {@code _} still counts the same ones. */
    private static int foldCase(int character) {
        return Character.toLowerCase(Character.toUpperCase(character));
    }

    private static Expression locate(Invocation given) {
        Invocation call = given.withDefaults(3, Constant.of(1));
        return position(call.with(call.argument(1), call.argument(0), call.argument(2)));
    }

    private static Expression position(Invocation call) {
        if (call.collation() == null
                && call.constant(1) instanceof String needle
                && !needle.isEmpty()
                && call.argument(2).equals(Constant.of(1))) {
            return call.kernel(DataType.BIGINT, () -> TextKernels.position(needle.getBytes(UTF_8)));
        }
        return cutting(call, DataType.BIGINT, (cutter, values) -> {
            String text = (String) values[0];
            long from = (Long) values[2];
            if (from < 1 || from > Texts.length(text) + 1L) {
                return 0L;
            }
            String wanted = (String) values[1];
            if (wanted.isEmpty()) {
                return from;
            }
            List<String> pieces = cutter.cut(text.substring(Texts.offset(text, from - 1)), wanted, 2);
            return pieces.size() == 1 ? 0L : from + Texts.length(pieces.get(0));
        });
    }

    private static String replace(Cutter cutter, Object[] values) {
        String text = (String) values[0];
        String old = (String) values[1];
        return old.isEmpty() ? text : Texts.join((String) values[2], cutter.cut(text, old, Long.MAX_VALUE));
    }

    /** Gives a call the kernel that works on UTF-8, where there is no collation and the separator is a constant. */
    private static Expression onBytes(Invocation call, Expression boxed, BiFunction<byte[], Kernel, Kernel> kernel) {
        return boxed instanceof Call exact
                        && call.collation() == null
                        && call.constant(1) instanceof String separator
                        && !separator.isEmpty()
                ? call.kernel(
                        boxed.type(),
                        () -> kernel.apply(
                                separator.getBytes(UTF_8), exact.kernels().get()))
                : boxed;
    }

    /** A negative number counts from the end. */
    private static String part(Invocation call, Cutter cutter, Object[] values) {
        long number = (Long) values[2];
        if (number == 0) {
            throw call.invalid("parts are numbered from 1, or from -1 at the end");
        }
        List<String> pieces = values[1].equals("") ? List.of((String) values[0]) : split(cutter, values);
        long index = number > 0 ? number - 1 : pieces.size() + number;
        return index >= 0 && index < pieces.size() ? pieces.get((int) index) : "";
    }

    /**
     * Unlike DuckDB's {@code string_split}: empty text has no pieces, an empty separator cuts nothing, and NULL cuts
     * everywhere.
     */
    private static Expression toArray(Invocation call) {
        String collation = call.collation();
        DataType type = DataType.array(call.textType());
        return call.statefulNullable(type, () -> {
            Cutter cutter = cutter(collation);
            return values -> {
                if (!(values[0] instanceof String text) || text.isEmpty()) {
                    return values[0] == null ? null : List.of();
                }
                List<String> pieces = "".equals(values[1])
                        ? List.of(text)
                        : split(cutter, new Object[] {text, Objects.requireNonNullElse(values[1], "")});
                return pieces.stream()
                        .map(piece -> values.length > 2 && piece.equals(values[2]) ? null : piece)
                        .toList();
            };
        });
    }

    private static Cutter cutter(@Nullable String collation) {
        return collation == null ? SearchFunctions::cut : collatedCutter(collation);
    }

    private static List<String> split(Cutter cutter, Object[] values) {
        String text = (String) values[0];
        String separator = (String) values[1];
        if (separator.isEmpty() && !text.isEmpty()) {
            ValueLimits.checkElements(Texts.length(text));
            return text.codePoints().mapToObj(Character::toString).toList();
        }
        return text.isEmpty() ? List.of("") : cutter.cut(text, separator, Long.MAX_VALUE);
    }

    private static Expression cutting(Invocation call, DataType type, CuttingBody body) {
        String collation = call.collation();
        return call.stateful(type, () -> {
            Cutter cutter = cutter(collation);
            return values -> body.apply(cutter, values);
        });
    }

    private static List<String> cut(String text, String separator, long limit) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int at = text.indexOf(separator);
                at >= 0 && pieces.size() + 1 < limit;
                at = text.indexOf(separator, start)) {
            pieces.add(text.substring(start, at));
            ValueLimits.checkElements(pieces.size());
            start = at + separator.length();
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    private static Cutter collatedCutter(String collation) {
        CollationElements elements = new CollationElements(collation);
        RecentResults<String, CollatedText> separators = new RecentResults<>(text -> new CollatedText(elements, text));
        return (text, separator, limit) -> {
            CollatedText wanted = separators.of(separator);
            if (wanted.size() == 0) {
                return cut(text, separator, limit);
            }
            CollatedText weights = new CollatedText(elements, text);
            List<String> pieces = new ArrayList<>();
            int start = 0;
            for (int at = weights.indexOf(wanted, 0);
                    at >= 0 && pieces.size() + 1 < limit;
                    at = weights.indexOf(wanted, at + wanted.size())) {
                pieces.add(text.substring(start, Math.max(start, weights.startOffset(at))));
                ValueLimits.checkElements(pieces.size());
                start = weights.endOffset(at + wanted.size());
            }
            pieces.add(text.substring(start));
            return pieces;
        };
    }

    private static final class Caseless implements TextMatcher {
        private final TextMatcher ofFolded;
        private byte[] scratch = {};

        Caseless(TextMatcher ofFolded) {
            this.ofFolded = ofFolded;
        }

        @Override
        public boolean matches(byte[] data, int start, int end) {
            // Folding turns two bytes into three at most.
            int room = 2 * (end - start) + Long.BYTES;
            if (scratch.length < room) {
                scratch = new byte[room];
            }
            return ofFolded.matches(
                    scratch, 0, Utf8.changeCase(data, start, end, scratch, 0, false, SearchFunctions::foldCase));
        }
    }
}
