package org.legacyfmt.q;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.StoredColumn;
import org.legacyfmt.q.storage.StoredTable;

/**
 * Works out a table's columns from its newest pieces. The names are those of the newest piece. Each type is that of the
 * newest piece with rows that tell it, since q leaves the columns of an empty table untyped or wrongly typed. A damaged
 * piece is passed over, so that it harms only the queries that read it.
 */
final class ColumnSurvey {
    private static final int MAX_PIECES_WITH_ROWS = 64;
    private static final int MAX_FAILURES = 16;

    private final Snapshot snapshot;
    private final Map<String, QColumn> columns = new LinkedHashMap<>();
    private final Set<String> unsettled = new LinkedHashSet<>();
    private final List<FormatException> failures = new ArrayList<>();
    private int keyCount;
    private int piecesWithRows;
    private boolean anySound;
    private long typicalRows;

    /** {@code typicalRows} is the size of the newest piece that has rows. */
    record Result(List<QColumn> columns, int keyCount, long typicalRows) {}

    private ColumnSurvey(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    static Result of(Iterable<Piece> newestFirst, Path database, Snapshot snapshot) {
        ColumnSurvey survey = new ColumnSurvey(snapshot);
        for (Piece piece : newestFirst) {
            snapshot.context().cancellation().check();
            try {
                piece.table().ifPresent(survey::visit);
            } catch (FormatException e) {
                survey.failures.add(e);
            }
            if (survey.isDone()) {
                break;
            }
        }
        if (!survey.anySound) {
            throw survey.failures.isEmpty() ? FormatException.changed(database) : survey.failures.get(0);
        }
        return new Result(List.copyOf(survey.columns.values()), survey.keyCount, survey.typicalRows);
    }

    private boolean isDone() {
        return (anySound && unsettled.isEmpty())
                || piecesWithRows == MAX_PIECES_WITH_ROWS
                || failures.size() == MAX_FAILURES;
    }

    private void visit(StoredTable table) {
        if (columns.isEmpty()) {
            table.columnNames().forEach(name -> columns.put(name, QColumn.untyped(name)));
            unsettled.addAll(table.columnNames());
            keyCount = table.keyCount();
        }
        if (table.rows() == 0 && anySound) {
            return;
        }
        for (String name : List.copyOf(unsettled)) {
            table.column(name).ifPresent(column -> visit(table, name, column));
        }
        anySound = true;
        if (table.rows() > 0 && piecesWithRows++ == 0) {
            typicalRows = table.rows();
        }
    }

    private void visit(StoredTable table, String name, StoredColumn column) {
        QColumnType type = column.type(snapshot.domains().of(table), snapshot.context());
        columns.put(name, QColumn.stored(name, column, type));
        if (table.rows() > 0 && !type.equals(QColumnType.UNTYPED)) {
            unsettled.remove(name);
        }
    }
}
