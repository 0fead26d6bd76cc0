package org.legacyfmt.hyper.storage;

import java.util.HashMap;
import java.util.Map;
import org.legacyfmt.core.Place;

/**
 * How one column of one block is encoded.
 *
 * @param bits of each row's code, in dictionaries and truncation
 * @param small whether entries take four bytes: a short reference to a string, or a double narrowed to a float
 */
record Scheme(Family family, boolean hasNulls, int bits, boolean small) {
    enum Family {
        SINGLE,
        DICTIONARY,
        TRUNCATION,
        UNCOMPRESSED
    }

    private static final Map<Integer, Scheme> BY_CODE = new HashMap<>();

    static {
        // Within a list, each scheme's codes are twice as wide as those of the one before.
        define(Family.SINGLE, 0, false, new int[] {50}, new int[] {51});
        define(Family.DICTIONARY, 1, false, new int[] {24, 25, 26, 1, 2, 3}, new int[] {30, 31, 32, 13, 14, 15});
        define(Family.DICTIONARY, 1, true, new int[] {44, 45, 46, 36, 37, 38}, new int[] {47, 48, 49, 40, 41, 42});
        define(Family.TRUNCATION, 8, false, new int[] {7, 8, 9, 52}, new int[] {19, 20, 21, 53});
        define(Family.UNCOMPRESSED, 0, false, new int[] {10}, new int[] {22});
        define(Family.UNCOMPRESSED, 0, true, new int[] {39}, new int[] {43});
    }

    static Scheme of(int code, StoredType type, Place place) {
        Scheme scheme = BY_CODE.get(code);
        if (scheme == null) {
            throw place.unsupported("column scheme " + Integer.toUnsignedString(code));
        }
        boolean fits = scheme.family == Family.TRUNCATION
                ? !type.isString() && !type.isFloating()
                : !scheme.small || type.isString() || type == StoredType.DOUBLE;
        if (!fits) {
            throw place.unsupported("column scheme " + code + " for this type");
        }
        return scheme;
    }

    static boolean isSmall(int code) {
        Scheme scheme = BY_CODE.get(code);
        return scheme != null && scheme.small;
    }

    private static void define(Family family, int firstBits, boolean small, int[] withoutNulls, int[] withNulls) {
        for (int i = 0; i < withoutNulls.length; i++) {
            BY_CODE.put(withoutNulls[i], new Scheme(family, false, firstBits << i, small));
            BY_CODE.put(withNulls[i], new Scheme(family, true, firstBits << i, small));
        }
    }
}
