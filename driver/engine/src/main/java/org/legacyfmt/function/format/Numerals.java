package org.legacyfmt.function.format;

import com.google.common.base.Ascii;

/** Roman and ordinal numbers, for formats. */
final class Numerals {
    private static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final String[] LETTERS = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};

    private Numerals() {}

    static String roman(int number) {
        StringBuilder text = new StringBuilder();
        int rest = number;
        for (int i = 0; i < VALUES.length; i++) {
            text.append(LETTERS[i].repeat(rest / VALUES[i]));
            rest %= VALUES[i];
        }
        return text.toString();
    }

    /** The English suffix of a number that is not negative, in the case of {@code th} or {@code TH}. */
    static String ordinalSuffix(long number, String like) {
        long last = number % 100 / 10 == 1 ? 0 : number % 10;
        String suffix = last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th";
        return like.equals("TH") ? Ascii.toUpperCase(suffix) : suffix;
    }
}
