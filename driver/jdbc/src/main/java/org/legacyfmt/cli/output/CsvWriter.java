package org.legacyfmt.cli.output;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.sql.ResultColumn;

/** CSV with a header, in which NULL is nothing and the empty string is {@code ""}. */
final class CsvWriter implements RowWriter {
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    /** Fields with these are quoted too, as some spreadsheets split at them and would run what follows as a formula. */
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(";\t\r");

    /** On a line of its own, this ends the data for PostgreSQL's COPY. */
    private static final String END_OF_COPY = "\\.";

    private final CsvGenerator csv;
    private final List<ResultColumn> columns;
    private final boolean guardsFormulas;
    private final boolean toTerminal;
    private final ValueChanges changes;

    CsvWriter(Writer out, List<ResultColumn> columns, boolean guardsFormulas, boolean toTerminal, ValueChanges changes)
            throws IOException {
        this.csv = CSV.createGenerator(out);
        this.columns = columns;
        this.guardsFormulas = guardsFormulas;
        this.toTerminal = toTerminal;
        this.changes = changes;
    }

    @Override
    public void writeHeader() throws IOException {
        csv.writeStartArray();
        for (ResultColumn column : columns) {
            writeField(guarded(column.label(), column));
        }
        endLine();
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        csv.writeStartArray();
        for (int column = 0; column < row.size(); column++) {
            Object value = row.get(column);
            if (value == null) {
                // The generator's own writeNull would drop the field, and shift the rest of the row.
                write("", false);
            } else {
                DataType type = columns.get(column).type();
                String text = ValueText.format(type, value);
                writeField(type.kind().isText() ? guarded(text, columns.get(column)) : text);
            }
        }
        endLine();
    }

    private String guarded(String text, ResultColumn column) {
        if (!guardsFormulas || !FormulaGuard.mustGuard(text)) {
            return text;
        }
        changes.add(ValueChanges.Cause.GUARDED, column.label(), 1);
        return FormulaGuard.APOSTROPHE + text;
    }

    private void writeField(String text) throws IOException {
        boolean quoted = text.isEmpty()
                || text.startsWith(" ")
                || text.endsWith(" ")
                || SEPARATORS.matchesAnyOf(text)
                || text.equals(END_OF_COPY);
        write(toTerminal ? DisplayText.escape(text) : text, quoted);
    }

    private void write(String field, boolean forceQuotes) throws IOException {
        csv.configure(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS, forceQuotes);
        csv.writeString(field);
    }

    private void endLine() throws IOException {
        csv.writeEndArray();
        csv.flush();
    }
}
