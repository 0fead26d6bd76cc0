package org.legacyfmt.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.vector.LongVector;

class BloomFilterTest {
    private static final int COUNT = 2000;

    @ParameterizedTest
    @ValueSource(longs = {1, -3, 1 << 16, 1_000_000_000, 1L << 40, 0x9E3779B97F4A7C15L})
    void passesEveryKeyAndFewOtherValues(long step) {
        long[] keys = LongStream.range(0, COUNT).map(i -> 2 * i * step).toArray();
        long[] others = LongStream.of(keys).map(key -> key + step).toArray();
        BloomFilter bits = new BloomFilter(new LongVector(keys, null, COUNT), COUNT);
        int[] rows = new int[COUNT];

        assertThat(bits.select(keys, COUNT, rows)).isEqualTo(COUNT);
        assertThat(rows).isSorted().doesNotHaveDuplicates();
        assertThat(bits.select(others, COUNT, rows)).isLessThan(COUNT / 10);
    }
}
