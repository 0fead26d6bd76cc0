package org.legacyfmt.jdbc.result;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.jdbc.common.SqlErrors;
import org.legacyfmt.session.Rows;

/** Walks batches row by row. */
final class RowCursor {
    private final Rows rows;
    private final ColumnReader[] readers;
    private @Nullable Batch current;
    /** The batch after the current one, if {@link #lookedAhead}. */
    private @Nullable Batch ahead;

    private boolean lookedAhead;
    private long rowsBefore;
    private int size;
    private int row = -1;

    /** Waits for the first batch, so that a query that cannot start fails when it is executed. */
    RowCursor(Rows rows) throws SQLException {
        this.rows = rows;
        readers = rows.columns().stream()
                .map(column -> new ColumnReader(column.type()))
                .toArray(ColumnReader[]::new);
        lookAhead();
    }

    boolean next() throws SQLException {
        if (row + 1 < size) {
            row++;
            return true;
        }
        rowsBefore += size;
        size = 0;
        row = -1;
        current = null;
        Batch batch = lookAhead();
        if (batch == null) {
            return false;
        }
        lookedAhead = false;
        load(batch);
        row = 0;
        return true;
    }

    /** The current row's place in its batch. */
    int row() {
        return row;
    }

    /** The reader for a column of the current row, counting from 1. */
    ColumnReader reader(int column) throws SQLException {
        if (row < 0) {
            throw SqlErrors.of(SqlState.INVALID_CURSOR_STATE, "The result set is not on a row; see next()");
        }
        return readers[SqlErrors.position(column, readers.length, "column")];
    }

    /** Counts from 1; 0 if the cursor is on no row. */
    long rowNumber() {
        return row < 0 ? 0 : rowsBefore + row + 1;
    }

    boolean isBeforeFirst() {
        return row < 0 && rowsBefore == 0 && ahead != null;
    }

    boolean isAfterLast() {
        return row < 0 && rowsBefore > 0;
    }

    boolean isLast() throws SQLException {
        if (current == null || row + 1 < size) {
            return false;
        }
        if (!lookedAhead) {
            // The next batch may reuse this one's arrays.
            List<Vector> copies = new ArrayList<>();
            for (int column = 0; column < readers.length; column++) {
                copies.add(current.column(column).copy());
            }
            load(Batch.of(size, copies));
        }
        return lookAhead() == null;
    }

    private @Nullable Batch lookAhead() throws SQLException {
        if (!lookedAhead) {
            ahead = SqlErrors.call(() -> Optional.ofNullable(rows.next())).orElse(null);
            lookedAhead = true;
        }
        return ahead;
    }

    private void load(Batch batch) {
        for (int column = 0; column < readers.length; column++) {
            readers[column].load(batch.column(column));
        }
        current = batch;
        size = batch.size();
    }
}
