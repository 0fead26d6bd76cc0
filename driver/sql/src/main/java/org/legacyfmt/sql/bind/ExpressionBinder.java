package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.Sequences.concat;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlBinaryStringLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.TextValues;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Quantifier;
import org.legacyfmt.sql.decorrelate.SubqueryKind;
import org.legacyfmt.sql.syntax.StandIn;

/**
 * Binds an expression's names, literals and operators.
 *
 * @param selected the items whose aliases it can use
 * @param isGrouped whether a column can be used here: after grouping, one that cannot gives way to an aggregate's alias
 * @param allowsSets whether a function such as {@code generate_series} gives rows here, and not an array
 * @param lambdas the parameters of each enclosing lambda by name, outermost first
 */
record ExpressionBinder(
        Binder binder,
        NameScope scope,
        SelectList selected,
        List<SqlNode> namedWindows,
        Predicate<BoundExpression> isGrouped,
        boolean allowsSets,
        List<Map<String, BoundExpression>> lambdas) {
    private static final ImmutableMap<String, String> OPERATOR_NAMES =
            ImmutableMap.of("is unknown", "is null", "is not unknown", "is not null", "<=>", "is not distinct from");

    /** For a place that sees no select list. */
    static ExpressionBinder of(Binder binder, NameScope scope) {
        return of(binder, scope, new SelectList(binder, scope), List.of());
    }

    static ExpressionBinder of(Binder binder, NameScope scope, SelectList selected, List<SqlNode> namedWindows) {
        return new ExpressionBinder(binder, scope, selected, namedWindows, column -> true, false, List.of());
    }

    static String nameOf(SqlCall call) {
        return Ascii.toLowerCase(call.getOperator().getName());
    }

    /** The operator that a subscript stands in for, if it does. */
    static Optional<String> postfixName(SqlNode subscript) {
        return StandIn.of(subscript) == StandIn.POSTFIX
                ? Optional.of(((SqlCall) subscript).<SqlLiteral>operand(0).getValueAs(String.class))
                : Optional.empty();
    }

    ExpressionBinder seeingOnly(Predicate<BoundExpression> groupedColumns) {
        return new ExpressionBinder(binder, scope, selected, namedWindows, groupedColumns, allowsSets, lambdas);
    }

    ExpressionBinder allowingSets(boolean allowed) {
        return new ExpressionBinder(binder, scope, selected, namedWindows, isGrouped, allowed, lambdas);
    }

    ExpressionBinder inLambda(Map<String, BoundExpression> parameters) {
        return new ExpressionBinder(
                binder, scope, selected, namedWindows, isGrouped, false, concat(lambdas, List.of(parameters)));
    }

    ColumnResolver columns() {
        return new ColumnResolver(binder, scope);
    }

    BoundExpression condition(SqlNode node) {
        BoundExpression test = allowingSets(false).bind(node);
        binder.types().expect(test, DataType.BOOLEAN);
        return test;
    }

    List<BoundExpression> bindAll(List<SqlNode> nodes) {
        List<BoundExpression> bound = new ArrayList<>();
        for (SqlNode node : nodes) {
            bound.add(bind(node));
        }
        return bound;
    }

    BoundExpression bind(SqlNode node) {
        SqlParserPos position = node.getParserPosition();
        if (node instanceof SqlIdentifier name) {
            return name(name);
        }
        if (node instanceof SqlLiteral literal) {
            return BoundExpression.literal(binder.at(position, () -> valueOf(literal)), position);
        }
        if (node instanceof SqlDynamicParam parameter) {
            return binder.types().parameter(binder.statement().typedIndex(parameter), position);
        }
        if (node.isA(SqlKind.QUERY)) {
            return new SubqueryBinder(this).bind(SubqueryKind.SCALAR, node);
        }
        if (!(node instanceof SqlCall call)) {
            throw binder.error(SqlState.SYNTAX_ERROR, "Expected a value", node);
        }
        return AggregateBinder.handles(call) ? new AggregateBinder(this).bind(call, List.of()) : operator(call);
    }

    /** A name means a column before an alias, so that whatever PostgreSQL accepts means the same here. */
    private BoundExpression name(SqlIdentifier name) {
        if (name.isStar() || StandIn.of(name) != null) {
            return new CallBinder(this)
                    .wholeRow(name)
                    .orElseThrow(() -> binder.error(SqlState.SYNTAX_ERROR, "* is not a value", name));
        }
        for (Map<String, BoundExpression> parameters : Lists.reverse(lambdas)) {
            BoundExpression parameter = name.isSimple() ? parameters.get(name.getSimple()) : null;
            if (parameter != null) {
                return parameter;
            }
        }
        Optional<BoundExpression> column = columns().find(name).map(ColumnResolver.Reference::value);
        if (column.isEmpty()) {
            return selected.labelled(name)
                    .or(() -> new CallBinder(this).withoutBrackets(name))
                    .or(() -> new CallBinder(this).wholeRow(name))
                    .orElseThrow(() -> columns().notFound(name, selected.labels()));
        }
        return column.get().level() < scope.level() || isGrouped.test(column.get())
                ? column.get()
                : selected.labelled(name)
                        .filter(value -> value.contains(Operation.Aggregate.class))
                        .orElse(column.get());
    }

    private BoundExpression operator(SqlCall call) {
        String name = nameOf(call);
        List<SqlNode> operands = call.getOperandList();
        return switch (call.getKind()) {
            case AND, OR, NOT ->
                apply(name, call, allowingSets(false).bindAll(call.getKind() == SqlKind.NOT ? operands : chain(call)));
            case CASE -> choice((SqlCase) call);
            case IN -> in(call);
            case NOT_IN -> apply("not", call, List.of(in(call)));
            case SOME, ALL -> new SubqueryBinder(this).quantified(call);
            case EXISTS -> new SubqueryBinder(this).bind(SubqueryKind.EXISTS, call.operand(0));
            case ARRAY_QUERY_CONSTRUCTOR -> new SubqueryBinder(this).bind(SubqueryKind.ARRAY, call.operand(0));
            case BETWEEN -> between(call);
            case LIKE, SIMILAR ->
                match(name.replace("not ", "").replace(' ', '_'), name.startsWith("not "), call, operands, List.of());
            case POSIX_REGEX_CASE_SENSITIVE, POSIX_REGEX_CASE_INSENSITIVE -> regex(call);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(call);
            case ITEM -> subscript(call);
            case PLUS, MINUS, BITXOR -> new Terms(this).bind(call);
            case OTHER_FUNCTION -> new CallBinder(this).bind(call);
            case LITERAL_CHAIN ->
                throw binder.error(SqlState.SYNTAX_ERROR, "A comma or || is missing between strings", call);
            case ARGUMENT_ASSIGNMENT, LAMBDA, DOT, AS ->
                throw binder.error(SqlState.NOT_SUPPORTED, "This form of expression is not supported here", call);
            default -> apply(OPERATOR_NAMES.getOrDefault(name, name), call, bindAll(operands));
        };
    }

    /** The operands of {@code a OR b OR c}, however it is bracketed. */
    private static List<SqlNode> chain(SqlCall call) {
        List<SqlNode> operands = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(call));
        while (!pending.isEmpty()) {
            SqlNode next = pending.pop();
            if (next.getKind() == call.getKind()) {
                Lists.reverse(((SqlCall) next).getOperandList()).forEach(pending::push);
            } else {
                operands.add(next);
            }
        }
        return operands;
    }

    private BoundExpression choice(SqlCase choice) {
        List<SqlNode> parts = new ArrayList<>();
        for (int i = 0; i < choice.getWhenOperands().size(); i++) {
            parts.add(choice.getWhenOperands().get(i));
            parts.add(choice.getThenOperands().get(i));
        }
        parts.add(requireNonNull(choice.getElseOperand()));
        return apply("case", choice, allowingSets(false).bindAll(parts));
    }

    private BoundExpression in(SqlCall call) {
        return call.operand(1) instanceof SqlNodeList list
                ? apply("in", call, bindAll(concat(List.of(call.<SqlNode>operand(0)), list)))
                : new SubqueryBinder(this)
                        .compare(SubqueryKind.ANY, Comparison.EQUAL, call.operand(0), call.operand(1));
    }

    /** The parser ranks IS DISTINCT FROM with the comparisons, but in {@code a IS DISTINCT FROM b > 0} they go first. */
    private BoundExpression comparison(SqlCall call) {
        if (call.operand(0) instanceof SqlCall test
                && nameOf(test).endsWith("distinct from")
                && !Terms.isBracketed(test)) {
            BoundExpression compared = apply(nameOf(call), call, bindAll(List.of(test.operand(1), call.operand(1))));
            return apply(nameOf(test), call, List.of(bind(test.operand(0)), compared));
        }
        return apply(nameOf(call), call, bindAll(call.getOperandList()));
    }

    private BoundExpression between(SqlCall call) {
        SqlBetweenOperator between = (SqlBetweenOperator) call.getOperator();
        String name = between.flag == SqlBetweenOperator.Flag.SYMMETRIC ? "between symmetric" : "between";
        BoundExpression test = apply(name, call, bindAll(call.getOperandList()));
        return between.isNegated() ? apply("not", call, List.of(test)) : test;
    }

    private BoundExpression regex(SqlCall call) {
        List<BoundExpression> flags = call.getKind() == SqlKind.POSIX_REGEX_CASE_INSENSITIVE
                ? List.of(BoundExpression.literal(Constant.of("i"), call.getParserPosition()))
                : List.of();
        return match(
                "regexp_like",
                nameOf(call).startsWith("negated"),
                call,
                call.getOperandList().subList(0, 2),
                flags);
    }

    /** A test of a pattern, or with ANY or ALL of several. */
    private BoundExpression match(
            String function, boolean isNegated, SqlCall call, List<SqlNode> operands, List<BoundExpression> flags) {
        StandIn quantifier = StandIn.of(operands.get(1));
        if (quantifier != StandIn.ANY && quantifier != StandIn.ALL) {
            BoundExpression test = apply(function, call, concat(bindAll(operands), flags));
            return isNegated ? apply("not", call, List.of(test)) : test;
        }
        SqlNode patterns = ((SqlCall) operands.get(1)).operand(0);
        List<BoundExpression> arguments =
                new ArrayList<>(List.of(bind(operands.get(0)), new SubqueryBinder(this).array(patterns)));
        arguments.addAll(concat(bindAll(operands.subList(2, operands.size())), flags));
        Operation.Scalar test = new Operation.ArrayTest(
                quantifier == StandIn.ANY ? Quantifier.ANY : Quantifier.ALL, function, isNegated);
        return binder.types().scalar(test, call.getParserPosition(), arguments);
    }

    private BoundExpression subscript(SqlCall call) {
        BoundExpression base = bind(call.operand(0));
        Optional<String> postfix = postfixName(call.operand(1));
        if (postfix.isEmpty()) {
            return apply("[]", call, List.of(base, bind(call.operand(1))));
        }
        List<SqlNode> typed = call.<SqlCall>operand(1).getOperandList();
        List<BoundExpression> others = bindAll(typed.subList(1, typed.size()));
        return postfix.get().equals("at time zone")
                ? apply("timezone", call, concat(others, List.of(base)))
                : apply(postfix.get(), call, concat(List.of(base), others));
    }

    private BoundExpression apply(String operator, SqlCall place, List<BoundExpression> operands) {
        return binder.types().call(operator, place.getParserPosition(), operands);
    }

    private static Constant valueOf(SqlLiteral literal) {
        if (literal instanceof SqlNumericLiteral number) {
            BigDecimal value = number.getValueAs(BigDecimal.class);
            return number.isExact()
                    ? TextValues.exactNumber(value)
                    : TextValues.parseLike(value.toString(), DataType.DOUBLE);
        }
        if (literal instanceof SqlCharStringLiteral text) {
            return Constant.of(text.getValueAs(String.class));
        }
        if (literal instanceof SqlBinaryStringLiteral bytes) {
            return Constant.ofValue(bytes.getValueAs(byte[].class));
        }
        return literal.getValue() instanceof Boolean truth ? Constant.ofValue(truth) : Constant.NULL;
    }
}
