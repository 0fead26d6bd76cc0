package org.legacyfmt.sqlite1.typing;

import java.util.Collections;
import java.util.List;
import org.legacyfmt.sqlite1.storage.CreateTable;
import org.legacyfmt.sqlite1.storage.RecordRows;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** The types in which a table's columns are read. */
public record TableTypes(List<ColumnType> columns) {
    /** So few that they stay in the processor's cache from one column to the next. */
    private static final int ROWS_PER_SLICE = 512;

    public static TableTypes text(CreateTable table) {
        return new TableTypes(Collections.nCopies(table.columns().size(), ColumnType.TEXT));
    }

    /** Gives each column its declared type if no value loses by it. This takes one scan, until the file changes. */
    public static TableTypes lossless(CreateTable table, StoredFile file) {
        return file.version().remember(table.columns(), TableTypes.class, () -> infer(table, file));
    }

    /** Each slice of rows is examined by itself, and merged into the totals. */
    private static TableTypes infer(CreateTable table, StoredFile file) {
        List<TypeInference> totals = table.columns().stream()
                .map(column -> new TypeInference(DeclaredType.parse(column.type())))
                .toList();
        file.forEachRegionInParallel(() -> isAnyOpen(totals), records -> {
            RecordRows rows = new RecordRows(records, totals.size());
            for (int first = 0; first < rows.count(); first += ROWS_PER_SLICE) {
                for (int column = 0; column < totals.size(); column++) {
                    totals.get(column).add(rows, column, first, Math.min(rows.count(), first + ROWS_PER_SLICE));
                }
            }
        });
        return new TableTypes(totals.stream().map(TypeInference::result).toList());
    }

    private static boolean isAnyOpen(List<TypeInference> surveys) {
        return surveys.stream().anyMatch(TypeInference::isOpen);
    }
}
