package org.legacyfmt.testing;

import java.util.Arrays;
import java.util.Random;

/** Damages a file's bytes in the ways that disks, copies and stray writes do. */
public final class Mutator {
    private static final long[] EXTREMES = {0, -1, 1, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, 1 << 24};

    private final Random random;

    public Mutator(Random random) {
        this.random = random;
    }

    public byte[] mutate(byte[] sound) {
        byte[] bytes = sound.clone();
        for (int count = random.nextInt(1, 4); count > 0 && bytes.length > 0; count--) {
            int at = place(bytes);
            int length = Math.min(bytes.length - at, 1 << random.nextInt(10));
            switch (random.nextInt(10)) {
                case 0 -> bytes = Arrays.copyOf(bytes, at);
                case 1 -> bytes = Arrays.copyOf(bytes, bytes.length + length);
                case 2 -> Arrays.fill(bytes, at, at + length, (byte) 0);
                case 3 -> System.arraycopy(bytes, random.nextInt(bytes.length - length + 1), bytes, at, length);
                case 4, 5 -> overwriteNumber(bytes, at & ~3);
                case 6 -> bytes[at] = (byte) random.nextInt(256);
                default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
            }
        }
        return bytes;
    }

    /** Favours headers, and avoids the zeros that pad most of a small file. */
    private int place(byte[] bytes) {
        int at = random.nextInt(random.nextInt(4) == 0 ? Math.min(bytes.length, 128) : bytes.length);
        for (int attempt = 0; attempt < 50 && bytes[at] == 0 && at >= 128; attempt++) {
            at = random.nextInt(bytes.length);
        }
        return at;
    }

    private void overwriteNumber(byte[] bytes, int at) {
        long value = EXTREMES[random.nextInt(EXTREMES.length)];
        int width = Math.min(bytes.length - at, random.nextBoolean() ? Integer.BYTES : Long.BYTES);
        for (int i = 0; i < width; i++) {
            bytes[at + i] = (byte) (value >> (i * Byte.SIZE));
        }
    }
}
