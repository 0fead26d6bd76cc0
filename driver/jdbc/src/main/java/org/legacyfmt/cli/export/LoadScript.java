package org.legacyfmt.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.output.WriteRules;

/** A script beside the manifest. Its first line has the checksum of the rest, so an edited one is never replaced. */
enum LoadScript {
    DUCKDB("load.duckdb.sql", List.of(OutputFormat.PARQUET, OutputFormat.CSV, OutputFormat.JSONL)),
    POSTGRESQL("load.postgresql.sql", List.of(OutputFormat.CSV));

    private final String fileName;

    /** Those that it can load, the best first. */
    private final ImmutableList<OutputFormat> formats;

    LoadScript(String fileName, List<OutputFormat> formats) {
        this.fileName = fileName;
        this.formats = ImmutableList.copyOf(formats);
    }

    String fileName() {
        return fileName;
    }

    void checkMayWrite(ExportFolder folder, OutputFormat exported) throws IOException {
        Path file = folder.resolve(fileName);
        if (formats.contains(exported)) {
            folder.rules().checkPlace(file);
            String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
            if (!text.equals(signed(text.substring(text.indexOf('\n') + 1)))) {
                folder.rules().check(file);
            }
        }
    }

    void write(ExportFolder folder, List<Manifest.Table> tables, OutputFormat exported) throws IOException {
        if (formats.contains(exported)) {
            Path root = WriteRules.real(folder.resolve(""));
            List<Manifest.Table> loaded = bestOfEach(tables);
            folder.writeText(
                    fileName, signed(this == DUCKDB ? DuckDbScript.of(root, loaded) : PostgresScript.of(root, loaded)));
        }
    }

    /** A table may be in the folder in several formats. */
    private List<Manifest.Table> bestOfEach(List<Manifest.Table> tables) {
        Map<String, Manifest.Table> byStem = new TreeMap<>();
        for (OutputFormat format : formats) {
            tables.stream()
                    .filter(table ->
                            table.format() == format && !table.columns().isEmpty())
                    .forEach(table -> byStem.putIfAbsent(table.stem(), table));
        }
        return List.copyOf(byStem.values());
    }

    private static String signed(String body) {
        return "-- Written by legacyfmt export (" + Digests.of(body) + "). To change it, make a copy.\n" + body;
    }
}
