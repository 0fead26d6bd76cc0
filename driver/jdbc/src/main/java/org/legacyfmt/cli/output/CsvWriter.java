package org.legacyfmt.cli.output;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.sql.ResultColumn;

/** CSV with a header, in which NULL is nothing and the empty string is {@code ""}. */
final class CsvWriter implements RowWriter {
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    /** Besides what CSV must quote: spreadsheets also split at these, and the rest could be a formula. */
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(";\t\r");

    private final CsvGenerator csv;
    private final List<ResultColumn> columns;
    private final UnaryOperator<String> guard;
    private final UnaryOperator<String> display;

    /**
     * Writes the header.
     *
     * @param guard applied to labels and values that are text
     * @param display applied to every field
     */
    CsvWriter(Writer out, List<ResultColumn> columns, UnaryOperator<String> guard, UnaryOperator<String> display)
            throws IOException {
        this.csv = CSV.createGenerator(out);
        this.columns = columns;
        this.guard = guard;
        this.display = display;
        csv.writeStartArray();
        for (ResultColumn column : columns) {
            writeField(guard.apply(column.label()));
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
                writeField(type.kind().isText() ? guard.apply(text) : text);
            }
        }
        endLine();
    }

    private void writeField(String text) throws IOException {
        boolean quoted = text.isEmpty() || text.startsWith(" ") || text.endsWith(" ") || SEPARATORS.matchesAnyOf(text);
        write(display.apply(text), quoted);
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
