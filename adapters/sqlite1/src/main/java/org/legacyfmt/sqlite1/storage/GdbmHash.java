package org.legacyfmt.sqlite1.storage;

/** GDBM's hash. It takes bytes as the C {@code char} of the writer's processor, and no file says which that was. */
enum GdbmHash {
    SIGNED(-1),
    UNSIGNED(0xFF);

    private final int byteMask;

    GdbmHash(int byteMask) {
        this.byteMask = byteMask;
    }

    static boolean eitherGives(int hash, byte[] bytes, int start, int length) {
        return SIGNED.of(bytes, start, length) == hash || UNSIGNED.of(bytes, start, length) == hash;
    }

    int of(byte[] bytes, int start, int length) {
        int value = 0x238F13AF * length;
        int shift = 0;
        for (int i = 0; i < length; i++) {
            value += (bytes[start + i] & byteMask) << shift;
            shift += shift < 19 ? 5 : 5 - 24;
        }
        return (1103515243 * value + 12345) & Integer.MAX_VALUE;
    }
}
