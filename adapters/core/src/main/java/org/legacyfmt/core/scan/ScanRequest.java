package org.legacyfmt.core.scan;

import java.util.List;
import java.util.Map;

/**
 * What to read from a table.
 *
 * @param columns distinct positions in the table; column {@code i} of each batch is {@code columns.get(i)}
 * @param filters by position in the table. They are a licence, not a duty: a scan may leave out any row that one of
 *     them rejects, and the caller tests every row again. A column with a collation gets no filter on its values.
 */
public record ScanRequest(List<Integer> columns, Map<Integer, ColumnFilter> filters) {
    public ScanRequest {
        columns = List.copyOf(columns);
        filters = Map.copyOf(filters);
    }

    public static ScanRequest of(List<Integer> columns) {
        return new ScanRequest(columns, Map.of());
    }

    public ColumnFilter filter(int column) {
        return filters.getOrDefault(column, ColumnFilter.ALL);
    }
}
