package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.sql.ResultColumn;

/** Writes a format whose lines do not depend on each other, so that any thread can make those of a batch. */
final class TextEncoder implements Encoder {
    private final OutputStream out;
    private final List<ResultColumn> columns;
    private final OutputSettings settings;

    TextEncoder(OutputStream out, List<ResultColumn> columns, OutputSettings settings, ValueChanges changes)
            throws IOException {
        this.out = out;
        this.columns = columns;
        this.settings = settings;
        CharArrayWriter header = new CharArrayWriter();
        settings.newRowWriter(header, columns, changes).writeHeader();
        out.write(header.toString().getBytes(UTF_8));
    }

    @Override
    public long chunkBytes() {
        return 0;
    }

    @Override
    public Step encode(List<Batch> chunk, ValueChanges changes) {
        CharArrayWriter lines = new CharArrayWriter();
        try {
            settings.newRowWriter(lines, columns, changes).write(chunk, columns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = lines.toString().getBytes(UTF_8);
        return () -> out.write(bytes);
    }

    @Override
    public void finish() {}
}
