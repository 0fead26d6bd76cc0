package org.legacyfmt.session;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.sql.ResultColumn;

/** The columns of a small result that the driver makes itself, such as a list of tables. */
public record Layout(List<ResultColumn> columns) {
    public static final Layout EMPTY = new Layout(List.of());

    /** A row of boxed values. For short, an {@code Integer} may stand for a {@code Long}. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    public Layout text(String... names) {
        return with(DataType.VARCHAR, names);
    }

    public Layout bool(String... names) {
        return with(DataType.BOOLEAN, names);
    }

    public Layout smallint(String... names) {
        return with(DataType.SMALLINT, names);
    }

    public Layout integer(String... names) {
        return with(DataType.INTEGER, names);
    }

    public Layout bigint(String... names) {
        return with(DataType.BIGINT, names);
    }

    public Layout with(DataType type, String... names) {
        List<ResultColumn> longer = new ArrayList<>(columns);
        for (String name : names) {
            longer.add(new ResultColumn(name, type, true, List.of()));
        }
        return new Layout(List.copyOf(longer));
    }

    public Rows rows(List<List<@Nullable Object>> rows) {
        Iterator<List<List<@Nullable Object>>> chunks =
                Lists.partition(rows, Batch.MAX_ROWS).iterator();
        return new Rows() {
            @Override
            public List<ResultColumn> columns() {
                return columns;
            }

            @Override
            public @Nullable Batch next() {
                return chunks.hasNext() ? batch(chunks.next()) : null;
            }

            @Override
            public void close() {}
        };
    }

    private Batch batch(List<List<@Nullable Object>> rows) {
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            VectorBuilder builder = new VectorBuilder(columns.get(column).type(), rows.size());
            for (List<@Nullable Object> row : rows) {
                Object value = row.get(column);
                builder.append(value instanceof Integer number ? Long.valueOf(number) : value);
            }
            vectors.add(builder.build());
        }
        return Batch.of(rows.size(), vectors);
    }
}
