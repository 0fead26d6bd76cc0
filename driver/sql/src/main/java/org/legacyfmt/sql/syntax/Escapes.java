package org.legacyfmt.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import com.google.common.primitives.UnsignedBytes;
import java.io.ByteArrayOutputStream;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes of strings, as in PostgreSQL. A bad one throws {@code IllegalArgumentException}. */
final class Escapes {
    private static final Pattern UNICODE = Pattern.compile("\\\\(\\\\|\\+\\p{XDigit}{6}|\\p{XDigit}{4})");

    /** Its groups are a run of bytes, a code point, and any other character. */
    private static final Pattern BACKSLASH = Pattern.compile(
            "((?:\\\\x\\p{XDigit}{1,2}+|\\\\[0-7]{1,3}+)++)|\\\\(u\\p{XDigit}{4}|U\\p{XDigit}{8})|\\\\(.)",
            Pattern.DOTALL);

    private Escapes() {}

    /** For {@code U&'...'}. */
    static String decodeUnicode(String text) {
        return UNICODE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(escape.group(1).equals("\\") ? "\\" : character(escape.group(1))));
    }

    /** For {@code E'...'}. */
    static String decodeBackslashes(String text) {
        return BACKSLASH.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape)));
    }

    private static String meaningOf(MatchResult escape) {
        if (escape.group(1) != null) {
            return utf8(escape.group(1));
        }
        if (escape.group(2) != null) {
            return character(escape.group(2).substring(1));
        }
        return switch (escape.group(3)) {
            case "b" -> "\b";
            case "f" -> "\f";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "u", "U" -> throw new IllegalArgumentException("too few digits");
            default -> escape.group(3);
        };
    }

    private static String character(String hexDigits) {
        return Character.toString(Integer.parseInt(hexDigits, 16));
    }

    private static String utf8(String escapedBytes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String digits : Splitter.on('\\').omitEmptyStrings().split(escapedBytes)) {
            bytes.write(
                    digits.startsWith("x")
                            ? UnsignedBytes.parseUnsignedByte(digits.substring(1), 16)
                            : UnsignedBytes.parseUnsignedByte(digits, 8));
        }
        if (!Utf8.isWellFormed(bytes.toByteArray())) {
            throw new IllegalArgumentException("not UTF-8");
        }
        return bytes.toString(UTF_8);
    }
}
