package org.legacyfmt.function;

import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.INFALLIBLE;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Expression;

/** {@code text COLLATE name}. An explicit collation wins over those of the other operands. */
public final class Collate {
    private static final String NAME = "COLLATE";
    private static final ImmutableSet<String> BY_CODE_POINT =
            ImmutableSet.of("c", "posix", "default", "ucs_basic", "binary", "c.utf8", "c.utf-8", "pg_c_utf8");
    private static final ImmutableMap<String, String> WITHOUT_LANGUAGE = ImmutableMap.of(
            "unicode",
            "und",
            "nocase",
            "und-u-ks-level2",
            "noaccent",
            "und-u-kc-ks-level1",
            "nocase.noaccent",
            "und-u-ks-level1",
            "noaccent.nocase",
            "und-u-ks-level1");
    private static final Pattern LOCALE =
            Pattern.compile("(?<tag>.+?)(-x-icu|\\.utf-?8)?(?<ci>_ci|\\.nocase)?(?<ai>_ai|\\.noaccent)?");

    private Collate() {}

    /**
     * The name is PostgreSQL's, such as {@code C} or {@code de-x-icu}, Tableau's, such as {@code en_US_CI}, or a BCP 47
     * tag.
     */
    public static Expression of(Expression text, String name) {
        Expression value = text.type().kind() == Kind.NULL ? Casts.cast(text, DataType.VARCHAR) : text;
        if (value.type().kind() != Kind.VARCHAR && value.type().kind() != Kind.CHAR) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "COLLATE applies to text, not to " + value.type());
        }
        // Not folded, so that the operator above can tell that the collation is explicit.
        return new Call(
                NAME,
                value.type().withCollation(tag(name)),
                List.of(value),
                Set.of(INFALLIBLE, CHEAP),
                () -> (vectors, size) -> vectors[0]);
    }

    static boolean isExplicit(Expression operand) {
        return operand.isCallOf(NAME);
    }

    /** Gives all text operands the explicit collation of one of them, if there is one. */
    public static List<Expression> spread(List<Expression> operands) {
        List<Expression> explicit =
                operands.stream().filter(Collate::isExplicit).toList();
        if (explicit.isEmpty()) {
            return operands;
        }
        String collation = explicit.get(0).type().collation();
        if (!explicit.stream().allMatch(operand -> Objects.equals(operand.type().collation(), collation))) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "Two operands have different explicit collations");
        }
        return operands.stream()
                .map(Collate::unwrap)
                .map(operand -> operand.type().kind().isText()
                        ? Casts.relabel(operand, operand.type().withCollation(collation))
                        : operand)
                .toList();
    }

    private static Expression unwrap(Expression operand) {
        return isExplicit(operand) ? unwrap(operand.arguments().get(0)) : operand;
    }

    private static @Nullable String tag(String name) {
        String lower = Ascii.toLowerCase(name).replaceFirst("^pg_catalog\\.", "");
        if (BY_CODE_POINT.contains(lower) || WITHOUT_LANGUAGE.containsKey(lower)) {
            return WITHOUT_LANGUAGE.get(lower);
        }
        Matcher parts = LOCALE.matcher(lower);
        try {
            ULocale.Builder locale = new ULocale.Builder()
                    .setLanguageTag(parts.matches() ? parts.group("tag").replace('_', '-') : "?");
            String language = locale.build().getLanguage();
            if (!language.isEmpty() && !List.of(ULocale.getISOLanguages()).contains(language)) {
                throw unknown(name, null);
            }
            if (parts.group("ai") != null) {
                locale.setUnicodeLocaleKeyword("ks", "level1")
                        .setUnicodeLocaleKeyword("kc", String.valueOf(parts.group("ci") == null));
            } else if (parts.group("ci") != null) {
                locale.setUnicodeLocaleKeyword("ks", "level2");
            }
            String tag = locale.build().toLanguageTag();
            Collators.newCollator(tag);
            return tag;
        } catch (IllformedLocaleException | IllegalArgumentException | UnsupportedOperationException e) {
            throw unknown(name, e);
        }
    }

    private static QueryException unknown(String name, @Nullable Exception cause) {
        return new QueryException(
                SqlState.INVALID_QUERY,
                Excerpt.of(name) + " is not a collation, such as \"C\", \"de\", \"en_US_CI\" or nocase",
                cause);
    }
}
