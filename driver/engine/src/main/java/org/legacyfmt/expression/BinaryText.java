package org.legacyfmt.expression;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's spellings of bytes: {@code \x00ff}, and the escape format {@code a\000\\b}. */
public final class BinaryText {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|[0-3][0-7]{2})?");
    private static final int OCTAL = 8;

    private BinaryText() {}

    /** Throws {@code IllegalArgumentException} at a bad escape. */
    static byte[] parse(String text) {
        return text.startsWith("\\x")
                ? HexFormat.of().parseHex(CharMatcher.whitespace().removeFrom(text.substring(2)))
                : unescape(text);
    }

    /** Throws {@code IllegalArgumentException} at a bad escape. */
    public static byte[] unescape(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int position = 0;
        for (Matcher escape = ESCAPE.matcher(text); escape.find(); position = escape.end()) {
            String code = escape.group(1);
            checkArgument(code != null);
            bytes.writeBytes(text.substring(position, escape.start()).getBytes(UTF_8));
            bytes.write(code.length() == 1 ? '\\' : Integer.parseInt(code, OCTAL));
        }
        bytes.writeBytes(text.substring(position).getBytes(UTF_8));
        return bytes.toByteArray();
    }

    public static String escape(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) {
            if (each <= 0) {
                text.append('\\').append(Strings.padStart(Integer.toOctalString(each & 0xFF), 3, '0'));
            } else {
                text.append(each == '\\' ? "\\" : "").append((char) each);
            }
        }
        return text.toString();
    }
}
