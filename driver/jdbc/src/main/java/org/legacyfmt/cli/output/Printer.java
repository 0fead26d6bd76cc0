package org.legacyfmt.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/** Writes results one after another in one format. */
public final class Printer {
    private final Writer out;
    private final Format format;
    private final FormulaGuard guard;
    private final boolean toTerminal;
    private boolean hasResult;

    public Printer(Writer out, Format format, FormulaGuard guard, boolean toTerminal) {
        this.out = out;
        this.format = format;
        this.guard = guard;
        this.toTerminal = toTerminal;
    }

    public boolean isForPeople() {
        return format == Format.TABLE;
    }

    /** Writes a line for people. The other formats hold nothing but rows. */
    public void remark(String line) throws IOException {
        if (isForPeople()) {
            out.write(DisplayText.escape(line) + "\n");
            out.flush();
        }
    }

    /** Starts a result whose rows the caller supplies. */
    public RowWriter begin(List<ResultColumn> columns) throws IOException {
        if (hasResult && format != Format.JSONL) {
            out.write('\n');
        }
        hasResult = true;
        return switch (format) {
            case TABLE -> new TableWriter(out, columns);
            case CSV ->
                new CsvWriter(out, columns, guard::apply, toTerminal ? DisplayText::escape : UnaryOperator.identity());
            case JSONL -> new JsonLinesWriter(out, columns);
        };
    }

    public void print(Rows rows) throws IOException {
        print(rows, count -> {});
    }

    /** Returns the number of rows, and reports it along the way. */
    public long print(Rows rows, LongConsumer progress) throws IOException {
        List<ResultColumn> columns = rows.columns();
        // Most queries that fail do so before their first row, and should then have written nothing.
        Batch batch = rows.next();
        RowWriter writer = begin(columns);
        long count = 0;
        for (; batch != null; batch = rows.next()) {
            write(batch, columns, writer);
            out.flush();
            count += batch.size();
            progress.accept(count);
        }
        writer.finish();
        out.flush();
        return count;
    }

    private static void write(Batch batch, List<ResultColumn> columns, RowWriter writer) throws IOException {
        Vector[] vectors = new Vector[columns.size()];
        Arrays.setAll(vectors, batch::column);
        List<@Nullable Object> values = Arrays.asList(new Object[vectors.length]);
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < vectors.length; column++) {
                values.set(column, Values.get(columns.get(column).type(), vectors[column], row));
            }
            writer.write(values);
        }
    }
}
