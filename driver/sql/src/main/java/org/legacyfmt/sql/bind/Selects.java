package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Builds SELECTs for Calcite. */
final class Selects {
    private Selects() {}

    static SqlSelect of(List<SqlNode> items, @Nullable SqlNode from) {
        SqlNodeList named = new SqlNodeList(ZERO);
        for (SqlNode item : items) {
            named.add(SqlStdOperatorTable.AS.createCall(
                    item.getParserPosition(), item, new SqlIdentifier(Field.positional(named.size()), ZERO)));
        }
        return new SqlSelect(ZERO, null, named, from, null, null, null, null, null, null, null, null, null);
    }
}
