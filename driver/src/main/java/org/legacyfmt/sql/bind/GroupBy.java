package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.SqlState;

/** Rewrites GROUP BY, and remembers its keys for the clauses after it. */
final class GroupBy {
    private static final ImmutableSet<SqlKind> SETS =
            ImmutableSet.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.ROW);
    private static final int MAX_SETS = 4096;

    private final Binder binder;
    private final SelectList list;
    private final ExpressionRewriter expressions;
    private final List<SqlNode> keys = new ArrayList<>();

    GroupBy(Binder binder, SelectList list, ExpressionRewriter expressions) {
        this.binder = binder;
        this.list = list;
        this.expressions = expressions;
    }

    @Nullable
    SqlNodeList rewrite(@Nullable SqlNodeList typed) {
        if (typed == null) {
            return null;
        }
        if (typed.size() == 1 && SelectClauses.isCall(typed.get(0), "$all")) {
            list.values().stream()
                    .filter(value -> !ExpressionRewriter.spansRows(value)
                            && Captures.any(value, SqlIdentifier.class::isInstance))
                    .forEach(keys::add);
            return new SqlNodeList(keys, ZERO);
        }
        if (typed.stream().mapToDouble(GroupBy::countSets).reduce(1, (a, b) -> a * b) > MAX_SETS) {
            throw binder.error(SqlState.TOO_COMPLEX, "GROUP BY makes more than " + MAX_SETS + " grouping sets", typed);
        }
        return new SqlNodeList(typed.stream().map(this::element).toList(), ZERO);
    }

    /** Whether a column is a key or a part of one. */
    boolean uses(SqlNode column) {
        return keys.stream().anyMatch(key -> Captures.any(key, node -> node.equalsDeep(column, Litmus.IGNORE)));
    }

    void checkGroupingCalls(SqlNode value) {
        if (Captures.any(value, this::isWrongGrouping)) {
            throw binder.error(SqlState.INVALID_QUERY, "GROUPING takes up to 63 keys of GROUP BY", value);
        }
    }

    private boolean isWrongGrouping(SqlNode node) {
        return Operators.meaningOf(node) instanceof Meaning.Aggregate aggregate
                && aggregate.isGrouping()
                && (aggregate.arity() >= Long.SIZE
                        || !((SqlCall) node).getOperandList().stream().allMatch(this::isKey));
    }

    private boolean isKey(SqlNode value) {
        return keys.stream().anyMatch(key -> key.equalsDeep(value, Litmus.IGNORE));
    }

    private SqlNode element(SqlNode typed) {
        if (typed instanceof SqlNodeList) {
            return new SqlNodeList(ZERO);
        }
        if (typed.isA(SETS) && typed instanceof SqlCall call) {
            return call.getOperator()
                    .createCall(
                            typed.getParserPosition(),
                            call.getOperandList().stream().map(this::element).toList());
        }
        SqlNode key = list.numbered(typed).orElseGet(() -> expressions.rewrite(typed));
        keys.add(key);
        return key;
    }

    private static double countSets(SqlNode element) {
        return switch (element.getKind()) {
            case CUBE -> Math.pow(2, ((SqlCall) element).operandCount());
            case ROLLUP -> ((SqlCall) element).operandCount() + 1;
            case GROUPING_SETS ->
                ((SqlCall) element)
                        .getOperandList().stream()
                                .mapToDouble(GroupBy::countSets)
                                .sum();
            default -> 1;
        };
    }
}
