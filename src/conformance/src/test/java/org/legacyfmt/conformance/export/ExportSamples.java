package org.legacyfmt.conformance.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.legacyfmt.conformance.export.Exported.Source;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperInterval;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QWriter;

/** The databases to export. */
final class ExportSamples {
    /** Quotes, a backslash, a pattern, a Hive partition and what psql would run. */
    static final String AWKWARD_FOLDER = "it's \"a\" [b]* \\n x=1 :v `id`\n\\q";

    static final String AWKWARD_NAME = "a\"; DROP TABLE t; --'\n\\q";

    private ExportSamples() {}

    /** Every type that a format stores, with nulls and ordinary values, and names and text that need care. */
    static Source everyType(Path folder) throws IOException {
        Path root = Files.createDirectories(folder.resolve("types"));
        TestDatabases.copy("q/all-types", root);
        TestDatabases.copy("q/lists", root);
        TestDatabases.copy("q/three-days", root);
        LocalDateTime moment = LocalDateTime.parse("1969-12-31T23:59:59.999999");
        try (HyperWriter extract = new HyperWriter(root.resolve("extract.hyper"))) {
            extract.table(
                            "types",
                            "small decimal(9,2)",
                            "medium decimal(18,0)",
                            "large decimal(38,10)",
                            "day date",
                            "clock time",
                            "plain timestamp",
                            "zoned timestamptz",
                            "span interval",
                            "id uuid",
                            "code char(3)",
                            "document json",
                            "bytes bytea")
                    .row(
                            new BigDecimal("-9999999.99"),
                            999_999_999_999_999_999L,
                            new BigDecimal("-9999999999999999999999999999.9999999999"),
                            LocalDate.of(-43, 3, 15),
                            LocalTime.MAX.truncatedTo(ChronoUnit.MICROS),
                            moment,
                            moment,
                            new HyperInterval(-14, 3, -1),
                            new UUID(-2, 1),
                            "a",
                            "{\"a\": [1]}",
                            new byte[] {0, -1})
                    .row(
                            new BigDecimal("0.01"),
                            -1,
                            1,
                            LocalDate.of(12_345, 1, 1),
                            LocalTime.MIDNIGHT,
                            moment.withYear(1),
                            moment.withYear(9999),
                            new HyperInterval(0, 0, 0),
                            new UUID(0, 0),
                            "äöü",
                            "-1",
                            new byte[0])
                    .row(new Object[12]);
            HyperTableWriter texts = extract.table("texts", "s text");
            Stream.of("", null, "+44 20", "=1+1", "'=1", "''-5", "-5", " \t@a", "'s", "\\.", "a\"b,\r\nc", "😀")
                    .forEach(text -> texts.row(new Object[] {text}));
            extract.table(AWKWARD_NAME, "a int", "A int", "xmin int", "\"it's -- \\\" int")
                    .row(1, 2, 3, 4);
            extract.table("empty", "n int");
        }
        QWriter ticks = new QWriter(root.resolve("ticks"));
        ticks.splayed("spans", "late time", "long timespan", "stamps timestamp list", "clocks second list")
                .row(
                        Duration.ofHours(-1),
                        Duration.ofNanos(-1),
                        List.of(moment.plusNanos(1)),
                        List.of(Duration.ofHours(1)))
                .row(Duration.ofHours(30), Duration.ofDays(100_000).plusNanos(5), List.of(), List.of())
                .close();
        ticks.partition("7", "idle", "n long").close();
        return new Source(root);
    }

    /** The project's own databases, and the reference corpus if it lies beside the project. */
    static List<Source> corpus() throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String name : List.of("demo", "q/codecs", "q/logs", "hyper/edge-values.hyper", "hyper/catalog.hyper")) {
            sources.add(new Source(TestDatabases.path(name)));
        }
        for (String name : List.of("corpus", "corpus-next")) {
            Path corpus = TestDatabases.projectRoot().resolveSibling("shared").resolve(name);
            if (Files.isDirectory(corpus)) {
                try (Stream<Path> files = Files.list(corpus.toRealPath())) {
                    for (Path format : files.filter(Files::isDirectory).sorted().toList()) {
                        addCases(format, sources);
                    }
                }
            }
        }
        return sources;
    }

    private static void addCases(Path folder, List<Source> sources) throws IOException {
        for (Path file : Leftovers.list(folder).stream().sorted().toList()) {
            if (file.toString().endsWith(".expected.json")) {
                JsonNode expected = new ObjectMapper().readTree(file.toFile());
                Path path = folder.resolve(expected.path("path").asText());
                List<String> options = expected.path("properties").properties().stream()
                        .map(option -> option.getKey() + "=" + option.getValue().asText())
                        .toList();
                if (!expected.has("error")) {
                    sources.add(new Source(path, options));
                }
            } else if (file.toString().matches(".*\\.(twbx|tdsx)")) {
                sources.add(new Source(file));
            }
        }
    }
}
