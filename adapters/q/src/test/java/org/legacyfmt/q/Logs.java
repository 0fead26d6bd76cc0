package org.legacyfmt.q;

import com.google.common.collect.Lists;
import java.util.List;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.Scans;

/** Looks at a log's table as {@code SELECT *} does. */
final class Logs {
    private Logs() {}

    static List<List<Object>> shownRows(FormatTable table) {
        return Scans.rows(
                table,
                ScanRequest.of(table.allColumns().subList(0, shownNames(table).size())));
    }

    static List<String> shownNames(FormatTable table) {
        return Lists.transform(table.definition().visibleColumns(), Column::name);
    }

    static List<String> shownTypes(FormatTable table) {
        return Lists.transform(table.definition().visibleColumns(), Column::nativeType);
    }

    static List<Object> values(FormatTable table, String column) {
        return Scans.column(table, Scans.columnNames(table).indexOf(column));
    }
}
