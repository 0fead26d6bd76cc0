package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.last;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.plan.Frame.Exclusion;
import org.legacyfmt.sql.Names;
import org.legacyfmt.sql.aggregate.AggregateForm;
import org.legacyfmt.sql.aggregate.WindowForm;
import org.legacyfmt.sql.aggregate.WindowForm.Bound;
import org.legacyfmt.sql.aggregate.WindowForm.Unit;

/** Binds an OVER clause, with what it takes from the named windows that it refers to. */
record WindowBinder(ExpressionBinder expressions) {
    BoundExpression bind(AggregateForm function, List<BoundExpression> arguments, SqlNode over, SqlParserPos position) {
        List<SqlWindow> chain = chain(over);
        SqlWindow framed = first(chain, window -> window.getLowerBound() != null);
        SqlNode lower = framed.getLowerBound();
        SqlNode upper = framed.getUpperBound();
        Unit unit = !framed.isAllowPartial() ? Unit.GROUPS : framed.isRows() ? Unit.ROWS : Unit.RANGE;
        Bound start = lower == null ? Bound.UNBOUNDED : boundOf(lower);
        Bound end = upper == null ? Bound.CURRENT_ROW : boundOf(upper);
        if ((lower != null && SqlWindow.isUnboundedFollowing(lower))
                || (upper != null && SqlWindow.isUnboundedPreceding(upper))) {
            throw expressions.binder().error(SqlState.INVALID_QUERY, "The frame ends before it starts", framed);
        }
        List<BoundExpression> partition = expressions.bindAll(
                first(chain, window -> !window.getPartitionList().isEmpty()).getPartitionList());
        List<OrderKey> order = OrderKey.bind(
                first(chain, window -> !window.getOrderList().isEmpty()).getOrderList(),
                key -> List.of(expressions.bind(key)));

        List<BoundExpression> operands = new ArrayList<>(arguments);
        operands.add(offset(lower, unit, position));
        operands.add(offset(upper, unit, position));
        operands.addAll(partition);
        operands.addAll(OrderKey.values(order));
        if (Set.of("ntile", "lag", "lead", "nth_value").contains(function.name())
                && function.arity() > (function.name().equals("ntile") ? 0 : 1)) {
            expressions
                    .binder()
                    .types()
                    .expect(arguments.get(function.name().equals("ntile") ? 0 : 1), DataType.BIGINT);
        }
        WindowForm.Extent extent = new WindowForm.Extent(unit, start, end, exclusionOf(framed));
        return expressions
                .binder()
                .types()
                .window(
                        new WindowForm(function, partition.size(), OrderKey.directions(order), extent),
                        position,
                        operands);
    }

    /** A frame takes no NULL, so a parameter that is not set yet stands as text, which reads as a number or an interval. */
    private BoundExpression offset(@Nullable SqlNode bound, Unit unit, SqlParserPos position) {
        if (!(bound instanceof SqlCall call)) {
            return BoundExpression.literal(Constant.NULL, position);
        }
        BoundExpression offset = expressions.bind(call.operand(0));
        expressions.binder().types().expect(offset, unit == Unit.RANGE ? DataType.NULL : DataType.BIGINT);
        boolean isUnset = !expressions.binder().parameters().areSet() && offset.contains(Operation.Parameter.class);
        return isUnset ? BoundExpression.literal(Constant.of("0"), position) : offset;
    }

    /** The window, the named one that it refers to, and so on. */
    private List<SqlWindow> chain(SqlNode over) {
        List<SqlWindow> chain = new ArrayList<>();
        for (SqlNode next = over; next != null; next = last(chain).getRefName()) {
            chain.add(next instanceof SqlIdentifier name ? named(name, chain) : (SqlWindow) next);
        }
        return chain;
    }

    private SqlWindow named(SqlIdentifier name, List<SqlWindow> visited) {
        List<SqlWindow> declared = expressions.namedWindows().stream()
                .map(SqlWindow.class::cast)
                .filter(window -> !visited.contains(window))
                .toList();
        return Names.matching(
                        declared, window -> requireNonNull(window.getDeclName()).getSimple(), name.getSimple())
                .stream()
                .findFirst()
                .orElseThrow(() ->
                        expressions.binder().error(SqlState.INVALID_QUERY, "Window \"" + name + "\" not found", name));
    }

    private static SqlWindow first(List<SqlWindow> chain, Predicate<SqlWindow> hasClause) {
        return chain.stream().filter(hasClause).findFirst().orElse(chain.get(0));
    }

    private static Bound boundOf(SqlNode bound) {
        if (bound instanceof SqlCall) {
            return bound.getKind() == SqlKind.PRECEDING ? Bound.PRECEDING : Bound.FOLLOWING;
        }
        return SqlWindow.isCurrentRow(bound) ? Bound.CURRENT_ROW : Bound.UNBOUNDED;
    }

    private static Exclusion exclusionOf(SqlWindow window) {
        return switch (((Enum<?>) requireNonNull(window.getExclude().getValue())).name()) {
            case "EXCLUDE_CURRENT_ROW" -> Exclusion.CURRENT_ROW;
            case "EXCLUDE_GROUP" -> Exclusion.GROUP;
            case "EXCLUDE_TIES" -> Exclusion.TIES;
            default -> Exclusion.NONE;
        };
    }
}
