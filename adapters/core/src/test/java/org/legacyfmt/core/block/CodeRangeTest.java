package org.legacyfmt.core.block;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeRangeTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8, 16, 32, 64})
    void testingWholeWordsAgreesWithTestingEachCode(int bits) {
        Random random = new Random(bits);
        for (int round = 0; round < 300; round++) {
            int rows = random.nextInt(1, 400);
            int offset = random.nextInt(9);
            byte[] bytes = new byte[offset + (rows * bits + 7) / Byte.SIZE];
            for (int at = 0; at < bytes.length; at++) {
                // These bytes make codes that are equal, adjacent, and on either side of the top bit.
                bytes[at] =
                        (byte) (round % 2 == 0 ? random.nextInt() : new int[] {0, 1, 127, 128, 255}[random.nextInt(5)]);
            }
            PackedCodes codes = new PackedCodes(bytes, offset, bits);
            long low = codes.get(random.nextInt(rows));
            long high = round % 3 == 0 ? low : codes.get(random.nextInt(rows));
            BitSet deleted = new BitSet();
            random.ints(random.nextLong(3) * rows, 0, rows).forEach(deleted::set);
            RowBitmap live = RowBitmap.allBut(deleted, rows);

            live.retain(new CodeRange(codes, low, high));

            assertThat(drain(live, 1 << random.nextInt(9)))
                    .isEqualTo(IntStream.range(0, rows)
                            .filter(row -> !deleted.get(row) && isWithin(codes.get(row), low, high))
                            .boxed()
                            .toList());
        }
    }

    @Test
    void consecutiveRowsComeWithoutOffsets() {
        BitSet deleted = new BitSet();
        deleted.set(130);
        RowBitmap live = RowBitmap.allBut(deleted, 200);

        assertThat(live.take(128)).isEqualTo(new RowSelection(0, 128, null));
        assertThat(live.take(63).offsets()).startsWith(0, 1, 3);
        assertThat(live.take(128)).isEqualTo(new RowSelection(192, 8, null));
        assertThat(live.isEmpty()).isTrue();
    }

    private static boolean isWithin(long code, long low, long high) {
        boolean fromLow = Long.compareUnsigned(code, low) >= 0;
        boolean toHigh = Long.compareUnsigned(code, high) <= 0;
        return Long.compareUnsigned(low, high) <= 0 ? fromLow && toHigh : fromLow || toHigh;
    }

    private static List<Integer> drain(RowBitmap bitmap, int batchRows) {
        List<Integer> rows = new ArrayList<>();
        while (!bitmap.isEmpty()) {
            RowSelection batch = bitmap.take(batchRows);
            assertThat(batch.count()).isBetween(bitmap.isEmpty() ? 1 : batchRows, batchRows);
            IntStream.range(0, batch.count()).map(batch::get).forEach(rows::add);
        }
        return rows;
    }
}
