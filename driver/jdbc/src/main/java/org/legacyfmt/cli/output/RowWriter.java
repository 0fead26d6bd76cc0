package org.legacyfmt.cli.output;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one result in constant memory. */
public interface RowWriter {
    /** Writes boxed values, and does not keep the list. */
    void write(List<@Nullable Object> row) throws IOException;

    /** Ends the result. */
    default void finish() throws IOException {}
}
