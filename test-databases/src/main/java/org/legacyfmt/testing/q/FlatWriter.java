package org.legacyfmt.testing.q;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a flat or keyed table. */
final class FlatWriter extends QTableWriter {
    private static final int ENUMERATION = 21;

    private final Path file;
    private final List<ColumnSpec> columns;
    private final int keyCount;
    private final WriterSettings settings;
    private final List<ByteOutput> elements;
    private int rows;

    FlatWriter(Path file, List<ColumnSpec> columns, int keyCount, WriterSettings settings) {
        super(columns.size());
        this.file = file;
        this.columns = columns;
        this.keyCount = keyCount;
        this.settings = settings;
        this.elements = Stream.generate(ByteOutput::new).limit(columns.size()).toList();
    }

    @Override
    void append(int column, @Nullable Object value) {
        ColumnSpec spec = columns.get(column);
        ByteOutput sink = elements.get(column);
        if (spec.holdsItems()) {
            Serializer.write(spec.item(value), sink, settings.charset());
        } else if (spec.domain() == null) {
            spec.type().write(value, sink, settings.charset());
        } else {
            Object index = value instanceof String name
                    ? settings.domains().apply(spec.domain()).indexOf(name)
                    : value;
            ElementType.INT.write(index, sink, settings.charset());
        }
        rows += column == 0 ? 1 : 0;
    }

    @Override
    public void close() {
        ByteOutput sink = new ByteOutput().octets(0xff, 1);
        if (keyCount > 0) {
            writeTable(0, keyCount, sink.octets(Serializer.DICTIONARY));
        }
        writeTable(keyCount, columns.size(), sink);
        sink.finish(file);
        settings.compression().apply(file);
    }

    private void writeTable(int from, int to, ByteOutput sink) {
        Serializer.tableHeader(Lists.transform(columns.subList(from, to), ColumnSpec::name), sink, settings.charset());
        for (int column = from; column < to; column++) {
            ColumnSpec spec = columns.get(column);
            if (spec.domain() == null) {
                sink.octets(spec.holdsItems() ? 0 : spec.type().code);
            } else {
                sink.octets(ENUMERATION).name(spec.domain(), settings.charset());
                if (spec.shape() != ColumnSpec.Shape.LINK) {
                    settings.domains().apply(spec.domain()).save();
                }
            }
            sink.octets(spec.attribute())
                    .number(rows, Integer.BYTES)
                    .bytes(elements.get(column).toArray());
        }
    }
}
