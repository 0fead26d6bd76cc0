package org.legacyfmt.session;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.sql.ResultColumn;

/** A result, read batch by batch on one thread at a time. Any thread may close it. */
public interface Rows extends AutoCloseable {
    /** Rows whose batches come from a supplier, which gives null at the end. */
    static Rows of(List<ResultColumn> columns, Supplier<@Nullable Batch> batches, Runnable onClose) {
        return new Rows() {
            @Override
            public List<ResultColumn> columns() {
                return columns;
            }

            @Override
            public @Nullable Batch next() {
                return batches.get();
            }

            @Override
            public void close() {
                onClose.run();
            }
        };
    }

    List<ResultColumn> columns();

    /** The next batch, which is valid until the next call; null at the end. */
    @Nullable
    Batch next();

    /** What the user should know about the rows so far. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    void close();
}
