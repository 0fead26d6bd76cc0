package org.legacyfmt.sqlite1.storage;

import java.nio.ByteBuffer;

/** The ways in which C compilers have laid out GDBM's structs. The magic number does not tell them apart. */
enum GdbmLayout {
    NARROW(4, 52, "32-bit"),
    WIDE(8, 104, "64-bit"),
    /** 32-bit x86 with large files, where an address takes 8 bytes but is aligned to 4. */
    PACKED(8, 76, "packed 64-bit");

    /** Where a header and a bucket element both have their address. */
    static final int ADDRESS_OFFSET = 8;

    private final int addressSize;
    private final int bucketBitsOffset;
    private final String label;

    GdbmLayout(int addressSize, int bucketBitsOffset, String label) {
        this.addressSize = addressSize;
        this.bucketBitsOffset = bucketBitsOffset;
        this.label = label;
    }

    int addressSize() {
        return addressSize;
    }

    /** Where the sizes start that follow the address, in a header and in a bucket element. */
    int sizesOffset() {
        return ADDRESS_OFFSET + addressSize;
    }

    int bucketBitsOffset() {
        return bucketBitsOffset;
    }

    int bucketCountOffset() {
        return bucketBitsOffset + Integer.BYTES;
    }

    int slotsOffset() {
        return bucketCountOffset() + Integer.BYTES;
    }

    int slotSize() {
        return sizesOffset() + 2 * Integer.BYTES;
    }

    long address(ByteBuffer bytes, int offset) {
        return addressSize == Long.BYTES ? bytes.getLong(offset) : Integer.toUnsignedLong(bytes.getInt(offset));
    }

    String label() {
        return label;
    }
}
