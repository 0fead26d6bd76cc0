package org.legacyfmt.cli.output;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import java.util.Optional;

/** A way to write rows. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSONL,
    PARQUET;

    /** The format that a file's extension asks for; empty if it asks for one that we do not write. */
    public static Optional<OutputFormat> ofFile(Path file) {
        return switch (Ascii.toLowerCase(MoreFiles.getFileExtension(file))) {
            case "csv" -> Optional.of(CSV);
            case "jsonl", "ndjson", "json" -> Optional.of(JSONL);
            case "parquet" -> Optional.of(PARQUET);
            case "tsv", "xls", "xlsx", "ods" -> Optional.empty();
            default -> Optional.of(TABLE);
        };
    }

    public String extension() {
        return this == TABLE ? ".txt" : "." + this;
    }

    @JsonValue
    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}
