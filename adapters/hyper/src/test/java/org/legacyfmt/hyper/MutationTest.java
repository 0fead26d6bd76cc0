package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.legacyfmt.hyper.RandomTable.comparable;
import static org.legacyfmt.testing.hyper.HyperContainer.ROOT_BYTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.hyper.storage.HyperObjectFuzzer;
import org.legacyfmt.testing.scan.Scans;

/** Seeded damage. {@code -Dlegacyfmt.mutations=10000} makes a long run of it. */
class MutationTest {
    private static final int MUTATIONS = Integer.getInteger("legacyfmt.mutations", 600);

    @TempDir
    Path folder;

    private final Random random = new Random(6);

    private interface Target {
        void run(byte[] input) throws IOException;
    }

    @Test
    void noMutationYieldsWrongRows() throws IOException {
        Path file = folder.resolve("mutant.hyper");
        List<Original> originals = new ArrayList<>();
        for (String name : List.of("tail-deleted", "collations-v0", "catalog")) {
            originals.add(new Original(Files.readAllBytes(Extracts.fixture(name)), file));
        }
        int refused = 0;
        for (int mutation = 0; mutation < MUTATIONS; mutation++) {
            Original original = originals.get(mutation % originals.size());
            Files.write(file, mutate(original.bytes));
            try {
                if (Extracts.FACTORY.open(file, Scans.context(Map.of())).isEmpty()) {
                    continue;
                }
                FormatSchema schema = Scans.snapshot(file);
                Map<String, Object> contents = contents(schema);
                assertThat(contents).isIn(schema.warnings().isEmpty() ? List.of(original.latest) : original.commits);
            } catch (FormatException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(MUTATIONS / 10, MUTATIONS * 9 / 10);
    }

    @Test
    void filesWithRepairedChecksumsAreReadOrRefused() throws IOException {
        HyperFileFuzzer.writeSeeds(folder);
        mutateSeeds(HyperFileFuzzer::fuzzerTestOneInput, MUTATIONS);
    }

    @Test
    void objectsAreReadOrRefused() throws IOException {
        HyperObjectFuzzer.writeSeeds(folder);
        mutateSeeds(HyperObjectFuzzer::fuzzerTestOneInput, 10 * MUTATIONS);
    }

    private void mutateSeeds(Target target, int mutations) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path seed : files.sorted().toList()) {
                seeds.add(Files.readAllBytes(seed));
            }
        }
        for (int mutation = 0; mutation < mutations; mutation++) {
            byte[] input = mutate(seeds.get(mutation % seeds.size()));
            assertThatCode(() -> target.run(input)).as("mutation %s", mutation).doesNotThrowAnyException();
        }
    }

    /** Most of a file is padding, so changes are aimed near bytes that are not zero. */
    private byte[] mutate(byte[] original) {
        byte[] bytes = original.clone();
        int at = random.nextInt(bytes.length);
        for (int tries = 0; tries < 200 && bytes[at] == 0; tries++) {
            at = random.nextInt(bytes.length);
        }
        at = Math.min(at + random.nextInt(4), bytes.length - 1);
        int length = Math.min(bytes.length - at, 1 << random.nextInt(12));
        switch (random.nextInt(8)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> Arrays.fill(bytes, at, at + length, (byte) 0);
            case 2 -> Arrays.fill(bytes, at, at + Math.min(length, Long.BYTES), (byte) -1);
            case 3 -> System.arraycopy(original, random.nextInt(bytes.length - length + 1), bytes, at, length);
            case 4 -> bytes[at] = (byte) random.nextInt(256);
            default -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        }
        return bytes;
    }

    private static Map<String, Object> contents(FormatSchema schema) {
        Map<String, Object> contents = new HashMap<>();
        schema.formatTables()
                .forEach(table -> contents.put(
                        table.schemaName() + "." + table.name(),
                        List.of(table.definition(), comparable(Scans.rows(table)))));
        return contents;
    }

    /** A sound file, and what it holds at each commit that its root records name. */
    private static final class Original {
        final byte[] bytes;
        final Map<String, Object> latest;
        final List<Map<String, Object>> commits = new ArrayList<>();

        Original(byte[] bytes, Path scratch) throws IOException {
            this.bytes = bytes;
            this.latest = contents(Scans.snapshot(Files.write(scratch, bytes)));
            for (int root : List.of(0, ROOT_BYTES)) {
                byte[] torn = bytes.clone();
                torn[root + 100]++;
                try {
                    commits.add(contents(Scans.snapshot(Files.write(scratch, torn))));
                } catch (FormatException e) {
                    assertThat(e).hasMessageContaining("has no tables");
                }
            }
        }
    }
}
