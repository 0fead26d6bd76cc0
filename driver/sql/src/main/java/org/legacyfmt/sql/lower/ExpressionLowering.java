package org.legacyfmt.sql.lower;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** Lowers the expressions of one operator. Sub-queries, windows and UNNEST add their columns to its input. */
final class ExpressionLowering {

    private static final ImmutableSet<String> TYPED_BY_NEIGHBOUR = ImmutableSet.of(
            "=",
            "<>",
            "<",
            "<=",
            ">",
            ">=",
            "in",
            "between",
            "between symmetric",
            "is distinct from",
            "is not distinct from",
            "+",
            "-",
            "*",
            "/",
            "%",
            "coalesce",
            "nullif",
            "greatest",
            "least");

    private final Context context;
    private final PlanBuilder rows;
    private final List<Expression> inputs;
    private final Map<RexNode, Expression> known = new HashMap<>();
    private final ExpressionLimits limits = new ExpressionLimits();

    ExpressionLowering(Context context, PlanBuilder rows) {
        this(context, rows, rows.columns());
    }

    /** With the expressions that Calcite's input references stand for. */
    ExpressionLowering(Context context, PlanBuilder rows, List<Expression> inputs) {
        this.context = context;
        this.rows = rows;
        this.inputs = inputs;
    }

    static Constant literal(RexLiteral literal) {
        if (literal.isNull()) {
            return Constant.NULL;
        }
        return literal.getValue() instanceof Boolean truth
                ? Constant.ofValue(truth)
                : TextValues.exactNumber(requireNonNull(literal.getValueAs(BigDecimal.class)));
    }

    /** Gives a call its value in advance. */
    void define(RexNode call, Expression value) {
        known.put(call, value);
    }

    List<Expression> lowerSelectList(List<RexNode> items) {
        drawOnce(items);
        new Windows(this, rows).add(Trees.find(items, Meaning.Window.class::isInstance));
        unnest(items);
        return lower(items);
    }

    /** Keeps the rows that pass. The conjuncts stay in their order, as each may protect the next from failing. */
    void filterBy(RexNode condition) {
        drawOnce(List.of(condition));
        List<Expression> plain = new ArrayList<>();
        for (RexNode part : Trees.conjuncts(condition)) {
            if (Trees.subQueries(part).isEmpty()) {
                plain.add(condition(part));
                continue;
            }
            rows.filter(Logic.and(plain));
            plain.clear();
            boolean isNegated = Trees.isCallOf(part, "not");
            RexNode test = isNegated ? ((RexCall) part).getOperands().get(0) : part;
            if (OpaqueOperators.meaningOf(test) instanceof Meaning.SubQuery query) {
                new SubQuery(query, lower(((RexCall) test).getOperands()), context, rows).filter(isNegated);
            } else {
                rows.filter(condition(part));
            }
        }
        rows.filter(Logic.and(plain));
    }

    /** A frame takes no NULL, so a parameter that is not set yet stands as text, which reads as a number or an interval. */
    Expression frameOffset(Expression offset) {
        boolean isUnset =
                !context.parameters().areSet() && offset instanceof Constant constant && constant.value() == null;
        return isUnset ? Constant.of("0") : offset;
    }

    Expression condition(RexNode node) {
        return Conditions.of(lower(node));
    }

    List<Expression> lower(List<RexNode> nodes) {
        return nodes.stream().map(this::lower).toList();
    }

