package org.legacyfmt.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.legacyfmt.expression.Trait.EXPENSIVE;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.io.BaseEncoding;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.BinaryText;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;

/** Character codes, digests, spellings of bytes, and how alike two words are. */
public final class EncodingFunctions {
    private static final int BASE64_LINE = 76;
    private static final int SOUNDEX_LENGTH = 4;
    private static final int LONGEST_COMPARED = 10_000;
    private static final CharMatcher LETTERS = CharMatcher.inRange('A', 'Z');

    private EncodingFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "ascii unicode ord",
                "text",
                call -> call.strict(
                        DataType.INTEGER,
                        values -> values[0].equals("") ? 0L : (long) ((String) values[0]).codePointAt(0)));
        registry.define("chr char", "integer", call -> call.text(values -> character(call, (Long) values[0])));
        registry.define(
                "hex", "integer", call -> call.text(values -> Ascii.toUpperCase(Long.toHexString((Long) values[0]))));
        registry.define(
                "to_hex",
                "integer",
                call -> call.text(values -> call.type(0).kind() == Kind.BIGINT
                        ? Long.toHexString((Long) values[0])
                        : Integer.toHexString(((Long) values[0]).intValue())));
        for (String type : List.of("text", "binary")) {
            registry.define("hex", type, call -> encode(call, BaseEncoding.base16()));
            registry.define("to_base64 base64", type, call -> encode(call, BaseEncoding.base64()));
            registry.define("md5", type, call -> digest(call, "MD5", call.textType()), EXPENSIVE);
            registry.define("sha1", type, call -> digest(call, "SHA-1", call.textType()), EXPENSIVE);
            for (int bits : List.of(224, 256, 384, 512)) {
                registry.define("sha" + bits, type, call -> digest(call, "SHA-" + bits, DataType.VARBINARY), EXPENSIVE);
            }
        }
        registry.define(
                "unhex from_hex",
                "text",
                call -> decode(call, BaseEncoding.base16().ignoreCase()));
        registry.define("from_base64", "text", call -> decode(call, BaseEncoding.base64()));
        registry.define(
                "encode",
                "binary, name",
                call -> isEscape(call)
                        ? call.text(values -> BinaryText.escape((byte[]) values[0]))
                        : encode(call, namedEncoding(call)));
        registry.define(
                "decode",
                "text, name",
                call -> isEscape(call) ? decode(call, BinaryText::unescape) : decode(call, namedEncoding(call)));
        registry.define("soundex", "text", call -> call.text(values -> soundex(values[0])));
        registry.define(
                "difference", "text, text", call -> call.strict(DataType.INTEGER, EncodingFunctions::difference));
        registry.define(
                "levenshtein",
                "text, text",
                call -> call.strict(DataType.BIGINT, values -> distance(call, values)),
                EXPENSIVE);
    }

    private static String character(Invocation call, long code) {
        boolean isSurrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
        if (code < 0 || code > Character.MAX_CODE_POINT || isSurrogate) {
            throw call.invalid(code + " is not the code of a character");
        }
        return Character.toString((int) code);
    }

    private static BaseEncoding namedEncoding(Invocation call) {
        return switch (Ascii.toLowerCase((String) call.requireConstant(1, "the encoding"))) {
            case "hex" -> BaseEncoding.base16().lowerCase().ignoreCase();
            case "base64" -> BaseEncoding.base64().withSeparator("\n", BASE64_LINE);
            default -> throw call.invalid("the encodings are 'hex', 'base64' and 'escape'");
        };
    }

    private static Expression encode(Invocation call, BaseEncoding encoding) {
        return call.text(values -> encoding.encode(bytes(values[0])));
    }

    private static boolean isEscape(Invocation call) {
        return Ascii.equalsIgnoreCase((String) call.requireConstant(1, "the encoding"), "escape");
    }

    private static Expression decode(Invocation call, BaseEncoding encoding) {
        return decode(call, text -> encoding.decode(CharMatcher.whitespace().removeFrom(text)));
    }

    private static Expression decode(Invocation call, Function<String, byte[]> decoder) {
        return call.strict(DataType.VARBINARY, values -> {
            try {
                return decoder.apply((String) values[0]);
            } catch (IllegalArgumentException e) {
                throw call.invalid(Excerpt.of((String) values[0]) + " is not in that encoding");
            }
        });
    }

    private static Expression digest(Invocation call, String algorithm, DataType type) {
        return call.kernel(type, () -> {
            try {
                return new DigestKernel(
                        MessageDigest.getInstance(algorithm), type.kind().isText());
            } catch (NoSuchAlgorithmException e) {
                throw call.invalid("this JVM does not offer " + algorithm);
            }
        });
    }

    private static byte[] bytes(Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }

    private static String soundex(Object text) {
        return Soundex.US_ENGLISH.soundex(LETTERS.retainFrom(Ascii.toUpperCase((String) text)));
    }

    private static long difference(Object[] values) {
        String left = soundex(values[0]);
        String right = soundex(values[1]);
        long same = 0;
        for (int i = 0; i < SOUNDEX_LENGTH && !left.isEmpty() && !right.isEmpty(); i++) {
            same += left.charAt(i) == right.charAt(i) ? 1 : 0;
        }
        return same;
    }

    /** The library counts UTF-16 units, so each distinct character is first given one unit of its own. */
    private static long distance(Invocation call, Object[] values) {
        String left = (String) values[0];
        String right = (String) values[1];
        String both = left + right;
        if (both.length() > LONGEST_COMPARED) {
            throw call.invalid("the texts are longer than " + LONGEST_COMPARED + " characters");
        }
        StringBuilder units = new StringBuilder();
        both.codePoints().forEach(character -> units.append((char) both.indexOf(character)));
        int split = Texts.length(left);
        return LevenshteinDistance.getDefaultInstance().apply(units.substring(0, split), units.substring(split));
    }
}
