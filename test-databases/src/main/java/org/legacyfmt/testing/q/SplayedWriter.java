package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a splayed table, and like q its {@code .d} last. */
final class SplayedWriter extends QTableWriter {
    private final Path folder;
    private final List<ColumnSpec> columns;
    private final WriterSettings settings;
    private final List<ColumnFile> files;

    SplayedWriter(Path folder, List<ColumnSpec> columns, WriterSettings settings) {
        super(columns.size());
        this.folder = folder;
        this.columns = columns;
        this.settings = settings;
        this.files = columns.stream()
                .map(spec -> ColumnFile.begin(folder.resolve(spec.name()), spec, settings))
                .toList();
    }

    @Override
    void append(int column, @Nullable Object value) {
        files.get(column).append(value);
    }

    @Override
    public void close() {
        files.forEach(file -> file.finish().forEach(settings.compression()::apply));
        // The list of names is a file of plain symbols.
        ColumnSpec spec = new ColumnSpec(".d", ColumnSpec.Shape.PLAIN_SYMBOL, ElementType.SYMBOL, null, 0);
        ColumnFile names = new SerializedFile(folder.resolve(spec.name()), spec, settings);
        columns.forEach(column -> names.append(column.name()));
        names.finish();
    }
}
