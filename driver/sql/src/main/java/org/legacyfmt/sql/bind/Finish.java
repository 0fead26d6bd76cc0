package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** Adds QUALIFY, DISTINCT and ORDER BY to a SELECT, as a query around it that sees only its columns. */
final class Finish {
    private final Binder binder;
    private final SqlSelect inner;
    private final List<SqlNode> values;

    Finish(Binder binder, SqlSelect inner) {
        this.binder = binder;
        this.inner = inner;
        this.values = new ArrayList<>(
                inner.getSelectList().stream().map(SqlUtil::stripAs).toList());
    }

    SqlSelect with(@Nullable SqlNode qualify, boolean isDistinct, List<OrderKey> order) {
        if (qualify == null && !isDistinct && order.isEmpty()) {
            return inner;
        }
        int width = values.size();
        SqlIdentifier alias = binder.newAlias();
        IntFunction<SqlNode> column =
                index -> new SqlIdentifier(List.of(alias.getSimple(), Field.positional(index)), ZERO);
        SqlSelect outer = Selects.of(
                IntStream.range(0, width).mapToObj(column).toList(),
                SqlStdOperatorTable.AS.createCall(ZERO, inner, alias));
        SqlNodeList keys = new SqlNodeList(ZERO);
        for (OrderKey key : order) {
            int index = select(key.value());
            if (isDistinct && index >= width) {
                throw binder.error(
                        SqlState.INVALID_QUERY,
                        "With DISTINCT, a key of ORDER BY must be in the select list",
                        key.value());
            }
            keys.add(key.on(column.apply(index)).toNode());
        }
        outer.setOrderBy(keys.isEmpty() ? null : keys);
        outer.setWhere(qualify == null ? null : binder.condition(column.apply(select(qualify))));
        if (isDistinct) {
            outer.setGroupBy(
                    new SqlNodeList(IntStream.range(0, width).mapToObj(column).toList(), ZERO));
        }
        inner.setSelectList(Selects.of(values, null).getSelectList());
        return outer;
    }

    /** The position of a value in the inner select list, to which it is added if need be. */
    private int select(SqlNode value) {
        int index = Iterables.indexOf(values, each -> value.equalsDeep(each, Litmus.IGNORE));
        if (index < 0) {
            values.add(value);
        }
        return index < 0 ? values.size() - 1 : index;
    }
}
