package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.error.SqlState.INVALID_QUERY;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.plan.Frame.Exclusion;
import org.legacyfmt.sql.bind.Meaning.Bound;
import org.legacyfmt.sql.bind.Meaning.Direction;

/** Flattens a call of an aggregate or a window function, with all its clauses, into one opaque call. */
final class AggregateRewriter {
    private static final Set<SqlKind> CLAUSES =
            Set.of(SqlKind.OVER, SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);

    private final Binder binder;
    private final Vocabulary vocabulary;
    private final ExpressionRewriter expressions;
    private final SqlNodeList namedWindows;

    AggregateRewriter(Binder binder, ExpressionRewriter expressions, SqlNodeList namedWindows) {
        this.binder = binder;
        this.vocabulary = binder.vocabulary();
        this.expressions = expressions;
        this.namedWindows = namedWindows;
    }

    static boolean handles(SqlCall call, Vocabulary vocabulary) {
        String name = ExpressionRewriter.nameOf(call);
        return call.isA(CLAUSES)
                || vocabulary.aggregates().contains(name)
                || vocabulary.windowFunctions().contains(name);
    }

    static boolean hasWindow(SqlNode rewritten) {
        return Captures.any(rewritten, node -> OpaqueOperators.meaningOf(node) instanceof Meaning.Window);
    }

    /** ROW_NUMBER over keys that are already rewritten. */
    static SqlNode rowNumber(Binder binder, List<SqlNode> partition, List<OrderKey> order) {
        List<SqlNode> operands = new ArrayList<>(Collections.nCopies(2, binder.constant(Constant.NULL)));
        operands.addAll(partition);
        order.forEach(key -> operands.add(key.value()));
        Meaning window = new Meaning.Window(
                new Meaning.Aggregate("row_number", 0, false, List.of(), false, false),
                partition.size(),
                order.stream().map(OrderKey::direction).toList(),
                new Meaning.Extent(true, Bound.UNBOUNDED, Bound.UNBOUNDED, Exclusion.NONE));
        return binder.call(window, SqlParserPos.ZERO, operands);
    }

    SqlNode rewrite(SqlCall call) {
        if (clause(call, SqlKind.OVER) != null) {
            return flatten(call);
        }
        AggregateRewriter ofRows = new AggregateRewriter(binder, expressions.seeingOnly(column -> true), namedWindows);
        return binder.captures().aggregate(() -> ofRows.flatten(call));
    }

    private SqlNode flatten(SqlCall whole) {
        SqlCall call = whole;
        while (call.isA(CLAUSES) && call.operand(0) instanceof SqlCall inner) {
            call = inner;
        }
        String name = ExpressionRewriter.nameOf(call);
        SqlNode over = clause(whole, SqlKind.OVER);
        if (!vocabulary.aggregates().contains(name)
                && (over == null || !vocabulary.windowFunctions().contains(name))) {
            throw misuse(name, call);
        }
        List<SqlNode> operands = new ArrayList<>();
        call.getOperandList().stream()
                .filter(argument -> !(argument instanceof SqlIdentifier star
                        && star.isStar()
                        && star.names.size() == 1
                        && name.equals("count")))
                .map(name.startsWith("grouping") ? expressions::rewriteKey : expressions::rewrite)
                .forEach(operands::add);
        int arity = operands.size();
        List<Direction> order =
                clause(whole, SqlKind.WITHIN_GROUP) instanceof SqlNodeList keys ? orderKeys(keys, operands) : List.of();
        SqlNode filter = clause(whole, SqlKind.FILTER);
        if (filter != null) {
            SqlNode condition = binder.condition(expressions.rewrite(filter));
            operands.replaceAll(operand -> onlyWhere(condition, operand));
            operands.add(condition);
        }
        boolean distinct = call.getFunctionQuantifier() != null
                && call.getFunctionQuantifier().getValue() == SqlSelectKeyword.DISTINCT;
        Meaning.Aggregate function = new Meaning.Aggregate(
                name, arity, distinct, order, filter != null, clause(whole, SqlKind.IGNORE_NULLS) != null);
        Meaning meaning = over == null ? function : window(function, resolve(over, 0), operands);
        for (SqlNode operand : operands) {
            if (hasWindow(operand)) {
                throw binder.error(INVALID_QUERY, "A window function cannot be inside " + name, call);
            }
        }
        return binder.call(meaning, whole.getParserPosition(), operands);
    }

