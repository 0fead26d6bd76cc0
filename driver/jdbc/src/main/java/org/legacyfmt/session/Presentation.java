package org.legacyfmt.session;

import java.util.List;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.ValueText;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.sql.ResultColumn;

/** Gives the values of some kinds as text, for tools that cannot read them. SQL still sees their own types. */
public record Presentation(Set<Kind> asText) {
    /** The type that a tool is told of. */
    public DataType apply(DataType type) {
        return asText.contains(type.kind()) ? DataType.VARCHAR : type;
    }

    List<ResultColumn> apply(List<ResultColumn> columns) {
        return columns.stream()
                .map(column ->
                        new ResultColumn(column.label(), apply(column.type()), column.nullable(), column.origin()))
                .toList();
    }

    Vector apply(DataType type, Vector vector) {
        if (!asText.contains(type.kind())) {
            return vector;
        }
        VectorBuilder text = new VectorBuilder(DataType.VARCHAR, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = Values.get(type, vector, row);
            text.append(value == null ? null : ValueText.format(type, value));
        }
        return text.build();
    }
}
