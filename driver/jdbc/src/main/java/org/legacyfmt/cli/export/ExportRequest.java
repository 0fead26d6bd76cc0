package org.legacyfmt.cli.export;

import java.nio.file.Path;
import java.util.Map;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.output.OutputSettings;

/**
 * What the user asked for.
 *
 * @param splitsPartitions whether each partition gets a file of its own
 * @param condition SQL that chooses rows; empty for all
 * @param readingOptions the connection options that decide how stored values are read
 */
public record ExportRequest(
        Path folder,
        OutputSettings output,
        boolean splitsPartitions,
        TableChoice choice,
        String condition,
        Map<String, String> readingOptions) {
    OutputFormat format() {
        return output.format();
    }
}
