package org.legacyfmt.testing.q;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one table. The table is complete once this is closed. */
public abstract class QTableWriter implements AutoCloseable {
    private final int width;

    QTableWriter(int width) {
        this.width = width;
    }

    public final QTableWriter row(@Nullable Object... values) {
        checkArgument(values.length == width, "%s values for %s columns", values.length, width);
        for (int column = 0; column < width; column++) {
            append(column, values[column]);
        }
        return this;
    }

    public final QTableWriter rows(Iterable<? extends List<?>> rows) {
        rows.forEach(values -> row(values.toArray()));
        return this;
    }

    @Override
    public abstract void close();

    abstract void append(int column, @Nullable Object value);
}
