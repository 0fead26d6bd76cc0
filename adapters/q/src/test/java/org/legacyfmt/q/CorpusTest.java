package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Digest;
import org.legacyfmt.testing.scan.Scans;

/** Reads databases that kdb+ wrote, if a corpus of them lies beside the project, and compares digests of their values. */
class CorpusTest {
    private static final String EXPECTED = ".expected.json";

    @ParameterizedTest
    @ValueSource(strings = {"shared/corpus/q", "shared/corpus-next/q"})
    void everyCaseGivesItsExpectedValues(String folder) throws IOException {
        Path corpus = TestDatabases.projectRoot().resolveSibling(folder);
        assumeTrue(Files.isDirectory(corpus));
        List<Path> cases;
        try (Stream<Path> files = Files.list(corpus)) {
            cases = files.filter(file -> file.toString().endsWith(EXPECTED))
                    .sorted()
                    .toList();
        }
        assertThat(cases).isNotEmpty();
        for (Path file : cases) {
            JsonNode expected = new ObjectMapper().readTree(file.toFile());
            check(corpus.resolve(expected.get("path").asText()), expected);
        }
    }

    private static void check(Path path, JsonNode expected) {
        if (expected.has("error")) {
            assertThatThrownBy(() -> Scans.open(path)).isInstanceOf(FormatException.class);
            return;
        }
        FormatSchema schema = Scans.snapshot(Scans.open(path));
        List<String> names = new ArrayList<>();
        for (JsonNode table : expected.get("tables")) {
            names.add(table.get("name").asText());
            FormatTable found = Scans.table(schema, table.get("name").asText());
            if (table.has("error")) {
                assertThatThrownBy(() -> Scans.rows(found)).isInstanceOf(FormatException.class);
            } else {
                check(path + " " + found.name(), found, table);
            }
        }
        schema.formatTables().stream()
                .filter(table -> table.type() == TableType.VARIABLE)
                .forEach(variable -> assertThat(Scans.faults(variable)).isEmpty());
        assertThat(schema.formatTables())
                .filteredOn(table -> table.type() == TableType.TABLE)
                .map(FormatTable::name)
                .containsExactlyInAnyOrderElementsOf(names);
    }

    private static void check(String where, FormatTable table, JsonNode expected) {
        List<Column> columns = table.definition().visibleColumns();
        assertThat(columns).as(where).hasSize(expected.get("columns").size());
        for (int i = 0; i < columns.size(); i++) {
            JsonNode column = expected.get("columns").get(i);
            Digest digest =
                    column.get("kind").asText().equals("other") ? presence(table, i) : Digest.of(table, List.of(i));

            assertThat(digest.rows()).as(where).isEqualTo(expected.get("rows").asLong());
            assertThat(List.of(columns.get(i).name(), columns.get(i).nativeType(), digest.hex()))
                    .as(where)
                    .isEqualTo(Stream.of("name", "native", "digest")
                            .map(key -> column.get(key).asText())
                            .toList());
        }
        assertThat(Scans.faults(table)).as(where).isEmpty();
    }

    /** Mixed items have no agreed spelling, so the corpus records only which are NULL. */
    private static Digest presence(FormatTable table, int column) {
        Digest digest = new Digest();
        Scans.column(table, column).forEach(value -> digest.add(value == null ? "\\N" : "?"));
        return digest;
    }
}
