package org.legacyfmt.sql.bind;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.sql.NamedTable;

/** A table that a statement names, with all that Calcite is told of it. It holds nothing of a snapshot. */
public final class TableUse extends AbstractTable {
    private final int index;
    private final List<String> typedName;
    private final List<String> qualifiedName;
    private final List<Column> columns;

    TableUse(int index, List<String> typedName, NamedTable table) {
        this.index = index;
        this.typedName = typedName;
        this.qualifiedName = table.qualifiedName();
        this.columns = table.table().definition().columns();
    }

    /** Its place among the statement's tables. */
    public int index() {
        return index;
    }

    public List<String> typedName() {
        return typedName;
    }

    /** Whether a statement bound for this table is right for that one too. */
    public boolean fits(NamedTable table) {
        return qualifiedName.equals(table.qualifiedName())
                && columns.equals(table.table().definition().columns());
    }

    List<String> qualifiedName() {
        return qualifiedName;
    }

    String registeredName() {
        return "$table" + index;
    }

    Stream<List<String>> collatedColumns() {
        return columns.stream()
                .filter(column -> column.type().collation() != null)
                .map(this::fullName);
    }

    private List<String> fullName(Column column) {
        return Stream.concat(qualifiedName.stream(), Stream.of(column.name())).toList();
    }

    Relation asRelation(SqlParserPos position) {
        return new Relation(
                new SqlIdentifier(registeredName(), position),
                columns.stream()
                        .map(column -> new Relation.Heading(column.name(), fullName(column), column.hidden()))
                        .toList());
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        RelDataTypeFactory.Builder row = types.builder();
        columns.forEach(column ->
                row.add(Field.positional(row.getFieldCount()), OpaqueOperators.anyType(types, column.nullable())));
        return row.build();
    }
}
