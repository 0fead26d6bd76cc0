package org.legacyfmt.exec.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.legacyfmt.core.Cancellation;

class RadixSortTest {
    @Property(tries = 300, seed = "1")
    void sortsStablyAtLeastAsFarAsTheLimit(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 << random.nextInt(15);
        int from = random.nextInt(size);
        int limit = random.nextBoolean() ? size : random.nextInt(from, size + 1);
        // Clusters far apart leave many ties in the highest bits.
        long[] centres = random.longs(random.nextInt(1, 5))
                .map(centre -> centre >> random.nextInt(64))
                .toArray();
        int shift = random.nextInt(64);
        long[] given = random.longs(size)
                .map(word -> centres[random.nextInt(centres.length)] + (word >> shift))
                .toArray();
        long[] words = given.clone();
        int[] rows = IntStream.range(0, size).toArray();

        new RadixSort(Cancellation.NEVER).sort(words, rows, from, size, limit);

        int[] expected = IntStream.concat(
                        IntStream.range(0, from),
                        IntStream.range(from, size)
                                .boxed()
                                .sorted(Comparator.comparingLong(row -> given[row]))
                                .mapToInt(row -> row))
                .toArray();
        assertThat(Arrays.copyOf(rows, limit)).isEqualTo(Arrays.copyOf(expected, limit));
        assertThat(words)
                .isEqualTo(Arrays.stream(rows).mapToLong(row -> given[row]).toArray());
    }
}
