package org.legacyfmt.testing.sqlite1;

import java.nio.ByteOrder;

/**
 * What a GDBM file inherits from the machine and the library that wrote it.
 *
 * @param blockSize a power of two, from 512 up
 * @param signedHash whether the processor's C {@code char} is signed, as on x86
 */
public record GdbmStyle(ByteOrder order, Layout layout, Magic magic, int blockSize, boolean signedHash) {
    /** A Linux PC of the year 2000. */
    public static final GdbmStyle PERIOD_PC =
            new GdbmStyle(ByteOrder.LITTLE_ENDIAN, Layout.NARROW, Magic.ORIGINAL, 4096, true);

    /** The size and alignment of a file address. */
    public enum Layout {
        NARROW(4, 4),
        WIDE(8, 8),
        PACKED(8, 4);

        private final int addressSize;
        private final int alignment;

        Layout(int addressSize, int alignment) {
            this.addressSize = addressSize;
            this.alignment = alignment;
        }

        int addressSize() {
            return addressSize;
        }

        /** An entry of a free list: an int, padding and an address. */
        int availSize() {
            return alignment + addressSize;
        }

        /** Where a bucket's own fields start, after the padded count and six entries of its free list. */
        int bucketFields() {
            return alignment + 6 * availSize();
        }
    }

    /** The generations of the magic number. */
    public enum Magic {
        ORIGINAL,
        SIZED,
        NUMSYNC
    }

    public GdbmStyle withBlockSize(int size) {
        return new GdbmStyle(order, layout, magic, size, signedHash);
    }

    int magicNumber() {
        boolean narrow = layout == Layout.NARROW;
        return switch (magic) {
            case ORIGINAL -> 0x13579ACE;
            case SIZED -> narrow ? 0x13579ACD : 0x13579ACF;
            case NUMSYNC -> narrow ? 0x13579AD0 : 0x13579AD1;
        };
    }

    int elementSize() {
        return 4 * Integer.BYTES + layout.addressSize();
    }

    int bucketElements() {
        return (blockSize - layout.bucketFields() - 2 * Integer.BYTES) / elementSize();
    }

    int hash(byte[] key) {
        int value = 0x238F13AF * key.length;
        for (int i = 0; i < key.length; i++) {
            int character = signedHash ? key[i] : Byte.toUnsignedInt(key[i]);
            value = (value + (character << (i * 5 % 24))) & 0x7FFFFFFF;
        }
        return (1103515243 * value + 12345) & 0x7FFFFFFF;
    }
}
