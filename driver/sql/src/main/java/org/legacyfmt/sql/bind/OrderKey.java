package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** A key of ORDER BY. NULLs sort as the greatest values unless it says otherwise. */
record OrderKey(SqlNode value, Meaning.Direction direction) {
    static OrderKey of(SqlNode typed) {
        SqlKind nulls = typed.getKind();
        boolean placesNulls = nulls == SqlKind.NULLS_FIRST || nulls == SqlKind.NULLS_LAST;
        SqlNode key = placesNulls ? ((SqlCall) typed).operand(0) : typed;
        boolean descending = key.getKind() == SqlKind.DESCENDING;
        return new OrderKey(
                descending ? ((SqlCall) key).operand(0) : key,
                new Meaning.Direction(descending, placesNulls ? nulls == SqlKind.NULLS_FIRST : descending));
    }

    OrderKey on(SqlNode other) {
        return new OrderKey(other, direction);
    }

    SqlNode toNode() {
        SqlNode directed = direction.descending() ? SqlStdOperatorTable.DESC.createCall(ZERO, value) : value;
        return (direction.nullsFirst() ? SqlStdOperatorTable.NULLS_FIRST : SqlStdOperatorTable.NULLS_LAST)
                .createCall(ZERO, directed);
    }
}
