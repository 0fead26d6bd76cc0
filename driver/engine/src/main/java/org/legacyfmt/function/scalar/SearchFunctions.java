package org.legacyfmt.function.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.LIKE_TEST;
import static org.legacyfmt.expression.Trait.PREFIX_TEST;
import static org.legacyfmt.expression.Trait.SELECTIVE;

import com.ibm.icu.text.RuleBasedCollator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Collators;

/** Functions that look for text in text. All but ILIKE go by the collation, as they do in Tableau's engine. */
final class SearchFunctions {
    /** Cuts text at the occurrences of a separator that is not empty, into at most {@code limit} pieces. */
    private interface Cutter {
        List<String> cut(String text, String separator, long limit);
    }

    private interface CuttingBody {
        Object apply(Cutter cutter, Object[] values);
    }

    private SearchFunctions() {}

    static void define(FunctionRegistry registry) {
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
                "replace", "text, text, text", call -> cutting(call, call.textType(), SearchFunctions::replace));
        registry.define(
                "split_part", "text, text, integer", call -> cutting(call, call.textType(), SearchFunctions::part));
        registry.define(
                "string_split str_split string_to_array split",
                "text, text",
                call -> cutting(call, DataType.array(call.textType()), SearchFunctions::split));
    }

    /** Only an escape character can make a pattern malformed. */
    private static Invocation checked(Invocation call) {
        return call.count() == 2 ? call.having(INFALLIBLE) : call;
    }

    private static LikePattern likePattern(List<String> settings) {
        return LikePattern.parse(settings.get(0), settings.size() > 1 ? settings.get(1) : "");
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
            RuleBasedCollator collator = Collators.newCollator(collation);
            return new MatchKernel(call.count(), patterns.andThen(pattern -> new CollatedLike(pattern, collator)));
        });
    }

    private static Expression ilike(Invocation call) {
        return call.kernel(
                DataType.BOOLEAN,
                () -> new MatchKernel(
                        call.count(),
                        settings -> new Caseless(
                                new BytesLike(likePattern(settings).mapLiterals(SearchFunctions::foldCase)))));
    }

    /** Folds each character by itself, so that {@code _} still counts the same ones. */
    private static String foldCase(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(each -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(each))));
        return folded.toString();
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

    /** A negative number counts from the end. */
    private static String part(Cutter cutter, Object[] values) {
        List<String> pieces = split(cutter, values);
        long number = (Long) values[2];
        long index = number > 0 ? number - 1 : pieces.size() + number;
        return index >= 0 && index < pieces.size() ? pieces.get((int) index) : "";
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
            Cutter cutter = collation == null ? SearchFunctions::cut : collatedCutter(collation);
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
        RuleBasedCollator collator = Collators.newCollator(collation);
        LastResult<String, CollatedText> separators = new LastResult<>(text -> new CollatedText(collator, text));
        return (text, separator, limit) -> {
            CollatedText wanted = separators.of(separator);
            if (wanted.size() == 0) {
                return cut(text, separator, limit);
            }
            CollatedText weights = new CollatedText(collator, text);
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
            if (scratch.length < end - start + Long.BYTES) {
                scratch = new byte[end - start + Long.BYTES];
            }
            if (TextKernels.changeAsciiCase(data, start, end, scratch, 0, false)) {
                return ofFolded.matches(scratch, 0, end - start);
            }
            byte[] folded =
                    foldCase(new String(data, start, end - start, UTF_8)).getBytes(UTF_8);
            return ofFolded.matches(folded, 0, folded.length);
        }
    }
}
