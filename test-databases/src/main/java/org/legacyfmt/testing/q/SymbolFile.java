package org.legacyfmt.testing.q;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A domain, or the symbols of an anymap. Like q, it appends to the file and leaves the count zero. */
final class SymbolFile {
    private static final int HEADER = 8;

    private final Path file;
    private final Charset charset;
    private final Map<String, Integer> indices = new HashMap<>();
    private final ByteOutput sink = new ByteOutput();
    private int count;
    private int saved = -1;

    SymbolFile(Path file, Charset charset) {
        this.file = file;
        this.charset = charset;
        sink.octets(0xff, 1, ElementType.SYMBOL.code, 0).number(0, Integer.BYTES);
    }

    /** Continues the file if it exists. */
    static SymbolFile load(Path file, Charset charset) {
        SymbolFile symbols = new SymbolFile(file, charset);
        if (Files.exists(file)) {
            try {
                byte[] bytes = Files.readAllBytes(file);
                List<String> names =
                        Splitter.on('\0').splitToList(new String(bytes, HEADER, bytes.length - HEADER, charset));
                names.subList(0, names.size() - 1).forEach(symbols::add);
                symbols.saved = symbols.count;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return symbols;
    }

    int indexOf(String name) {
        Integer index = indices.get(name);
        return index == null ? add(name) : index;
    }

    boolean isEmpty() {
        return count == 0;
    }

    void save() {
        if (saved < count) {
            sink.finish(file);
            saved = count;
        }
    }

    private int add(String name) {
        sink.name(name, charset);
        indices.putIfAbsent(name, count);
        return count++;
    }
}
