package org.legacyfmt.q;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.type.Ticks;
import org.legacyfmt.testing.TestDatabases;

/** Reads databases that kdb+ wrote, if a corpus of them lies beside the project, and compares digests of their values. */
class CorpusTest {
    private static final String EXPECTED = ".expected.json";

    @Test
    void everyCaseGivesItsExpectedValues() throws IOException {
        Path corpus = TestDatabases.projectRoot().resolveSibling("shared/corpus/q");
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
        assertThat(schema.formatTables()).map(FormatTable::name).containsExactlyInAnyOrderElementsOf(names);
    }

    private static void check(String where, FormatTable table, JsonNode expected) {
        List<Column> columns = table.definition().columns();
        List<List<Object>> rows = Scans.rows(table);
        assertThat(rows.size()).as(where).isEqualTo(expected.get("rows").asInt());
        assertThat(columns).as(where).hasSize(expected.get("columns").size());
        for (int i = 0; i < columns.size(); i++) {
            JsonNode column = expected.get("columns").get(i);
            long digest = 0;
            for (List<Object> row : rows) {
                String text = canonical(column.get("kind").asText(), row.get(i));
                digest += ByteBuffer.wrap(
                                Hashing.sha256().hashString(text, UTF_8).asBytes())
                        .getLong();
            }
            assertThat(List.of(
                            columns.get(i).name(),
                            columns.get(i).nativeType(),
                            HexFormat.of().toHexDigits(digest)))
                    .as(where)
                    .isEqualTo(Stream.of("name", "native", "digest")
                            .map(key -> column.get(key).asText())
                            .toList());
        }
        assertThat(Scans.faults(table)).as(where).isEmpty();
    }

    private static String canonical(String kind, Object value) {
        if (value == null) {
            return "\\N";
        }
        if (value instanceof List<?> items) {
            String element = kind.substring("array:".length());
            return items.stream().map(item -> canonical(element, item)).collect(Collectors.joining(",", "[", "]"));
        }
        return switch (kind) {
            case "other" -> "?";
            case "float32" -> HexFormat.of().toHexDigits(Float.floatToIntBits(((Double) value).floatValue()));
            case "float64" -> HexFormat.of().toHexDigits(Double.doubleToLongBits((Double) value));
            case "text" ->
                ((String) value)
                        .replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n");
            case "bytes" -> HexFormat.of().formatHex((byte[]) value);
            case "date" -> Long.toString(((LocalDate) value).toEpochDay());
            case "timestamp" -> nanos(Ticks.sinceEpoch((LocalDateTime) value).plusDays(Ticks.EPOCH_DAY));
            case "time", "duration" -> nanos((Duration) value);
            default -> value.toString();
        };
    }

    private static String nanos(Duration duration) {
        return Ticks.seconds(duration).movePointRight(9).toBigIntegerExact().toString();
    }
}
