package org.legacyfmt.q.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import com.google.common.base.Strings;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.testing.scan.KeepingCache;

/** Reads small domains as large ones are read. */
class PagedDomainTest {
    private static final int PAGE = 32_768;
    private static final byte[] HEADER = {(byte) 0xff, 1, 11, 0, 0, 0, 0, 0};

    @TempDir
    Path folder;

    private final KeepingCache cache = new KeepingCache();

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 1000000", "9, 0", "32768, 1000000", "70001, 0", "70001, 300000", "70001, 1000000"})
    void everyIndexGivesItsSymbol(int size, long pageBytes) throws IOException {
        Domain domain = load(write(size), pageBytes);
        Random random = new Random(size);

        assertThat(domain.size()).isEqualTo(size);
        for (int run : List.of(1, 2, 50)) {
            int[] indices = IntStream.concat(
                            IntStream.of(0, Math.max(0, size - 1), size), random.ints(500, 0, size + 1))
                    .flatMap(index -> IntStream.generate(() -> index).limit(run))
                    .toArray();
            assertThat(lookUp(domain, indices))
                    .containsExactlyElementsOf(Arrays.stream(indices)
                            .mapToObj(index -> index == size ? null : Strings.emptyToNull(symbol(index)))
                            .toList());
        }
    }

    @Test
    void anAppendChangesNothingAndLoadsOnlyTheLastPageAgain() throws IOException {
        Path file = write(2 * PAGE + 5);
        Domain before = load(file, Long.MAX_VALUE);
        lookUp(before, 1, PAGE + 1);
        Files.write(file, "d\0".getBytes(UTF_8), StandardOpenOption.APPEND);
        Domain after = load(file, Long.MAX_VALUE);
        long held = cache.retainedBytes();

        assertThat(lookUp(before, 2 * PAGE + 1)).containsExactly(symbol(2 * PAGE + 1));
        assertThat(lookUp(after, 1, PAGE + 1, 2 * PAGE + 5)).containsExactly(symbol(1), symbol(PAGE + 1), "unfinished");
        assertThat(cache.retainedBytes() - held).isLessThan(200);
    }

    @Test
    void aPageThatIsRewrittenIsAChange() throws IOException {
        Path file = write(3 * PAGE);
        Domain domain = load(file, Long.MAX_VALUE);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);

        assertFault(() -> lookUp(domain, PAGE + 1), Fault.CHANGED, "sym");
    }

    private static String symbol(int index) {
        return index % 11 == 3 ? "" : (index % 2 == 0 ? "é" : "s") + index;
    }

    private Path write(int size) throws IOException {
        String names =
                IntStream.range(0, size).mapToObj(index -> symbol(index) + "\0").collect(Collectors.joining());
        return Files.write(folder.resolve("sym"), Bytes.concat(HEADER, (names + "unfinishe").getBytes(UTF_8)));
    }

    private Domain load(Path file, long pageBytes) {
        return DomainLoader.load(
                DomainFingerprint.of(file), 0, pageBytes, ReadContext.beginningNow(cache, UTF_8, Cancellation.NEVER));
    }

    private static List<Object> lookUp(Domain domain, int... indices) {
        Vector symbols = domain.lookUp(indices, indices.length, "test");
        return IntStream.range(0, indices.length)
                .mapToObj(row -> Values.get(DataType.VARCHAR, symbols, row))
                .toList();
    }
}
