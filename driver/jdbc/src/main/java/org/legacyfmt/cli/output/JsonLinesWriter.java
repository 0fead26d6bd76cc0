package org.legacyfmt.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.sql.ResultColumn;

/** One JSON object a row. Repeated labels are numbered, as a reader would keep only one of their values. */
final class JsonLinesWriter implements RowWriter {
    private final Writer out;
    private final List<ResultColumn> columns;
    private final List<String> keys;

    JsonLinesWriter(Writer out, List<ResultColumn> columns) {
        this.out = out;
        this.columns = columns;
        List<String> labels = columns.stream().map(ResultColumn::label).toList();
        this.keys = UniqueNames.of(labels, UnaryOperator.identity()).stream()
                .map(key -> ValueText.json(DataType.VARCHAR, key))
                .toList();
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        StringBuilder line = new StringBuilder("{");
        for (int column = 0; column < row.size(); column++) {
            line.append(column == 0 ? "" : ",").append(keys.get(column)).append(':');
            line.append(ValueText.json(columns.get(column).type(), row.get(column)));
        }
        // Terminal controls can only be inside JSON strings, so escaping them keeps the JSON's meaning.
        out.write(DisplayText.escape(line.toString()));
        out.write("}\n");
    }
}
