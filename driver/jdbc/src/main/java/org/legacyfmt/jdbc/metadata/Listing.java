package org.legacyfmt.jdbc.metadata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.session.Layout;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/** Collects the rows of a metadata result. Values are set by their column's name, and the rest stay NULL. */
final class Listing {
    private final Layout layout;
    private final List<String> names;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    Listing(Layout layout) {
        this.layout = layout;
        this.names = layout.columns().stream().map(ResultColumn::label).toList();
    }

    /** Starts a row with the values of its first columns. */
    Listing add(List<String> leading) {
        List<@Nullable Object> row = Arrays.asList(new Object[names.size()]);
        for (int column = 0; column < leading.size(); column++) {
            row.set(column, leading.get(column));
        }
        rows.add(row);
        return this;
    }

    /** Sets a value of the row that was last started. */
    Listing set(String column, @Nullable Object value) {
        rows.get(rows.size() - 1)
                .set(names.indexOf(column), value instanceof Number number ? Long.valueOf(number.longValue()) : value);
        return this;
    }

    Rows orderedBy(String... columns) {
        int[] keys = Arrays.stream(columns).mapToInt(names::indexOf).toArray();
        rows.sort((left, right) -> {
            int order = 0;
            for (int i = 0; i < keys.length && order == 0; i++) {
                order = ValueOrder.compare(left.get(keys[i]), right.get(keys[i]));
            }
            return order;
        });
        return layout.rows(rows);
    }
}
