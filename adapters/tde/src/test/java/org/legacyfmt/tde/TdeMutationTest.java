package org.legacyfmt.tde;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Mutator;

/** Seeded damage. {@code -Dlegacyfmt.mutations=10000} makes a long run of it. */
class TdeMutationTest {
    private static final int MUTATIONS = Integer.getInteger("legacyfmt.mutations", 1000);

    @Test
    void mutatedFilesAreReadOrRefused(@TempDir Path folder) throws IOException {
        TdeFileFuzzer.writeSeeds(folder);
        List<Path> seeds = Leftovers.list(folder);
        Mutator mutator = new Mutator(new Random(13));
        for (int mutation = 0; mutation < MUTATIONS; mutation++) {
            byte[] input = mutator.mutate(Files.readAllBytes(seeds.get(mutation % seeds.size())));
            assertThatCode(() -> TdeFileFuzzer.fuzzerTestOneInput(input))
                    .as("mutation %s", mutation)
                    .doesNotThrowAnyException();
        }
    }
}
