package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of plain symbols, or a general list as written before anymaps. */
final class SerializedFile implements ColumnFile {
    private final Path file;
    private final ColumnSpec spec;
    private final WriterSettings settings;
    private final ByteOutput sink = new ByteOutput();
    private long rows;

    SerializedFile(Path file, ColumnSpec spec, WriterSettings settings) {
        this.file = file;
        this.spec = spec;
        this.settings = settings;
        sink.bytes(header());
    }

    @Override
    public void append(@Nullable Object value) {
        if (spec.shape() == ColumnSpec.Shape.PLAIN_SYMBOL) {
            spec.type().write(value, sink, settings.charset());
        } else {
            Serializer.write(spec.item(value), sink, settings.charset());
        }
        rows++;
        sink.spillIfFull(file);
    }

    @Override
    public List<Path> finish() {
        sink.finish(file, header());
        return List.of(file);
    }

    private byte[] header() {
        int type = spec.shape() == ColumnSpec.Shape.PLAIN_SYMBOL ? spec.type().code : 0;
        long count = settings.generation() == Generation.V4 ? 0 : rows;
        return Serializer.listHeader(type, spec.attribute(), count, new ByteOutput().octets(0xff, 1))
                .toArray();
    }
}
