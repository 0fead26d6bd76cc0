package org.legacyfmt.cli.output;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.sql.ResultColumn;

/** Writes one result in constant memory. */
public interface RowWriter {
    /** Writes what must come before the first row. */
    default void writeHeader() throws IOException {}

    /** Writes boxed values, and does not keep the list. */
    void write(List<@Nullable Object> row) throws IOException;

    /** Writes the rows of some batches. */
    default void write(List<Batch> batches, List<ResultColumn> columns) throws IOException {
        Vector[] vectors = new Vector[columns.size()];
        List<@Nullable Object> values = Arrays.asList(new Object[vectors.length]);
        for (Batch batch : batches) {
            Arrays.setAll(vectors, batch::column);
            for (int row = 0; row < batch.size(); row++) {
                for (int column = 0; column < vectors.length; column++) {
                    values.set(column, Values.get(columns.get(column).type(), vectors[column], row));
                }
                write(values);
            }
        }
    }

    /** Ends the result. */
    default void finish() throws IOException {}
}
