package org.legacyfmt.cli;

import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.output.OutputSettings;
import org.legacyfmt.cli.output.WriteRules;
import org.legacyfmt.cli.parquet.Codec;
import org.legacyfmt.session.Session;
import picocli.CommandLine.Option;

/** The options of every command that can write a file. */
final class FileOptions {
    @Option(names = "--overwrite", description = "Replace files that exist.")
    private boolean overwrite;

    @Option(names = "--exact", description = "In CSV, leave text that a spreadsheet would run as it is.")
    private boolean exact;

    @Option(names = "--microseconds", description = "Cut times to microseconds, for readers that lack nanoseconds.")
    private boolean microseconds;

    @Option(names = "--compression", paramLabel = "CODEC", description = "For Parquet: snappy, the default, or zstd.")
    private Codec codec = Codec.SNAPPY;

    WriteRules rules(Session session) {
        return new WriteRules(session, overwrite);
    }

    OutputSettings settings(OutputFormat format, boolean toTerminal) {
        return new OutputSettings(format, codec, microseconds, !exact, toTerminal);
    }
}
