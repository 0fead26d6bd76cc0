package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.sql.ResultColumn;

/** Writes the table format. A line's widths depend on the lines before it, so all the work is done in order. */
final class AlignedEncoder implements Encoder {
    private final Writer out;
    private final List<ResultColumn> columns;
    private final RowWriter table;

    AlignedEncoder(OutputStream out, List<ResultColumn> columns) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        this.columns = columns;
        this.table = new AlignedWriter(this.out, columns);
    }

    @Override
    public long chunkBytes() {
        return 0;
    }

    @Override
    public Step encode(List<Batch> chunk, ValueChanges changes) {
        return () -> {
            table.write(chunk, columns);
            out.flush();
        };
    }

    @Override
    public void finish() throws IOException {
        table.finish();
        out.flush();
    }
}
