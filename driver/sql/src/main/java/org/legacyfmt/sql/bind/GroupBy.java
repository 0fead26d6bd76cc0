package org.legacyfmt.sql.bind;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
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
            // Constants are left out beside an aggregate, which would otherwise lose its row for no rows.
            boolean aggregates = list.values().stream().anyMatch(ExpressionRewriter::spansRows);
            list.values().stream()
                    .filter(value -> !ExpressionRewriter.spansRows(value)
                            && (!aggregates || Captures.any(value, SqlIdentifier.class::isInstance)))
                    .forEach(keys::add);
            return new SqlNodeList(keys, ZERO);
        }
        double sets = typed.stream().mapToDouble(GroupBy::countSets).reduce(1, (a, b) -> a * b);
        if (sets > MAX_SETS) {
            throw binder.error(SqlState.TOO_COMPLEX, "GROUP BY makes more than " + MAX_SETS + " grouping sets", typed);
        }
        List<SqlNode> elements = typed.stream().map(this::element).toList();
        if (keys.isEmpty() && sets > 1) {
            // Calcite would give one row for them all.
            throw binder.error(SqlState.NOT_SUPPORTED, "Of several grouping sets, one must have a key", typed);
        }
        return new SqlNodeList(elements, ZERO);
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
        return OpaqueOperators.meaningOf(node) instanceof Meaning.Aggregate aggregate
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
            List<SqlNode> parts =
                    call.getOperandList().stream().map(this::element).toList();
            return switch (call.getKind()) {
                case ROLLUP ->
                    spelledOut(IntStream.rangeClosed(0, parts.size())
                            .mapToObj(dropped -> parts.subList(0, parts.size() - dropped)));
                case CUBE ->
                    spelledOut(IntStream.range(0, 1 << parts.size()).mapToObj(dropped -> without(parts, dropped)));
                default -> call.getOperator().createCall(typed.getParserPosition(), parts);
            };
        }
        SqlNode key = list.groupKey(typed).orElseGet(() -> expressions.rewriteKey(typed));
        keys.add(key);
        return key;
    }

    /** Calcite's own ROLLUP and CUBE drop the sets that a repeated key makes equal. */
    private static SqlNode spelledOut(Stream<List<SqlNode>> sets) {
        return SqlStdOperatorTable.GROUPING_SETS.createCall(
                ZERO, sets.map(GroupBy::set).toList());
    }

    private static SqlNode set(List<SqlNode> parts) {
        List<SqlNode> members = parts.stream()
                .flatMap(part ->
                        part.getKind() == SqlKind.ROW ? ((SqlCall) part).getOperandList().stream() : Stream.of(part))
                .toList();
        return members.isEmpty() ? new SqlNodeList(ZERO) : SqlStdOperatorTable.ROW.createCall(ZERO, members);
    }

    private static List<SqlNode> without(List<SqlNode> parts, int bits) {
        return IntStream.range(0, parts.size())
                .filter(index -> (bits & (1 << index)) == 0)
                .mapToObj(parts::get)
                .toList();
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
