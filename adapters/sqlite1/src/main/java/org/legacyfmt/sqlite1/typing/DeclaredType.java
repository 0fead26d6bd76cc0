package org.legacyfmt.sqlite1.typing;

import static org.legacyfmt.core.type.DataType.MAX_DECIMAL_PRECISION;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.Kind;

/**
 * What a column's type asks for. The engine ignores it, so it counts only if the values bear it out.
 *
 * @param precision of a decimal; 0 where none is given, which leaves the scale open too
 */
record DeclaredType(Kind kind, int precision, int scale) {
    private static final Splitter WORDS = Splitter.on(CharMatcher.inRange('a', 'z')
                    .or(CharMatcher.inRange('0', '9'))
                    .or(CharMatcher.is('_'))
                    .negate())
            .omitEmptyStrings();
    private static final Set<String> MODIFIERS = Set.of("signed", "unsigned", "tiny", "small", "medium", "big", "long");
    private static final Pattern SIZE =
            Pattern.compile("\\(\\s*+\\+?\\s*+(\\d{1,9})\\s*+(?:,\\s*+([+-]?)\\s*+(\\d{1,9})\\s*+)?\\)");

    static DeclaredType parse(String declaration) {
        Kind kind = WORDS.splitToStream(Ascii.toLowerCase(declaration))
                .filter(word -> !MODIFIERS.contains(word))
                .findFirst()
                .map(DeclaredType::kindOf)
                .orElse(Kind.VARCHAR);
        Matcher size = SIZE.matcher(declaration);
        if (kind != Kind.DECIMAL || !size.find()) {
            return new DeclaredType(kind, 0, 0);
        }
        int precision = Integer.parseInt(size.group(1));
        int scale = size.group(3) == null || "-".equals(size.group(2)) ? 0 : Integer.parseInt(size.group(3));
        return Math.max(precision, scale) > MAX_DECIMAL_PRECISION
                ? new DeclaredType(kind, 0, 0)
                : new DeclaredType(kind, Math.max(precision, scale), scale);
    }

    private static Kind kindOf(String word) {
        return switch (word) {
            case "tinyint", "int1" -> Kind.TINYINT;
            case "smallint", "int2" -> Kind.SMALLINT;
            case "int", "integer", "mediumint", "int4", "serial" -> Kind.INTEGER;
            case "bigint", "int8", "bigserial" -> Kind.BIGINT;
            case "decimal", "dec", "numeric", "number", "money" -> Kind.DECIMAL;
            case "real", "float", "double", "float4", "float8" -> Kind.DOUBLE;
            case "date" -> Kind.DATE;
            case "timestamp", "datetime" -> Kind.TIMESTAMP;
            default -> Kind.VARCHAR;
        };
    }
}
