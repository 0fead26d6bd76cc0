package org.legacyfmt.hyper.storage;

import java.util.zip.CRC32C;

/** Hyper's CRC-32C, which starts from a seed and is not inverted at the end. */
final class Checksum {
    static final int BYTES = Integer.BYTES;

    // The JDK's class takes no seed, so it is first fed four bytes that leave the seed in its register.
    private static final byte[] TO_SEED_0 = {-1, -1, -1, -1};
    private static final byte[] TO_SEED_1234 = {(byte) 0x9F, 0x6F, (byte) 0xEE, 0x26};

    private final CRC32C crc = new CRC32C();

    private Checksum(byte[] primer) {
        crc.update(primer);
    }

    static Checksum forRootRecord() {
        return new Checksum(TO_SEED_0);
    }

    static Checksum forObject(int format) {
        return new Checksum(format == 0 ? TO_SEED_0 : TO_SEED_1234);
    }

    Checksum add(byte[] bytes, int offset, int length) {
        crc.update(bytes, offset, length);
        return this;
    }

    int value() {
        return ~(int) crc.getValue();
    }
}
