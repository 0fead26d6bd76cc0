package org.legacyfmt.testing.q;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a splayed table, and like q its {@code .d} last. */
final class SplayedWriter extends QTableWriter {
    private final Path folder;
    private final List<ColumnSpec> columns;
    private final Settings settings;
    private final List<ColumnFile> files;

    SplayedWriter(Path folder, List<ColumnSpec> columns, Settings settings) {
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
        Sink names = new Sink().octets(0xff, 1);
        Serializer.write(
                new QValue.Elements(ElementType.SYMBOL, Lists.transform(columns, ColumnSpec::name)),
                names,
                settings.charset());
        names.finish(folder.resolve(".d"));
    }
}
