package org.legacyfmt.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.terminal.DisplayText;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.sql.ResultColumn;

/** Aligned columns for people. It measures a page of rows at a time, and repeats the header if a column must widen. */
final class AlignedWriter implements RowWriter {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 1 << 20;

    /** A longer value is shown whole, but pushes its own row out of line rather than padding all the others. */
    private static final int MAX_COLUMN_WIDTH = 80;

    private final Writer out;
    private final List<ResultColumn> columns;
    private final List<String> labels;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long pageCharacters;
    private boolean started;

    AlignedWriter(Writer out, List<ResultColumn> columns) {
        this.out = out;
        this.columns = columns;
        this.labels = columns.stream()
                .map(column -> DisplayText.escape(column.label()))
                .toList();
        this.widths = new int[columns.size()];
        widenFor(labels);
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        List<String> cells = new ArrayList<>(row.size());
        for (int column = 0; column < row.size(); column++) {
            Object value = row.get(column);
            String cell = value == null
                    ? "NULL"
                    : DisplayText.escape(ValueText.format(columns.get(column).type(), value));
            cells.add(cell);
            pageCharacters += cell.length() + 1;
        }
        page.add(cells);
        if (page.size() == PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
            writePage();
        }
    }

    @Override
    public void finish() throws IOException {
        writePage();
    }

    private void writePage() throws IOException {
        int[] before = widths.clone();
        page.forEach(this::widenFor);
        if (!started || !Arrays.equals(before, widths)) {
            writeLabels();
        }
        for (List<String> cells : page) {
            writeLine(cells);
        }
        page.clear();
        pageCharacters = 0;
    }

    private void widenFor(List<String> cells) {
        for (int column = 0; column < widths.length; column++) {
            int width = Math.min(MAX_COLUMN_WIDTH, DisplayText.width(cells.get(column)));
            widths[column] = Math.max(widths[column], width);
        }
    }

    private void writeLabels() throws IOException {
        if (started) {
            out.write('\n');
        }
        started = true;
        writeLine(labels);
        out.write(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
    }

    private void writeLine(List<String> cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(Math.max(0, widths[column] - DisplayText.width(cell)));
            boolean isLast = column == widths.length - 1;
            if (column > 0) {
                line.append(isLast && cell.isEmpty() ? " |" : " | ");
            }
            if (columns.get(column).type().kind().isNumber()) {
                line.append(padding).append(cell);
            } else {
                line.append(cell).append(isLast ? "" : padding);
            }
        }
        out.append(line.append('\n'));
    }
}
