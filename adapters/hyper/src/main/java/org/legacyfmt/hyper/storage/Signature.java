package org.legacyfmt.hyper.storage;

import java.util.Arrays;
import java.util.HexFormat;

/** The first bytes by which files and package members are told apart. Extensions mislead. */
public enum Signature {
    HYPER("487970657208"),
    /** A Tableau Data Engine extract, the unrelated format that came before. */
    TDE("20020162a01eab07"),
    OTHER("");

    /** How much of a file's start {@link #of} wants. */
    public static final int HEAD_BYTES = RootRecord.BYTES + 8;

    private final String hex;

    Signature(String hex) {
        this.hex = hex;
    }

    public static Signature of(byte[] head) {
        for (Signature signature : values()) {
            if (signature != OTHER && signature.isAt(head, 0)) {
                return signature;
            }
        }
        // Either root record is enough, and the first may be the damaged one.
        return HYPER.isAt(head, RootRecord.BYTES) ? HYPER : OTHER;
    }

    boolean isAt(byte[] bytes, int offset) {
        byte[] magic = HexFormat.of().parseHex(hex);
        return bytes.length >= offset + magic.length
                && Arrays.equals(bytes, offset, offset + magic.length, magic, 0, magic.length);
    }
}
