package org.legacyfmt.testing.q;

/** The release of kdb+ whose files are imitated. */
public enum Generation {
    /** Headers that start with {@code ff}. */
    V2,
    /** Headers that start with {@code fe}, 32-bit enumerations, and nested columns of one type. */
    V3,
    /** 64-bit enumerations and anymaps, both with a header of 4096 bytes. */
    V3_6,
    /** As 3.6, but a count is left zero unless an index follows the elements. */
    V4;

    boolean isPaged() {
        return this == V3_6 || this == V4;
    }
}
