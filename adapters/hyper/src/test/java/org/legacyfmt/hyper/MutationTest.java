package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.legacyfmt.hyper.RandomTable.comparable;
import static org.legacyfmt.testing.hyper.HyperContainer.ROOT_BYTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
import org.legacyfmt.testing.Mutator;
import org.legacyfmt.testing.scan.Scans;

/** Seeded damage. {@code -Dlegacyfmt.mutations=10000} makes a long run of it. */
class MutationTest {
    private static final int MUTATIONS = Integer.getInteger("legacyfmt.mutations", 600);

    @TempDir
    Path folder;

    private final Mutator mutator = new Mutator(new Random(6));

    private interface FuzzTarget {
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
            Files.write(file, mutator.mutate(original.bytes));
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

    private void mutateSeeds(FuzzTarget target, int mutations) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path seed : files.sorted().toList()) {
                seeds.add(Files.readAllBytes(seed));
            }
        }
        for (int mutation = 0; mutation < mutations; mutation++) {
            byte[] input = mutator.mutate(seeds.get(mutation % seeds.size()));
            assertThatCode(() -> target.run(input)).as("mutation %s", mutation).doesNotThrowAnyException();
        }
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