    Expression lower(RexNode node) {
        if (node instanceof RexInputRef input) {
            return inputs.get(input.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return literal(literal);
        }
        context.cancellation().check();
        Expression value = known.isEmpty() ? null : known.get(node);
        if (value == null) {
            value = call((RexCall) node);
        }
        limits.check(value);
        return value;
    }

    private Expression call(RexCall call) {
        Meaning meaning = OpaqueOperators.meaningOf(call);
        List<RexNode> operands = call.getOperands();
        if (meaning == null) {
            // Calcite's only calls are casts from ANY to ANY, which change what it knows of NULLs.
            checkState(call.isA(SqlKind.CAST), "Calcite made %s", call);
            return lower(operands.get(0));
        }
        if (meaning instanceof Meaning.Literal literal) {
            return literal.value();
        }
        if (meaning instanceof Meaning.Parameter parameter) {
            return context.parameters().value(parameter.index());
        }
        if (meaning instanceof Meaning.Argument argument) {
            return context.arguments().get(argument.index());
        }
        if (meaning instanceof Meaning.Function function) {
            return function(function.name(), operands);
        }
        if (meaning instanceof Meaning.Draw draw) {
            return function(draw.name(), operands);
        }
        if (meaning instanceof Meaning.SubQuery query) {
            Expression value = new SubQuery(query, lower(operands), context, rows).value();
            define(call, value);
            return value;
        }
        if (meaning == Meaning.Marker.WHOLE) {
            return lower(operands.get(0));
        }
        if (meaning == Meaning.Marker.CONDITION) {
            return condition(operands.get(0));
        }
        throw new QueryException(
                SqlState.INVALID_QUERY,
                meaning instanceof Meaning.Window
                        ? "A window function can stand only in the select list, QUALIFY and ORDER BY"
                        : "UNNEST can stand only in the select list and in FROM");
    }

    private Expression function(String name, List<RexNode> operands) {
        if (operands.isEmpty() && SessionFunctions.names().contains(name)) {
            return SessionFunctions.value(name, context.namespace());
        }
        if (RowComparisons.applies(name, operands)) {
            List<List<Expression>> compared = operands.stream()
                    .map(row -> lower(((RexCall) row).getOperands()))
                    .toList();
            context.parameters().noteMeetingOfRows(compared);
            return RowComparisons.compare(name, compared);
        }
        List<Expression> arguments = lower(operands);
        Expression result = ScalarOperators.apply(name, arguments, context.start());
        List<Expression> meeting = name.endsWith("cast") ? List.of(arguments.get(0), result) : arguments;
        context.parameters().noteMeeting(Lists.transform(meeting, Expression::type));
        for (RexNode operand : operands) {
            if (OpaqueOperators.meaningOf(operand) instanceof Meaning.Parameter parameter) {
                context.parameters().expect(parameter.index(), expectedType(name, arguments, result));
            }
        }
        return result;
    }

    private static DataType expectedType(String name, List<Expression> arguments, Expression result) {
        if (name.equals("$cast")) {
            return result.type();
        }
        return arguments.stream()
                .map(Expression::type)
                .filter(type -> type.kind() != Kind.NULL && TYPED_BY_NEIGHBOUR.contains(name))
                .findFirst()
                .orElse(DataType.NULL);
    }

    /** CASE, BETWEEN and NULLIF repeat an operand, which must not draw another random value each time. */
    private void drawOnce(List<RexNode> nodes) {
        for (RexCall call : Trees.find(nodes, Meaning.Draw.class::isInstance)) {
            define(call, rows.column(rows.place(lower(call))));
        }
    }

    /** Several UNNESTs of one select list go side by side; one inside another goes first. */
    private void unnest(List<RexNode> items) {
        List<RexCall> calls = Trees.find(items, Meaning.Marker.UNNEST::equals).stream()
                .filter(call -> !known.containsKey(call))
                .toList();
        if (calls.isEmpty()) {
            return;
        }
        unnest(calls.stream().flatMap(call -> call.getOperands().stream()).toList());
        List<Integer> arrays =
                rows.place(calls.stream().map(this::unnestedArray).toList());
        List<Expression> added = rows.extend(input -> new Plan.Unnest(input, arrays));
        for (int i = 0; i < calls.size(); i++) {
            define(calls.get(i), added.get(i));
        }
        Trees.find(items, Meaning.Marker.ORDINALITY::equals).forEach(call -> define(call, added.get(calls.size())));
    }

    private Expression unnestedArray(RexCall call) {
        List<Expression> operands = lower(call.getOperands());
        Kind kind = operands.size() == 1 ? operands.get(0).type().kind() : Kind.ROW;
        if (kind != Kind.ARRAY && kind != Kind.NULL) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "UNNEST takes one ARRAY, not " + Lists.transform(operands, Expression::type));
        }
        return kind == Kind.NULL ? new Constant(null, DataType.array(DataType.NULL)) : operands.get(0);
    }
}
