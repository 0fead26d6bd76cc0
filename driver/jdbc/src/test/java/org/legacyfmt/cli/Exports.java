package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.legacyfmt.core.io.FileStamp;

/** Runs {@code export} into one folder, and looks at what is there. */
record Exports(Path out) {
    /** Waits first, as a file written within the last tick of the clock never counts as unchanged. */
    Run run(Path database, Object... options) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(60));
        return Run.of(Stream.concat(Stream.of("export", database, out), Arrays.stream(options))
                .toArray());
    }

    /** The paths of the files that a successful run writes, but for the manifest and the scripts. */
    List<String> written(Path database, Object... options) throws IOException {
        Map<String, Object> before = identities();
        Run run = run(database, options);
        assertThat(run.exitCode()).as(run.err()).isZero();
        Map<String, Object> after = identities();
        return after.keySet().stream()
                .filter(path -> !path.matches("manifest.json|load\\..*")
                        && !after.get(path).equals(before.get(path)))
                .toList();
    }

    Set<String> files() throws IOException {
        return identities().keySet();
    }

    JsonNode manifest() throws IOException {
        return new ObjectMapper().readTree(out.resolve("manifest.json").toFile());
    }

    List<String> lines(String path) throws IOException {
        return Files.readAllLines(out.resolve(path));
    }

    private Map<String, Object> identities() throws IOException {
        Map<String, Object> identities = new TreeMap<>();
        if (Files.exists(out)) {
            try (Stream<Path> files = Files.walk(out)) {
                files.filter(Files::isRegularFile)
                        .forEach(file ->
                                identities.put(out.relativize(file).toString().replace('\\', '/'), FileStamp.of(file)));
            }
        }
        return identities;
    }
}
