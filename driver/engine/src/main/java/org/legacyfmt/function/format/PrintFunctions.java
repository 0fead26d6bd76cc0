package org.legacyfmt.function.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.CastText;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.format.PrintTemplate.CField;
import org.legacyfmt.function.format.PrintTemplate.PostgresField;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;
import org.legacyfmt.function.text.Texts;

/** {@code format}, {@code printf} and the functions that quote text for SQL. */
public final class PrintFunctions {
    private static final int DEFAULT_PLACES = 6;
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
        registry.define("format", "text[, any...]", PrintFunctions::format, CALLED_ON_NULL, EXPENSIVE);
        registry.define("printf", "text[, any...]", PrintFunctions::printf, EXPENSIVE);
        registry.define("quote_ident", "text", call -> call.text(values -> identifier((String) values[0])));
        registry.define(
                "quote_literal", "any", call -> call.text(values -> literal(CastText.format(call.type(0), values[0]))));
        registry.define(
                "quote_nullable",
                "any",
                call -> call.call("coalesce", call.call("quote_literal", call.argument(0)), Constant.of("NULL")));
    }

    private static Expression format(Invocation call) {
        return call.statefulNullable(DataType.VARCHAR, () -> {
            RecentResults<String, PrintTemplate<PostgresField>> templates =
                    new RecentResults<>(PrintTemplate::postgres);
            return values -> values[0] instanceof String format
                    ? templates.of(format).fill(new Printer(call, values)::postgresField)
                    : null;
        });
    }

    private static Expression printf(Invocation call) {
        return call.stateful(DataType.VARCHAR, () -> {
            RecentResults<String, PrintTemplate<CField>> templates = new RecentResults<>(PrintTemplate::c);
            return values -> templates.of((String) values[0]).fill(new Printer(call, values)::cField);
        });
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

        String postgresField(PostgresField field) {
            long width = field.width();
            if (field.hasStar()) {
                Object given = take(field.widthPosition());
                width = given == null ? 0 : (Long) Casts.convert(call.type(index), DataType.INTEGER, given);
            }
            Object value = take(field.position());
            String plain = value == null ? null : CastText.item(call.type(index), value);
            String text = switch (field.type()) {
                case "s" -> Strings.nullToEmpty(plain);
                case "L" -> plain == null ? "NULL" : literal(plain);
                case "I" ->
                    identifier(Optional.ofNullable(plain).orElseThrow(() -> call.invalid("NULL is not an identifier")));
                default ->
                    throw call.invalid(Excerpt.of(field.text()) + " is not %s, %I, %L or %%; printf has C's fields");
            };
            String padding = " ".repeat(ValueLimits.checkLength(Math.max(0, Math.abs(width) - Texts.length(text))));
            return width < 0 || field.isLeft() ? text + padding : padding + text;
        }

        String cField(CField field) {
            Object value = requireNonNull(take(field.position()));
            DataType type = call.type(index);
            String letter = field.letter();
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
                    throw call.invalid(Excerpt.of(field.text()) + " is not one of %s %c %d %i %x %X %o %f %e %E %%");
            };
            if (value instanceof Double && argument instanceof BigDecimal exact && letter.equals("f")) {
                argument =
                        exact.setScale(requireNonNullElse(field.precision(), DEFAULT_PLACES), RoundingMode.HALF_EVEN);
            }
            String plain = plain(field, argument);
            if (plain != null) {
                return pad(field, plain);
            }
            try {
                return String.format(Locale.ROOT, field.inJava(), argument);
            } catch (IllegalFormatException e) {
                throw call.invalid(Excerpt.of(field.text()) + " cannot print this " + type);
            }
        }

        /** The commonest fields, before they are padded: {@link String#format} takes ten times as long. Null for the others. */
        private static @Nullable String plain(CField field, Object argument) {
            boolean padsWithZeros = field.flags().equals("0") && !(argument instanceof String);
            if (!field.flags().isEmpty()
                    && (field.width() == null
                            || !(padsWithZeros || field.flags().equals("-")))) {
                return null;
            }
            if (argument instanceof BigDecimal number && field.letter().equals("f")) {
                return number.scale() == requireNonNullElse(field.precision(), DEFAULT_PLACES)
                        ? number.toPlainString()
                        : null;
            }
            boolean isWhole = field.letter().equals("s") || (field.letter().equals("d") && argument instanceof Long);
            return isWhole && field.precision() == null ? argument.toString() : null;
        }

        private static String pad(CField field, String text) {
            int width = requireNonNullElse(field.width(), 0);
            return switch (field.flags()) {
                case "-" -> Strings.padEnd(text, width, ' ');
                case "0" ->
                    text.startsWith("-")
                            ? "-" + Strings.padStart(text.substring(1), width - 1, '0')
                            : Strings.padStart(text, width, '0');
                default -> Strings.padStart(text, width, ' ');
            };
        }

        private static Object exactly(double number) {
            return Double.isFinite(number) ? new BigDecimal(number) : (Object) number;
        }

        /** The argument at a position from 1, or else the next one. */
        private @Nullable Object take(@Nullable Integer position) {
            index = position == null ? index + 1 : position;
            if (index < 1 || index >= values.length) {
                throw call.invalid("the format asks for argument " + index + " of " + (values.length - 1));
            }
            return values[index];
        }
    }
}
