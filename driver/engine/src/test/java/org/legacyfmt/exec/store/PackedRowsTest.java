package org.legacyfmt.exec.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

class PackedRowsTest {
    @Property(tries = 300, seed = "1")
    void anyStretchOfLongsReadsAsItWasWritten(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(1, 100);
        long base = random.nextLong();
        int bits = random.nextInt(65);
        long[] values = random.longs(size)
                .map(noise -> bits == 0 ? base : base + (noise >>> (64 - bits)))
                .toArray();
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size && seed % 2 == 0; row++) {
            nulls[row] = random.nextInt(3) == 0;
            values[row] = nulls[row] ? random.nextLong() : values[row];
        }
        LongVector written = new LongVector(values, seed % 2 == 0 ? nulls : null, size);
        int from = random.nextInt(size);

        Vector read = new PackedRows(List.of(written), size).column(0, from, size - from);

        for (int row = from; row < size; row++) {
            assertThat(Values.get(DataType.BIGINT, read, row - from))
                    .isEqualTo(Values.get(DataType.BIGINT, written, row));
        }
    }

    @Test
    void numbersThatLieCloseTogetherTakeLittleRoom() {
        long[] times = LongStream.range(0, 2000)
                .map(row -> 1_700_000_000_000_000L + 30 * row)
                .toArray();

        assertThat(new PackedRows(List.of(new LongVector(times, null, times.length)), times.length).bytes())
                .isLessThan(3L * times.length);
    }
}
