package org.legacyfmt.function.text;

import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.math.LongMath;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Functions that measure, cut, join and change text. Positions count code points, from 1. */
public final class TextFunctions {
    private static final Constant SPACE = Constant.of(" ");

    private TextFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define("length len char_length character_length", "text", call -> length(call, true), INFALLIBLE);
        registry.define("$fn_length", "text", call -> call.call("length", call.call("rtrim", call.argument(0))));
        registry.define("octet_length strlen", "text", call -> length(call, false), INFALLIBLE);
        registry.define("length octet_length", "binary", call -> length(call, false), INFALLIBLE);
        for (String type : List.of("text", "binary")) {
            registry.define("bit_length", type, call -> Arithmetic.multiply(length(call, false), Constant.of(8)));
        }
        registry.define("upper ucase", "text", call -> changeCase(call, true), INFALLIBLE);
        registry.define("lower lcase", "text", call -> changeCase(call, false), INFALLIBLE);
        registry.define("initcap", "text", call -> call.text(values -> initcap((String) values[0])), INFALLIBLE);
        registry.define(
                "strip_accents unaccent",
                "text",
                call -> call.text(values -> stripAccents((String) values[0])),
                INFALLIBLE);
        registry.define(
                "reverse",
                "text",
                call -> call.text(values ->
                        new StringBuilder((String) values[0]).reverse().toString()),
                INFALLIBLE);
        registry.define("normalize", "text[, name]", TextFunctions::normalise);
        registry.define("translate", "text, text, text", call -> call.text(TextFunctions::translate), INFALLIBLE);
        defineCutting(registry);
        defineJoining(registry);
    }

    private static void defineCutting(FunctionRegistry registry) {
        registry.define("substring substr", "text, integer[, integer]", TextFunctions::substring);
        registry.define(
                "[]",
                "text, integer",
                call -> call.type(0).kind() == Kind.JSON
                        ? call.call("->", call.argument(0), call.argument(1))
                        : call.call("array_slice", call.argument(0), call.argument(1), call.argument(1)));
        registry.define(
                "array_slice list_slice [:]", "text, integer, integer", call -> call.text(TextFunctions::slice));
        registry.define(
                "left",
                "text, integer",
                call -> slicing(call, (data, bounds, count, unused) -> {
                    bounds[1] = count >= 0
                            ? Utf8.skip(data, bounds[0], bounds[1], count)
                            : Utf8.skipBack(data, bounds[0], bounds[1], LongMath.saturatedSubtract(0, count));
                }),
                INFALLIBLE);
        registry.define(
                "right",
                "text, integer",
                call -> slicing(call, (data, bounds, count, unused) -> {
                    bounds[0] = count >= 0
                            ? Utf8.skipBack(data, bounds[0], bounds[1], count)
                            : Utf8.skip(data, bounds[0], bounds[1], LongMath.saturatedSubtract(0, count));
                }),
                INFALLIBLE);
        registry.define("btrim trim", "text[, text]", call -> trim(call, true, true), INFALLIBLE);
        registry.define("ltrim", "text[, text]", call -> trim(call, true, false), INFALLIBLE);
        registry.define("rtrim", "text[, text]", call -> trim(call, false, true), INFALLIBLE);
        registry.define("overlay", "text, text, integer[, integer]", TextFunctions::overlay);
        registry.define(
                "insert",
                "text, integer, integer, text",
                call -> overlay(call.with(call.argument(0), call.argument(3), call.argument(1), call.argument(2))));
    }

    private static void defineJoining(FunctionRegistry registry) {
        registry.define("||", "any, any", TextFunctions::concatenateOperands);
        registry.define("concat", "any...", call -> concatenate(asText(call), call.textType(), false), NEVER_NULL);
        registry.define(
                "concat_ws",
                "text, any...",
                call -> asText(call).kernel(call.textType(), () -> TextKernels.joining(call.name(), call.count())),
                CALLED_ON_NULL);
        registry.define(
                "repeat", "text, integer", call -> call.text(values -> repeat((String) values[0], (Long) values[1])));
        registry.define("space", "integer", call -> call.text(values -> repeat(" ", (Long) values[0])));
        registry.define("lpad", "text, integer[, text]", call -> pad(call, true));
        registry.define("rpad", "text, integer[, text]", call -> pad(call, false));
    }

    /** A text constant beside bytes, an array or JSON is read as one of those. Other operands are joined as text. */
    private static Expression concatenateOperands(Invocation call) {
        Expression left = readBeside(call.argument(0), call.type(1));
        Expression right = readBeside(call.argument(1), call.type(0));
        if (left.type().kind() == Kind.ARRAY || right.type().kind() == Kind.ARRAY) {
            return call.call("$array_join", left, right);
        }
        if (left.type().kind() == Kind.JSON && right.type().kind() == Kind.JSON) {
            return call.call("jsonb_concat", left, right);
        }
        Set<Kind> kinds = EnumSet.of(left.type().kind(), right.type().kind());
        if (kinds.contains(Kind.VARBINARY)
                && EnumSet.of(Kind.VARBINARY, Kind.NULL).containsAll(kinds)) {
            return concatenate(
                    call.with(Casts.cast(left, DataType.VARBINARY), Casts.cast(right, DataType.VARBINARY)),
                    DataType.VARBINARY,
                    true);
        }
        if (kinds.stream().noneMatch(kind -> kind.isText() || kind == Kind.NULL || kind == Kind.UUID)
                && !kinds.stream().allMatch(Kind::isExactNumber)) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "Cannot compute " + left.type() + " || " + right.type() + "; CAST one of them to VARCHAR");
        }
        return concatenate(asText(call), call.textType(), true);
    }

    private static Expression readBeside(Expression operand, DataType other) {
        if (other.kind() == Kind.JSON) {
            return CommonTypes.readAsJson(operand);
        }
        boolean isArray = other.kind() == Kind.ARRAY
                && operand instanceof Constant constant
                && constant.value() instanceof String text
                && text.strip().startsWith("{");
        return isArray || other.kind() == Kind.VARBINARY ? CommonTypes.readAs(operand, other) : operand;
    }

    private static Expression length(Invocation call, boolean inCharacters) {
        return call.kernel(DataType.BIGINT, () -> TextKernels.length(inCharacters));
    }

    private static Expression changeCase(Invocation call, boolean toUpper) {
        // Collated text takes Unicode's full mappings, as under ICU in PostgreSQL and in Tableau's engine.
        UnaryOperator<String> full = text -> toUpper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
        UnaryOperator<String> mapping = call.collation() != null
                ? full
                : text -> Texts.map(text, toUpper ? Character::toUpperCase : Character::toLowerCase);
        Calls.Body exact = values -> mapping.apply((String) values[0]);
        return call.kernel(
                call.textType(),
                () -> TextKernels.changeCase(
                        call.name(),
                        toUpper,
                        call.collation() == null,
                        Calls.exactKernel(call.name(), call.textType(), call.arguments(), exact)));
    }

    private static Expression normalise(Invocation call) {
        String name = call.count() == 1 ? "NFC" : Ascii.toUpperCase((String) call.requireConstant(1, "the form"));
        Normalizer.Form form = Enums.getIfPresent(Normalizer.Form.class, name)
                .toJavaUtil()
                .orElseThrow(() -> call.invalid("the forms are NFC, NFD, NFKC and NFKD"));
        return call.text(values -> Normalizer.normalize((String) values[0], form));
    }

    private static String initcap(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toTitleCase(character));
            inWord = Character.isLetterOrDigit(character) || (inWord && isAccent(character));
        }
        return result.toString();
    }

    private static String stripAccents(String text) {
        StringBuilder bare = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFD)
                .codePoints()
                .filter(character -> !isAccent(character))
                .forEach(bare::appendCodePoint);
        return Normalizer.normalize(bare, Normalizer.Form.NFC);
    }

    private static boolean isAccent(int character) {
        return Character.getType(character) == Character.NON_SPACING_MARK;
    }

    private static String translate(Object[] values) {
        String from = (String) values[1];
        int[] to = ((String) values[2]).codePoints().toArray();
        StringBuilder result = new StringBuilder();
        ((String) values[0]).codePoints().forEach(character -> {
            int offset = from.indexOf(character);
            if (offset < 0) {
                result.appendCodePoint(character);
            } else if (from.codePointCount(0, offset) < to.length) {
                result.appendCodePoint(to[from.codePointCount(0, offset)]);
            }
        });
        return result.toString();
    }

    /** As the standard has it, positions before the first count but hold nothing. */
    private static Expression substring(Invocation call) {
        boolean bounded = call.count() == 3;
        return slicing(call, (data, bounds, from, count) -> {
            long first = Math.max(from, 1);
            bounds[0] = Utf8.skip(data, bounds[0], bounds[1], first - 1);
            if (bounded) {
                if (count < 0) {
                    throw call.invalid("the length " + count + " is negative");
                }
                bounds[1] = Utf8.skip(data, bounds[0], bounds[1], from >= 1 ? count : Math.max(from + count, 1) - 1);
            }
        });
    }

    /** Both ends are included, and a negative one counts from the back. */
    private static String slice(Object[] values) {
        String text = (String) values[0];
        long first = (Long) values[1];
        long last = (Long) values[2];
        int from = Texts.offset(text, first < 0 ? Texts.length(text) + first : first - 1);
        return text.substring(
                from, Math.max(from, Texts.offset(text, last < 0 ? Texts.length(text) + last + 1 : last)));
    }

    private static Expression slicing(Invocation call, TextKernels.Slicer slicer) {
        return call.kernel(call.textType(), TextKernels.slicing(call.count(), slicer));
    }

    private static Expression trim(Invocation call, boolean leading, boolean trailing) {
        if (call.withDefaults(2, SPACE).constant(1) instanceof String characters
                && CharMatcher.ascii().matchesAllOf(characters)) {
            boolean[] isUnwanted = new boolean[1 << Byte.SIZE];
            characters.chars().forEach(character -> isUnwanted[character] = true);
            return call.kernel(
                    call.textType(), TextKernels.slicing(call.count(), call.count(), (data, bounds, first, second) -> {
                        while (leading && bounds[0] < bounds[1] && isUnwanted[data[bounds[0]] & 0xFF]) {
                            bounds[0]++;
                        }
                        while (trailing && bounds[0] < bounds[1] && isUnwanted[data[bounds[1] - 1] & 0xFF]) {
                            bounds[1]--;
                        }
                    }));
        }
        return call.text(values -> {
            String text = (String) values[0];
            String unwanted = (String) values[1];
            int start = 0;
            int end = text.length();
            while (leading && start < end && unwanted.indexOf(text.codePointAt(start)) >= 0) {
                start += Character.charCount(text.codePointAt(start));
            }
            while (trailing && start < end && unwanted.indexOf(text.codePointBefore(end)) >= 0) {
                end -= Character.charCount(text.codePointBefore(end));
            }
            return text.substring(start, end);
        });
    }

    private static Expression overlay(Invocation call) {
        return call.text(values -> {
            String text = (String) values[0];
            String inserted = (String) values[1];
            long from = (Long) values[2];
            long count = values.length > 3 ? (Long) values[3] : Texts.length(inserted);
            if (from < 1) {
                throw call.invalid("the position " + from + " is before the first");
            }
            return text.substring(0, Texts.offset(text, from - 1))
                    + inserted
                    + text.substring(Texts.offset(text, LongMath.saturatedAdd(from - 1, count)));
        });
    }

    private static Invocation asText(Invocation call) {
        return call.with(call.arguments().stream()
                .map(argument -> Casts.cast(argument, call.textType()))
                .toArray(Expression[]::new));
    }

    private static Expression concatenate(Invocation call, DataType type, boolean strict) {
        return call.kernel(type, () -> TextKernels.concatenation(call.name(), call.count(), strict));
    }

    private static String repeat(String text, long count) {
        if (count <= 0 || text.isEmpty()) {
            return "";
        }
        ValueLimits.checkLength(LongMath.saturatedMultiply(count, text.length()));
        return text.repeat((int) count);
    }

    /** Text that is too long is cut, on either side's padding, at its end. */
    private static Expression pad(Invocation given, boolean before) {
        Invocation call = given.withDefaults(3, SPACE);
        Calls.Body exact = values -> {
            String text = (String) values[0];
            long length = Math.max(0, (Long) values[1]);
            String filler = (String) values[2];
            long missing = length - Texts.length(text);
            if (missing <= 0 || filler.isEmpty()) {
                return text.substring(0, Texts.offset(text, length));
            }
            int unit = Texts.length(filler);
            String padding = repeat(filler, missing / unit) + filler.substring(0, Texts.offset(filler, missing % unit));
            return before ? padding + text : text + padding;
        };
        return call.constant(2) instanceof String one
                        && one.length() == 1
                        && CharMatcher.ascii().matchesAllOf(one)
                ? call.kernel(
                        call.textType(),
                        () -> TextKernels.pad(
                                before,
                                one.charAt(0),
                                Calls.exactKernel(call.name(), call.textType(), call.arguments(), exact)))
                : call.text(exact);
    }
}
