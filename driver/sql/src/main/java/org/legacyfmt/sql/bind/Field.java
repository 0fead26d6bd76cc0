package org.legacyfmt.sql.bind;

import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.sql.Names;

/**
 * A column of a plan that a name can mean.
 *
 * @param defaultName the name that PostgreSQL would give it, such as {@code count}, which serves where no label fits
 * @param origin the stored column that it shows unchanged; empty if it is computed
 * @param hidden whether {@code *} leaves it out
 */
record Field(
        String label,
        String defaultName,
        int index,
        DataType type,
        boolean nullable,
        List<String> origin,
        boolean hidden) {
    static Field computed(String label, int index, DataType type, boolean nullable) {
        return new Field(label, label, index, type, nullable, List.of(), false);
    }

    /** Those that a name means: visible ones by their labels, or failing that any by its default name. */
    static List<Field> matching(List<Field> fields, String name) {
        List<Field> labelled = Names.matching(fields, field -> field.hidden ? "" : field.label, name);
        return labelled.isEmpty() ? Names.matching(fields, Field::defaultName, name) : labelled;
    }

    static List<Field> visible(List<Field> fields) {
        return fields.stream().filter(field -> !field.hidden).toList();
    }

    Field named(String name, String otherDefault) {
        return new Field(name, otherDefault, index, type, nullable, origin, hidden);
    }

    Field moved(int otherIndex, boolean mayBeMissing) {
        return new Field(label, defaultName, otherIndex, type, nullable || mayBeMissing, origin, hidden);
    }

    /** The same name for a column that holds other values too. */
    Field widened(DataType otherType, boolean isNullable) {
        return new Field(label, defaultName, index, otherType, isNullable, List.of(), hidden);
    }

    BoundExpression value(int level, SqlParserPos position) {
        return new BoundExpression(new Operation.InputColumn(level, index), List.of(), type, nullable, position, null);
    }
}
