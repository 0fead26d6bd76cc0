package org.legacyfmt.sqlite1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.legacyfmt.testing.TestDatabases;

/** A folder that the real engine wrote, and what that engine read from it. */
record RealDatabase(Path path, JsonNode expected) {
    private static final String SUFFIX = ".expected.json";

    static List<RealDatabase> fixtures() throws IOException {
        return in(TestDatabases.path("sqlite1"));
    }

    static List<RealDatabase> in(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(SUFFIX))
                    .sorted()
                    .map(RealDatabase::read)
                    .toList();
        }
    }

    Map<String, String> options(String types) {
        return Map.of(
                "types", types, "charset", expected.at("/properties/charset").asText("UTF-8"));
    }

    @Override
    public String toString() {
        return path.getFileName().toString();
    }

    private static RealDatabase read(Path file) {
        try {
            JsonNode expected = new ObjectMapper().readTree(file.toFile());
            return new RealDatabase(file.resolveSibling(expected.get("path").asText()), expected);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
