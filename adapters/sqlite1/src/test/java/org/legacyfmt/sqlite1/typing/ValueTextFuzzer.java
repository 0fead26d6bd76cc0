package org.legacyfmt.sqlite1.typing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;

/** Holds the readers of numbers and dates against the JDK's. An input is a stored value, or a declared type. */
public final class ValueTextFuzzer {
    static final List<String> SEEDS = List.of(
            "0",
            "-9223372036854775808",
            "+1.50",
            ".5e-7",
            "1.23457E+08",
            "2000-02-29",
            "1999-12-31T23:59:59.123456789",
            "numeric( 5 , -2 )");

    private ValueTextFuzzer() {}

    public static void writeSeeds(Path folder) throws IOException {
        for (String seed : SEEDS) {
            Files.writeString(folder.resolve("value-" + SEEDS.indexOf(seed)), seed);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        byte[] stored = Arrays.copyOf(input, input.length + 1);
        String all = new String(stored, ISO_8859_1);
        String text = all.substring(0, all.indexOf(0));
        DeclaredType declared = DeclaredType.parse(text);
        require(declared.scale() <= declared.precision(), text);
        NumberText number = new NumberText();
        if (number.parse(stored, 0)) {
            checkNumber(number, text);
        }
        DateText date = new DateText();
        if (date.parse(stored, 0)) {
            String iso = date.isDateOnly() ? text + "T00:00" : text.replace(' ', 'T');
            require(date.toDateTime().equals(LocalDateTime.parse(iso.replaceFirst("(\\.\\d{9})0+$", "$1"))), text);
        }
    }

    private static void checkNumber(NumberText number, String text) {
        BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
        int scale = Math.max(0, exact.scale());
        require(number.fractionDigits() == scale, text);
        require(
                number.wholeDigits() == (exact.signum() == 0 ? 0 : Math.max(0, exact.precision() - exact.scale())),
                text);
        require(number.isPlainInteger() == (scale == 0 && text.equals(exact.toPlainString())), text);
        require(Double.compare(number.toDouble(), Double.parseDouble(text)) == 0, text);
        if (number.isSmall(scale)) {
            require(BigDecimal.valueOf(number.units(scale), scale).compareTo(exact) == 0, text);
        }
        if (number.survivesAsDouble()) {
            String shown = ValueText.format(DataType.DOUBLE, number.toDouble());
            require(new BigDecimal(shown).compareTo(exact) == 0, text);
        }
    }

    private static void require(boolean holds, String text) {
        if (!holds) {
            throw new AssertionError("Misread " + text);
        }
    }
}