    /** What is computed from a row could fail on one that FILTER leaves out, as {@code 1 / x} does on a zero. */
    private SqlNode onlyWhere(SqlNode condition, SqlNode operand) {
        boolean isComputed = operand instanceof SqlCall
                && (Captures.any(operand, SqlIdentifier.class::isInstance) || ExpressionRewriter.spansRows(operand));
        return isComputed
                ? binder.call(
                        "case",
                        operand.getParserPosition(),
                        List.of(binder.reuse(condition), operand, binder.constant(Constant.NULL)))
                : operand;
    }

    private RuntimeException misuse(String name, SqlCall call) {
        if (vocabulary.windowFunctions().contains(name)) {
            return binder.error(INVALID_QUERY, name + " needs an OVER clause", call);
        }
        expressions.function(name, call, List.of());
        return binder.error(INVALID_QUERY, name + " is not an aggregate or window function", call);
    }

    /** The contents of a clause of this kind, or the clause itself if it has none. */
    private static @Nullable SqlNode clause(SqlNode node, SqlKind kind) {
        if (!node.isA(CLAUSES) || !(node instanceof SqlCall call)) {
            return null;
        }
        return call.getKind() == kind ? call.operand(call.operandCount() - 1) : clause(call.operand(0), kind);
    }

    private List<Direction> orderKeys(SqlNodeList keys, List<SqlNode> operands) {
        List<OrderKey> order = keys.stream().map(OrderKey::of).toList();
        order.forEach(key -> operands.add(expressions.rewrite(key.value())));
        return order.stream().map(OrderKey::direction).toList();
    }

    private Meaning window(Meaning.Aggregate function, SqlWindow window, List<SqlNode> operands) {
        boolean hasFrame = window.getLowerBound() != null;
        Bound start = hasFrame ? bound(window.getLowerBound(), operands) : bound(Bound.UNBOUNDED, operands);
        Bound end = bound(window.getUpperBound(), operands);
        if (hasFrame
                && (SqlWindow.isUnboundedFollowing(window.getLowerBound())
                        || (window.getUpperBound() != null
                                && SqlWindow.isUnboundedPreceding(window.getUpperBound())))) {
            throw binder.error(INVALID_QUERY, "The frame ends before it starts", window);
        }
        operands.addAll(expressions.rewriteAll(window.getPartitionList()));
        List<Direction> order = orderKeys(window.getOrderList(), operands);
        Exclusion exclusion =
                switch (((Enum<?>) requireNonNull(window.getExclude().getValue())).name()) {
                    case "EXCLUDE_CURRENT_ROW" -> Exclusion.CURRENT_ROW;
                    case "EXCLUDE_GROUP" -> Exclusion.GROUP;
                    case "EXCLUDE_TIES" -> Exclusion.TIES;
                    default -> Exclusion.NONE;
                };
        return new Meaning.Window(
                function,
                window.getPartitionList().size(),
                order,
                new Meaning.Extent(window.isRows(), start, end, exclusion));
    }

    private Bound bound(@Nullable SqlNode typed, List<SqlNode> operands) {
        if (typed instanceof SqlCall offset) {
            operands.add(expressions.rewrite(offset.<SqlNode>operand(0)));
            return offset.getKind() == SqlKind.PRECEDING ? Bound.PRECEDING : Bound.FOLLOWING;
        }
        return bound(typed == null || SqlWindow.isCurrentRow(typed) ? Bound.CURRENT_ROW : Bound.UNBOUNDED, operands);
    }

    private Bound bound(Bound withoutOffset, List<SqlNode> operands) {
        operands.add(binder.constant(Constant.NULL));
        return withoutOffset;
    }

    /** Fills in what a window takes from the named one that it refers to. */
    private SqlWindow resolve(SqlNode window, int references) {
        SqlIdentifier name = window instanceof SqlWindow own ? own.getRefName() : (SqlIdentifier) window;
        if (name == null) {
            return (SqlWindow) window;
        }
        SqlNode declared = namedWindows.stream()
                .filter(each -> references < namedWindows.size()
                        && String.valueOf(((SqlWindow) each).getDeclName()).equalsIgnoreCase(name.getSimple()))
                .findFirst()
                .orElseThrow(() -> binder.error(INVALID_QUERY, "Window \"" + name + "\" not found", name));
        SqlWindow base = resolve(declared, references + 1);
        if (!(window instanceof SqlWindow own)) {
            return base;
        }
        SqlWindow framed = own.getLowerBound() == null ? base : own;
        return new SqlWindow(
                own.getParserPosition(),
                null,
                null,
                own.getPartitionList().isEmpty() ? base.getPartitionList() : own.getPartitionList(),
                own.getOrderList().isEmpty() ? base.getOrderList() : own.getOrderList(),
                SqlLiteral.createBoolean(framed.isRows(), own.getParserPosition()),
                framed.getLowerBound(),
                framed.getUpperBound(),
                null,
                framed.getExclude());
    }
}
