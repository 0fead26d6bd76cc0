package org.legacyfmt.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.parquet.Codec;
import org.legacyfmt.cli.parquet.ParquetEncoder;
import org.legacyfmt.sql.ResultColumn;

/**
 * A format with the user's choices.
 *
 * @param guardsFormulas whether CSV gets the {@link FormulaGuard}
 * @param toTerminal whether CSV has its control characters escaped, as the other text formats always do
 */
public record OutputSettings(
        OutputFormat format, Codec codec, boolean microseconds, boolean guardsFormulas, boolean toTerminal) {

    /** Starts a result, and writes its header if it has one. */
    public Encoder begin(OutputStream out, List<ResultColumn> columns, ValueChanges changes) throws IOException {
        return switch (format) {
            case PARQUET -> new ParquetEncoder(out, columns, codec);
            case CSV, JSONL -> new TextEncoder(out, columns, this, changes);
            case TABLE -> new AlignedEncoder(out, columns);
        };
    }

    RowWriter newRowWriter(Writer out, List<ResultColumn> columns, ValueChanges changes) throws IOException {
        return switch (format) {
            case TABLE -> new AlignedWriter(out, columns);
            case CSV -> new CsvWriter(out, columns, guardsFormulas, toTerminal, changes);
            case JSONL -> new JsonLinesWriter(out, columns);
            case PARQUET -> throw new IllegalStateException("Parquet is not written by rows");
        };
    }
}
