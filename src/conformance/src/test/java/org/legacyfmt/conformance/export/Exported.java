package org.legacyfmt.conformance.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.legacyfmt.cli.Main;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.cli.terminal.StreamKind;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;

/** A database and the folder that it has been exported to. */
record Exported(Source source, Path folder, Outcome outcome) {
    /** A path to open, with connection options as {@code name=value}. */
    record Source(Path path, List<String> options) {
        Source(Path path) {
            this(path, List.of());
        }

        Connection connect() throws SQLException {
            return Queries.connect(path, options.toArray(String[]::new));
        }
    }

    static Exported of(Source source, Path folder, String... flags) {
        List<String> arguments = new ArrayList<>(List.of("export", source.path().toString(), folder.toString()));
        source.options().forEach(option -> arguments.addAll(List.of("-o", option)));
        arguments.addAll(List.of(flags));
        return new Exported(source, folder, run(arguments.toArray(String[]::new)));
    }

    static Outcome run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Console console = new Console(InputStream.nullInputStream(), StreamKind.PIPE, out, StreamKind.PIPE, err)) {
            return new Outcome(Main.run(console, arguments), out.toString(UTF_8), err.toString(UTF_8));
        }
    }

    List<JsonNode> tables() throws IOException {
        return ImmutableList.copyOf(new ObjectMapper()
                .readTree(folder.resolve("manifest.json").toFile())
                .get("tables"));
    }

    /** The query that gives a table of the manifest through JDBC. */
    static String query(JsonNode table) {
        return query(Stream.of("catalog", "schema", "table")
                .map(part -> table.get("source").get(part).asText()));
    }

    static String query(Stream<String> name) {
        return "SELECT * FROM " + name.map(Exported::quoted).collect(joining("."));
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
