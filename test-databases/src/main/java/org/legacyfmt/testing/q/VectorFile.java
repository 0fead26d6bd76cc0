package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simple vector, an enumeration or a link. */
final class VectorFile implements ColumnFile {
    private final Path file;
    private final ColumnSpec spec;
    private final WriterSettings settings;
    private final @Nullable String domain;
    private final @Nullable SymbolFile symbols;
    private final ElementType stored;
    private final AttributeIndexWriter index;
    private final ByteOutput sink = new ByteOutput();
    private long rows;

    VectorFile(Path file, ColumnSpec spec, WriterSettings settings) {
        this.file = file;
        this.spec = spec;
        this.settings = settings;
        boolean symbol = spec.type() == ElementType.SYMBOL;
        this.domain = symbol && spec.domain() == null ? "sym" : spec.domain();
        this.symbols = symbol ? settings.domains().apply(domain) : null;
        this.stored =
                domain == null ? spec.type() : settings.generation().isPaged() ? ElementType.LONG : ElementType.INT;
        this.index = new AttributeIndexWriter(
                spec.attribute(), stored, domain == null ? stored.code : Headers.ENUMERATION, settings);
        sink.bytes(header());
    }

    /** A null symbol gets the null index, and the empty one an entry in the domain. Both read as NULL. */
    @Override
    public void append(@Nullable Object value) {
        Object element = symbols != null && value instanceof String name ? symbols.indexOf(name) : value;
        stored.write(element, sink, settings.charset());
        index.note(element, rows++);
        sink.spillIfFull(file);
    }

    @Override
    public List<Path> finish() {
        if (symbols != null) {
            symbols.save();
        }
        index.write(sink, rows);
        sink.finish(file, header());
        return List.of(file);
    }

    private byte[] header() {
        return domain == null
                ? Headers.vector(settings.generation(), stored.code, spec.attribute(), rows)
                : Headers.enumeration(settings, domain, spec.attribute(), rows);
    }
}
