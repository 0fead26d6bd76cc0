package org.legacyfmt.function.format;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.expression.Trait.CALLED_ON_NULL;
import static org.legacyfmt.expression.Trait.EXPENSIVE;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.CastText;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.text.Texts;

/** {@code format}, {@code printf} and the functions that quote text for SQL. */
public final class PrintFunctions {
    private static final Pattern POSTGRES = Pattern.compile(
            "%(?:%|(?:(?<position>\\d{1,9})\\$)?(?<left>-*)(?:(?<width>\\d{1,9})|(?<star>\\*)(?:(?<widthPosition>\\d{1,9})\\$)?)?(?<type>.?))");
    private static final Pattern C = Pattern.compile(
            "%(?:%|(?:(?<position>\\d{1,9})\\$)?(?<flags>[-+ 0,#]*)(?<width>\\d{0,6})(?<precision>\\.\\d{1,3})?l*(?<type>.?))");
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    /** The words that PostgreSQL quotes because they are not names everywhere. */
    private static final ImmutableSet<String> KEYWORDS = ImmutableSet.copyOf(
            Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split("""
        all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both
        case cast char character check coalesce collate collation column concurrently constraint create cross
        current_catalog current_date current_role current_schema current_time current_timestamp current_user dec
        decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign
        freeze from full grant greatest group grouping having ilike in initially inner inout int integer intersect
        interval into is isnull join lateral leading least left like limit localtime localtimestamp national natural
        nchar none normalize not notnull null nullif numeric offset on only or order out outer overlaps overlay
        placing position precision primary real references returning right row select session_user setof similar
        smallint some substring symmetric table tablesample then time timestamp to trailing treat trim true union
        unique user using values varchar variadic verbose when where window with xmlattributes xmlconcat xmlelement
        xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable
        """));

    private PrintFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "format",
                "text[, any...]",
                call -> call.nullable(
                        DataType.VARCHAR,
                        values -> values[0] instanceof String format ? new Printer(call, values).format(format) : null),
                CALLED_ON_NULL,
                EXPENSIVE);
        registry.define(
                "printf",
                "text[, any...]",
                call -> call.strict(DataType.VARCHAR, values -> new Printer(call, values).printf((String) values[0])),
                EXPENSIVE);
        registry.define("quote_ident", "text", call -> call.text(values -> identifier((String) values[0])));
        registry.define(
                "quote_literal", "any", call -> call.text(values -> literal(CastText.format(call.type(0), values[0]))));
        registry.define(
                "quote_nullable",
                "any",
                call -> call.call("coalesce", call.call("quote_literal", call.argument(0)), Constant.of("NULL")));
    }

    private static String identifier(String name) {
        return PLAIN_NAME.matcher(name).matches() && !KEYWORDS.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String literal(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** Fills one format with the values of one row. */
    private static final class Printer {
        private final Invocation call;
        private final @Nullable Object[] values;

        /** The argument that was taken last. */
        private int index;

        Printer(Invocation call, @Nullable Object[] values) {
            this.call = call;
            this.values = values;
        }

        String format(String format) {
            return fill(POSTGRES.matcher(format), this::postgresField);
        }

        String printf(String format) {
            return fill(C.matcher(format), this::cField);
        }

        private String fill(Matcher field, Function<Matcher, String> printer) {
            StringBuilder text = new StringBuilder();
            while (field.find()) {
                field.appendReplacement(text, "");
                text.append(field.group("type") == null ? "%" : printer.apply(field));
                ValueLimits.checkLength(text.length());
            }
            return field.appendTail(text).toString();
        }

        private String postgresField(Matcher field) {
            long width = field.group("width") == null ? 0 : Long.parseLong(field.group("width"));
            if (field.group("star") != null) {
                Object given = take(field.group("widthPosition"));
                width = given == null ? 0 : (Long) Casts.convert(call.type(index), DataType.INTEGER, given);
            }
            Object value = take(field.group("position"));
            String plain = value == null ? null : CastText.item(call.type(index), value);
            String text = switch (field.group("type")) {
                case "s" -> Strings.nullToEmpty(plain);
                case "L" -> plain == null ? "NULL" : literal(plain);
                case "I" ->
                    identifier(Optional.ofNullable(plain).orElseThrow(() -> call.invalid("NULL is not an identifier")));
                default ->
                    throw call.invalid(Excerpt.of(field.group()) + " is not %s, %I, %L or %%; printf has C's fields");
            };
            String padding = " ".repeat(ValueLimits.checkLength(Math.max(0, Math.abs(width) - Texts.length(text))));
            return width < 0 || !field.group("left").isEmpty() ? text + padding : padding + text;
        }

        private String cField(Matcher field) {
            Object value = requireNonNull(take(field.group("position")));
            DataType type = call.type(index);
            String letter = field.group("type").replace('i', 'd').replace('F', 'f');
            Object argument = switch (letter) {
                case "s" -> CastText.format(type, value);
                case "c" -> value instanceof Long code ? (Object) Ints.saturatedCast(code) : value;
                case "d", "x", "X", "o" ->
                    value instanceof BigDecimal whole && whole.scale() == 0 ? whole.toBigInteger() : value;
                // C rounds the double's exact value, where Java would round its shortest digits again.
                case "f", "e", "E" ->
                    value instanceof Double number
                            ? exactly(number)
                            : value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
                default ->
                    throw call.invalid(Excerpt.of(field.group()) + " is not one of %s %c %d %i %x %X %o %f %e %E %%");
            };
            if (value instanceof Double && argument instanceof BigDecimal exact && letter.equals("f")) {
                argument = exact.setScale(
                        field.group("precision") == null
                                ? 6
                                : Integer.parseInt(field.group("precision").substring(1)),
                        RoundingMode.HALF_EVEN);
            }
            try {
                return String.format(
                        Locale.ROOT,
                        "%" + field.group("flags") + field.group("width")
                                + Strings.nullToEmpty(field.group("precision")) + letter,
                        argument);
            } catch (IllegalFormatException e) {
                throw call.invalid(Excerpt.of(field.group()) + " cannot print this " + type);
            }
        }

        private static Object exactly(double number) {
            return Double.isFinite(number) ? new BigDecimal(number) : (Object) number;
        }

        /** The argument at a position from 1, or else the next one. */
        private @Nullable Object take(@Nullable String position) {
            index = position == null ? index + 1 : Integer.parseInt(position);
            if (index < 1 || index >= values.length) {
                throw call.invalid("the format asks for argument " + index + " of " + (values.length - 1));
            }
            return values[index];
        }
    }
}
