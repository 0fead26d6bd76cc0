package org.legacyfmt.error;

import com.google.common.base.Ascii;

/** A user's value as an error message shows it: in quotes, and cut short if it is long. */
public final class Excerpt {
    private static final int MAX_LENGTH = 80;

    private Excerpt() {}

    public static String of(String text) {
        return "'" + Ascii.truncate(text, MAX_LENGTH, "...") + "'";
    }
}
