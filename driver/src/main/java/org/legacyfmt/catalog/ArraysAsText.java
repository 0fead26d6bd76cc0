package org.legacyfmt.catalog;

import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.sql.ResultColumn;

/** Applies {@code arrays=text} to the arrays that SQL computes. Adapters have applied it to the stored ones. */
record ArraysAsText(boolean enabled) {
    List<ResultColumn> apply(List<ResultColumn> columns) {
        return columns.stream()
                .map(column -> appliesTo(column.type())
                        ? new ResultColumn(column.label(), DataType.VARCHAR, column.nullable(), column.origin())
                        : column)
                .toList();
    }

    Vector apply(DataType type, Vector vector) {
        if (!appliesTo(type)) {
            return vector;
        }
        VectorBuilder text = new VectorBuilder(DataType.VARCHAR, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object array = Values.get(type, vector, row);
            text.append(array == null ? null : ValueText.format(type, array));
        }
        return text.build();
    }

    private boolean appliesTo(DataType type) {
        return enabled && type.kind() == Kind.ARRAY;
    }
}
