package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of vectors of one type, as written before anymaps: their ends, and their elements in a second file. */
final class NestedFile implements ColumnFile {
    private final Path file;
    private final Path elementFile;
    private final ColumnSpec spec;
    private final WriterSettings settings;
    private final ByteOutput ends = new ByteOutput();
    private final ByteOutput elements = new ByteOutput();
    private long rows;

    NestedFile(Path file, ColumnSpec spec, WriterSettings settings) {
        this.file = file;
        this.elementFile = file.resolveSibling(spec.name() + "#");
        this.spec = spec;
        this.settings = settings;
        ends.bytes(header());
    }

    @Override
    public void append(@Nullable Object value) {
        QValue item = spec.item(value);
        if (item instanceof QValue.Text text) {
            elements.bytes(text.text().getBytes(settings.charset()));
        } else {
            ((QValue.Elements) item)
                    .elements()
                    .forEach(element -> spec.type().write(element, elements, settings.charset()));
        }
        ends.number(elements.size() / spec.type().width, Long.BYTES);
        rows++;
        ends.spillIfFull(file);
        elements.spillIfFull(elementFile);
    }

    @Override
    public List<Path> finish() {
        elements.finish(elementFile);
        ends.finish(file, header());
        return List.of(file, elementFile);
    }

    private byte[] header() {
        return Headers.vector(settings.generation(), Headers.ANYMAP + spec.type().code, 0, rows);
    }
}
