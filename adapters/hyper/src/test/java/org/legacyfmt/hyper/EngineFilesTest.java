package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Digest;
import org.legacyfmt.testing.scan.Scans;

/** Files that Tableau's engine wrote, against the rows that it read from them. */
class EngineFilesTest {
    static List<Path> expectations() throws IOException {
        try (Stream<Path> files = Files.list(TestDatabases.path("hyper/expected"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("expectations")
    void everyTableHasTheRowsThatTheEngineReads(Path expectation) throws IOException {
        JsonNode expected = new ObjectMapper().readTree(expectation.toFile());
        Path path = expectation.resolveSibling(expected.get("path").asText());
        String name = expectation.getFileName().toString().replace(".json", "");
        List<String> wanted = new ArrayList<>();
        for (JsonNode table : expected.get("tables")) {
            wanted.add(table.get("schema").asText() + "." + table.get("name").asText() + " " + table.get("rows") + " "
                    + table.get("digest").asText());
        }

        OpenContext context = Scans.context(Map.of("geography", "bytes", "names", "stored"));
        try (TempFolder folder = context.tempFolder()) {
            Database database = Scans.openAll(path, context)
                    .filter(candidate -> candidate.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            List<String> found = new ArrayList<>();
            for (FormatTable table : database.snapshot(Cancellation.NEVER).formatTables()) {
                Digest digest = Digest.of(table, table.allColumns());
                found.add(table.schemaName() + "." + table.name() + " " + digest.rows() + " " + digest.hex());
                assertThat(table.estimatedRows()).isEqualTo(digest.rows());
                assertThat(Scans.faults(table)).isEmpty();
            }
            assertThat(found).isEqualTo(wanted);
        }
    }
}
