package org.legacyfmt.function.format;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.ValueLimits;

/** The text of {@code format} or {@code printf}, cut into its fields and the literals before, between and after them. */
record PrintTemplate<F>(List<String> literals, List<F> fields) {
    private static final Pattern POSTGRES = Pattern.compile(
            "%(?:%|(?:(?<position>\\d{1,9})\\$)?(?<left>-*)(?:(?<width>\\d{1,9})|(?<star>\\*)(?:(?<widthPosition>\\d{1,9})\\$)?)?(?<type>.?))");
    private static final Pattern C = Pattern.compile(
            "%(?:%|(?:(?<position>\\d{1,9})\\$)?(?<flags>[-+ 0,#]*)(?<width>\\d{0,6})(?:\\.(?<precision>\\d{1,3}))?l*(?<type>.?))");

    /** A position counts the arguments from 1; without one, the next argument is taken. A star takes the width from one. */
    record PostgresField(
            String text,
            @Nullable Integer position,
            boolean isLeft,
            int width,
            boolean hasStar,
            @Nullable Integer widthPosition,
            String type) {}

    /** Its letter is one that {@link String#format} knows, if it is valid at all. */
    record CField(
            String text,
            @Nullable Integer position,
            String flags,
            @Nullable Integer width,
            @Nullable Integer precision,
            String letter) {
        String inJava() {
            return "%" + flags + (width == null ? "" : width) + (precision == null ? "" : "." + precision) + letter;
        }
    }

    static PrintTemplate<PostgresField> postgres(String format) {
        return parse(
                format,
                POSTGRES,
                field -> new PostgresField(
                        field.group(),
                        number(field, "position"),
                        !field.group("left").isEmpty(),
                        requireNonNullElse(number(field, "width"), 0),
                        field.group("star") != null,
                        number(field, "widthPosition"),
                        field.group("type")));
    }

    static PrintTemplate<CField> c(String format) {
        return parse(
                format,
                C,
                field -> new CField(
                        field.group(),
                        number(field, "position"),
                        field.group("flags"),
                        number(field, "width"),
                        number(field, "precision"),
                        field.group("type").replace('i', 'd').replace('F', 'f')));
    }

    String fill(Function<F, String> printer) {
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int i = 0; i < fields.size(); i++) {
            text.append(printer.apply(fields.get(i))).append(literals.get(i + 1));
            ValueLimits.checkLength(text.length());
        }
        return text.toString();
    }

    private static <F> PrintTemplate<F> parse(String format, Pattern syntax, Function<Matcher, F> reader) {
        List<String> literals = new ArrayList<>();
        List<F> fields = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        Matcher field = syntax.matcher(format);
        while (field.find()) {
            boolean isPercentSign = field.group("type") == null;
            field.appendReplacement(literal, isPercentSign ? "%" : "");
            if (!isPercentSign) {
                literals.add(literal.toString());
                literal.setLength(0);
                fields.add(reader.apply(field));
            }
        }
        literals.add(field.appendTail(literal).toString());
        return new PrintTemplate<>(literals, fields);
    }

    private static @Nullable Integer number(Matcher field, String group) {
        return Strings.isNullOrEmpty(field.group(group)) ? null : Integer.valueOf(field.group(group));
    }
}
