package org.legacyfmt.sqlite1.typing;

import java.util.Collections;
import java.util.List;
import org.legacyfmt.sqlite1.storage.CreateTable;
import org.legacyfmt.sqlite1.storage.Rows;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** The types in which a table's columns are read. */
public record TableTypes(List<ColumnType> columns) {
    public static TableTypes text(CreateTable table) {
        return new TableTypes(Collections.nCopies(table.columns().size(), ColumnType.TEXT));
    }

    /** Gives each column its declared type if no value loses by it. This takes one scan, until the file changes. */
    public static TableTypes lossless(CreateTable table, StoredFile file) {
        return file.version().remember(table.columns(), TableTypes.class, () -> survey(table, file));
    }

    private static TableTypes survey(CreateTable table, StoredFile file) {
        List<ColumnSurvey> surveys = table.columns().stream()
                .map(column -> new ColumnSurvey(DeclaredType.parse(column.type())))
                .toList();
        for (int region : isAnyOpen(surveys) ? file.regions() : List.<Integer>of()) {
            Rows rows = new Rows(file.read(region), surveys.size());
            for (int column = 0; column < surveys.size(); column++) {
                surveys.get(column).add(rows, column);
            }
            if (!isAnyOpen(surveys)) {
                break;
            }
        }
        return new TableTypes(surveys.stream().map(ColumnSurvey::result).toList());
    }

    private static boolean isAnyOpen(List<ColumnSurvey> surveys) {
        return surveys.stream().anyMatch(ColumnSurvey::isOpen);
    }
}
