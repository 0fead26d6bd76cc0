package org.legacyfmt.core.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Lz4Test {
    private static final LZ4Factory REFERENCE = LZ4Factory.safeInstance();

    private final Random random = new Random(1);

    @Test
    void aBlockUnpacksInPlaceWhereverItsIncompressibleStretchesLie() {
        Random random = new Random(3);
        for (int round = 0; round < 200; round++) {
            byte[] original = new byte[random.nextInt(1, 300_000)];
            random.nextBytes(original);
            int zeros = random.nextInt(original.length) >> random.nextInt(12);
            int start = round % 2 == 0 ? 0 : random.nextInt(original.length - zeros);
            Arrays.fill(original, start, start + zeros, (byte) 0);
            byte[] packed = LZ4Factory.safeInstance().fastCompressor().compress(original);
            byte[] bytes = new byte[(int) Lz4.inPlaceCapacity(packed.length, original.length)];
            System.arraycopy(packed, 0, bytes, bytes.length - packed.length, packed.length);

            assertThat(Lz4.unpackInPlace(bytes, packed.length, original.length)).isTrue();
            assertThat(Arrays.mismatch(bytes, original)).isEqualTo(original.length);
        }
    }

    @Test
    void unpacksAWholeBlock() {
        for (int trial = 0; trial < 1000; trial++) {
            byte[] original = repetitiveBytes();
            byte[] block = REFERENCE.fastCompressor().compress(original);
            byte[] unpacked = new byte[original.length];

            assertThat(Lz4.unpack(block, 0, block.length, unpacked)).isTrue();
            assertThat(unpacked).isEqualTo(original);
        }
    }

    @Test
    void unpacksTheStartFromEnoughOfABlockAndNeverWrongly() {
        for (int trial = 0; trial < 200; trial++) {
            byte[] original = repetitiveBytes();
            byte[] block = REFERENCE.fastCompressor().compress(original);
            byte[] wanted = Arrays.copyOf(original, Math.min(original.length, 1 + random.nextInt(60)));

            for (int end = 0; end <= block.length; end++) {
                byte[] start = new byte[wanted.length];
                if (Lz4.unpackStart(Arrays.copyOf(block, end), 0, start)) {
                    assertThat(start).isEqualTo(wanted);
                } else {
                    assertThat(end).isLessThan(Math.min(block.length, 2 * wanted.length + 16));
                }
            }
        }
    }

    @Test
    void refusesEveryCutOfABlock() {
        byte[] original = repetitiveBytes();
        byte[] block = REFERENCE.fastCompressor().compress(original);

        for (int end = 0; end < block.length; end++) {
            assertThat(Lz4.unpack(block, 0, end, new byte[original.length])).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1061 0100 80 6262626262626262, 13, true, sound
            1061 0200 80 6262626262626262, 13, false, distance before the start
            1061 0100 80 6262626262626262, 12, false, literals pass the output
            1061 0100 80 6262626262626262, 14, false, output left over
            1f61 0100 ff00 00, 9, false, match passes the output
            f0ffff,           600, false, length without an end
            """)
    void checksEachSequence(String hex, int length, boolean sound, String why) {
        byte[] block = HexFormat.of().parseHex(hex.replace(" ", ""));

        assertThat(Lz4.unpack(block, 0, block.length, new byte[length])).as(why).isEqualTo(sound);
    }

    /** Patterns of 1 to 40 bytes, repeated for short and long stretches, so that matches overlap in every way. */
    private byte[] repetitiveBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int stretch = 1 + random.nextInt(30); stretch > 0; stretch--) {
            byte[] pattern = new byte[1 + random.nextInt(random.nextBoolean() ? 10 : 40)];
            random.nextBytes(pattern);
            int length = random.nextInt(random.nextInt(4) == 0 ? 700 : 50);
            for (int i = 0; i < length; i++) {
                bytes.write(pattern[i % pattern.length]);
            }
        }
        return bytes.toByteArray();
    }
}
