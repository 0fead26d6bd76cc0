package org.legacyfmt.function.text;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.LongMath;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.registry.FunctionRegistry;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.registry.RecentResults;

/** Functions of bytes, and between bytes and text in a character set. */
public final class BinaryFunctions {
    private static final ImmutableMap<String, String> POSTGRES_CHARSETS = ImmutableMap.<String, String>builder()
            .put("UNICODE", "UTF-8")
            .put("SQL_ASCII", "UTF-8")
            .put("LATIN6", "ISO-8859-10")
            .put("LATIN7", "ISO-8859-13")
            .put("LATIN9", "ISO-8859-15")
            .put("LATIN10", "ISO-8859-16")
            .put("KOI8R", "KOI8-R")
            .put("KOI8U", "KOI8-U")
            .put("WIN866", "IBM866")
            .put("UHC", "x-windows-949")
            .buildOrThrow();

    private BinaryFunctions() {}

    public static void define(FunctionRegistry registry) {
        registry.define(
                "convert_from", "binary, text", call -> coding(call, DataType.VARCHAR, BinaryFunctions::decode));
        registry.define("convert_to", "text, text", call -> coding(call, DataType.VARBINARY, BinaryFunctions::encode));
        registry.define("decode", "binary", call -> call.call("convert_from", call.argument(0), Constant.of("UTF8")));
        registry.define("encode", "text", call -> call.call("convert_to", call.argument(0), Constant.of("UTF8")));
        registry.define("substring substr", "binary, integer[, integer]", BinaryFunctions::substring);
        registry.define(
                "get_byte",
                "binary, integer",
                call -> call.strict(DataType.INTEGER, values -> byteAt(call, values[0], (Long) values[1])));
        registry.define(
                "get_bit",
                "binary, integer",
                call -> call.strict(
                        DataType.INTEGER,
                        values -> (byteAt(call, values[0], (Long) values[1] >> 3) >> ((Long) values[1] & 7)) & 1));
        registry.define(
                "bit_count",
                "binary",
                call -> call.strict(DataType.BIGINT, values ->
                        (long) BitSet.valueOf((byte[]) values[0]).cardinality()));
        registry.define(
                "overlay",
                "binary, binary, integer[, integer]",
                call -> overlay(call.withDefaults(4, call.call("length", call.argument(1)))));
        registry.define("btrim trim", "binary, binary", call -> trim(call, true, true));
        registry.define("ltrim", "binary, binary", call -> trim(call, true, false));
        registry.define("rtrim", "binary, binary", call -> trim(call, false, true));
    }

    private interface Coder {
        Object apply(Object value, Charset charset) throws CharacterCodingException;
    }

    private static Expression coding(Invocation call, DataType type, Coder coder) {
        return call.stateful(type, () -> {
            RecentResults<String, Charset> charsets = new RecentResults<>(name -> charset(call, name));
            return values -> {
                try {
                    return coder.apply(values[0], charsets.of((String) values[1]));
                } catch (CharacterCodingException | UnsupportedOperationException e) {
                    throw call.invalid(
                            Excerpt.of(ValueText.format(call.type(0), values[0])) + " is not text in " + values[1]);
                }
            };
        });
    }

    private static String decode(Object bytes, Charset charset) throws CharacterCodingException {
        return charset.newDecoder().decode(ByteBuffer.wrap((byte[]) bytes)).toString();
    }

    private static byte[] encode(Object text, Charset charset) throws CharacterCodingException {
        ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap((String) text));
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return bytes;
    }

    private static Charset charset(Invocation call, String name) {
        String upper = Ascii.toUpperCase(name);
        try {
            return Charset.forName(
                    POSTGRES_CHARSETS.getOrDefault(upper, upper.replaceFirst("^WIN(?=\\d)", "windows-")));
        } catch (IllegalArgumentException e) {
            throw call.invalid(Excerpt.of(name) + " is not a character set, such as 'UTF8', 'LATIN1' or 'WIN1252'");
        }
    }

    private static Expression substring(Invocation call) {
        return call.strict(DataType.VARBINARY, values -> {
            byte[] bytes = (byte[]) values[0];
            long start = LongMath.saturatedSubtract((Long) values[1], 1);
            if (values.length > 2 && (Long) values[2] < 0) {
                throw call.invalid("the length " + values[2] + " is negative");
            }
            long end = values.length > 2 ? LongMath.saturatedAdd(start, (Long) values[2]) : bytes.length;
            return Arrays.copyOfRange(bytes, (int) Longs.constrainToRange(start, 0, bytes.length), (int)
                    Longs.constrainToRange(end, 0, bytes.length));
        });
    }

    private static Expression overlay(Invocation call) {
        Expression before = call.call(
                "substring", call.argument(0), Constant.of(1), Arithmetic.subtract(call.argument(2), Constant.of(1)));
        Expression after = call.call("substring", call.argument(0), Arithmetic.add(call.argument(2), call.argument(3)));
        return call.call("||", call.call("||", before, call.argument(1)), after);
    }

    private static long byteAt(Invocation call, Object value, long index) {
        byte[] bytes = (byte[]) value;
        if (index < 0 || index >= bytes.length) {
            throw call.invalid("there is no byte " + index + " among " + bytes.length + ", which count from 0");
        }
        return Byte.toUnsignedLong(bytes[(int) index]);
    }

    private static Expression trim(Invocation call, boolean leading, boolean trailing) {
        return call.strict(DataType.VARBINARY, values -> {
            byte[] bytes = (byte[]) values[0];
            int start = 0;
            int end = bytes.length;
            while (leading && start < end && Bytes.contains((byte[]) values[1], bytes[start])) {
                start++;
            }
            while (trailing && start < end && Bytes.contains((byte[]) values[1], bytes[end - 1])) {
                end--;
            }
            return Arrays.copyOfRange(bytes, start, end);
        });
    }
}
