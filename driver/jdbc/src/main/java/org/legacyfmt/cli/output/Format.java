package org.legacyfmt.cli.output;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import java.util.Optional;

/** A way to write rows. */
public enum Format {
    TABLE,
    CSV,
    JSONL;

    /** The format that a file's extension asks for; empty if it asks for one that we do not write. */
    public static Optional<Format> ofFile(Path file) {
        return switch (Ascii.toLowerCase(MoreFiles.getFileExtension(file))) {
            case "csv" -> Optional.of(CSV);
            case "jsonl", "ndjson", "json" -> Optional.of(JSONL);
            case "tsv", "xls", "xlsx", "ods", "parquet" -> Optional.empty();
            default -> Optional.of(TABLE);
        };
    }

    public String extension() {
        return this == TABLE ? ".txt" : "." + this;
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}
