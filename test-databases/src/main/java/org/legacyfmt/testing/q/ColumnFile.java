package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one column of a splayed table. */
interface ColumnFile {
    void append(@Nullable Object value);

    /** Returns the files that may be compressed. */
    List<Path> finish();

    static ColumnFile begin(Path file, ColumnSpec spec, WriterSettings settings) {
        return switch (spec.shape()) {
            case ATOM, LINK -> new VectorFile(file, spec, settings);
            case PLAIN_SYMBOL -> new SerializedFile(file, spec, settings);
            case VECTOR, MIXED -> {
                if (settings.generation().isPaged()) {
                    yield new AnymapFile(file, spec, settings);
                }
                yield spec.shape() == ColumnSpec.Shape.MIXED || spec.type() == ElementType.SYMBOL
                        ? new SerializedFile(file, spec, settings)
                        : new NestedFile(file, spec, settings);
            }
        };
    }
}
