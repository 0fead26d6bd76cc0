package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.EncodingPipeline;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.encode.ValueConversion;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/** Writes results one after another in one format. */
public final class Printer {
    private final OutputStream out;
    private final Writer text;
    private final OutputSettings settings;
    private final ValueConversion conversion;
    private final int threads;
    private final ValueChanges changes = new ValueChanges();
    private boolean hasResult;

    public Printer(OutputStream out, OutputSettings settings, ValueConversion conversion, int threads) {
        this.out = out;
        this.text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        this.settings = settings;
        this.conversion = conversion;
        // Someone who watches sees each row as soon as it is found.
        this.threads = isForPeople() || settings.toTerminal() ? 1 : threads;
    }

    public boolean isForPeople() {
        return settings.format() == OutputFormat.TABLE;
    }

    public boolean holdsOneResult() {
        return settings.format() == OutputFormat.PARQUET;
    }

    /** Writes a line for people. The other formats hold nothing but rows. */
    public void remark(String line) throws IOException {
        if (isForPeople()) {
            text.write(DisplayText.escape(line) + "\n");
            text.flush();
        }
    }

    /** Starts a result whose rows the caller supplies. */
    public RowWriter begin(List<ResultColumn> columns) throws IOException {
        separate();
        RowWriter writer = settings.newRowWriter(text, columns, changes);
        writer.writeHeader();
        return writer;
    }

    public void print(Rows rows) throws IOException {
        print(rows, count -> {});
    }

    /** Returns the number of rows, and reports it along the way. */
    public long print(Rows rows, LongConsumer progress) throws IOException {
        // Most queries that fail do so before their first row, and should then have written nothing.
        Queue<Batch> first = new ArrayDeque<>(Stream.ofNullable(rows.next()).toList());
        Rows started = conversion.apply(
                Rows.of(rows.columns(), () -> first.isEmpty() ? rows.next() : first.remove(), rows::close), changes);
        separate();
        Encoder encoder = settings.begin(out, started.columns(), changes);
        try (EncodingPipeline pipeline = new EncodingPipeline(threads)) {
            long count = pipeline.write(started, encoder, changes, progress);
            pipeline.drain();
            encoder.finish();
            return count;
        }
    }

    /** Writes what is still buffered, and returns what the user should know about the values that were changed. */
    public List<String> finish() throws IOException {
        text.flush();
        return changes.warnings();
    }

    private void separate() throws IOException {
        if (hasResult && settings.format() != OutputFormat.JSONL) {
            text.write('\n');
        }
        hasResult = true;
        text.flush();
    }
}
