package org.legacyfmt.cli.output;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import java.nio.file.Path;

/** A way to write rows. */
public enum Format {
    TABLE,
    CSV,
    JSONL;

    /** The format that a file's extension asks for. */
    public static Format ofFile(Path file) {
        return switch (Ascii.toLowerCase(MoreFiles.getFileExtension(file))) {
            case "csv" -> CSV;
            case "jsonl", "ndjson", "json" -> JSONL;
            default -> TABLE;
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
