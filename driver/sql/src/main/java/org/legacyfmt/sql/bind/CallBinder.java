package org.legacyfmt.sql.bind;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.function.Lambda;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.sql.aggregate.Aggregates;
import org.legacyfmt.sql.aggregate.ResultType;
import org.legacyfmt.sql.aggregate.Windows;
import org.legacyfmt.sql.lower.ScalarOperators;
import org.legacyfmt.sql.syntax.StandIn;

/** Binds the call of a scalar or set-returning function, with its named arguments, lambdas and whole rows. */
final class CallBinder {
    private static final ImmutableSet<String> WITHOUT_BRACKETS = ImmutableSet.copyOf(Splitter.on(' ')
            .split("current_catalog current_schema current_date current_time current_timestamp localtime"
                    + " localtimestamp current_user session_user system_user user"));

    /** These take a whole row as an object with its columns' names. */
    private static final ImmutableSet<String> TO_JSON =
            ImmutableSet.of("row_to_json", "to_json", "to_jsonb", "json_agg", "jsonb_agg");

    private final ExpressionBinder expressions;
    private final Binder binder;

    CallBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binder = expressions.binder();
    }

    BoundExpression bind(SqlCall call) {
        String name = ExpressionBinder.nameOf(call);
        SqlParserPos position = call.getParserPosition();
        StandIn standIn = StandIn.of(call);
        if (standIn != null) {
            return standIn(standIn, call);
        }
        if (call.getFunctionQuantifier() != null) {
            throw binder.error(SqlState.INVALID_QUERY, name + " is not an aggregate, so it takes no DISTINCT", call);
        }
        if (name.equals("unnest")) {
            if (call.operandCount() != 1) {
                throw binder.error(SqlState.TYPE_MISMATCH, "Outside FROM, UNNEST takes one ARRAY", call);
            }
            return binder.types().unnest(expressions.allowingSets(false).bind(call.operand(0)), position);
        }
        if (Functions.takesLambda(name) && call.operandCount() == 2 && call.operand(1) instanceof SqlLambda lambda) {
            return higherOrder(name, call, lambda);
        }
        return expressions.allowsSets() && Functions.returnsSet(name)
                ? binder.types().unnest(call(call, true), position)
                : call(call, false);
    }

    /** A set-returning call gives the array of its rows. */
    BoundExpression call(SqlCall call, boolean returnsSet) {
        String name = ExpressionBinder.nameOf(call);
        requireScalar(name, call);
        List<String> names = new ArrayList<>();
        List<BoundExpression> operands = new ArrayList<>();
        for (SqlNode argument : call.getOperandList()) {
            if (argument.getKind() == SqlKind.ARGUMENT_ASSIGNMENT && argument instanceof SqlCall named) {
                names.add(Ascii.toLowerCase(named.<SqlIdentifier>operand(1).getSimple()));
                operands.add(argument(name, named.operand(0)));
            } else if (names.isEmpty()) {
                operands.add(argument(name, argument));
            } else {
                throw binder.error(
                        SqlState.SYNTAX_ERROR, "An argument without a name cannot follow one with a name", argument);
            }
        }
        if (Set.copyOf(names).size() < names.size()) {
            throw binder.error(SqlState.SYNTAX_ERROR, "Two arguments have the same name", call);
        }
        return apply(new Operation.Apply(name, names, returnsSet), call.getParserPosition(), operands);
    }

    /** Such as {@code current_date}. */
    Optional<BoundExpression> withoutBrackets(SqlIdentifier word) {
        String name = Ascii.toLowerCase(String.join(".", word.names));
        return WITHOUT_BRACKETS.contains(name)
                ? Optional.of(apply(new Operation.Apply(name), word.getParserPosition(), List.of()))
                : Optional.empty();
    }

    BoundExpression argument(String function, SqlNode argument) {
        Optional<ColumnResolver.WholeRow> whole = TO_JSON.contains(function) && argument instanceof SqlIdentifier name
                ? expressions.columns().wholeRow(name)
                : Optional.empty();
        if (whole.isEmpty()) {
            return expressions.bind(argument);
        }
        List<BoundExpression> members = new ArrayList<>();
        for (ColumnResolver.Reference column : whole.get().columns()) {
            members.add(BoundExpression.literal(Constant.of(column.field().label()), argument.getParserPosition()));
            members.add(column.value());
        }
        return whereFound(whole.get(), binder.types().call("$json_row", argument.getParserPosition(), members));
    }

    /** A table's columns as a ROW. */
    Optional<BoundExpression> wholeRow(SqlIdentifier table) {
        return expressions
                .columns()
                .wholeRow(table)
                .map(whole -> whereFound(
                        whole,
                        binder.types()
                                .call(
                                        "row",
                                        table.getParserPosition(),
                                        Lists.transform(whole.columns(), ColumnResolver.Reference::value))));
    }

    void requireScalar(String name, SqlNode place) {
        boolean exists = Functions.exists(name) || SessionFunctions.names().contains(name);
        if (!exists || !Character.isLetter(name.charAt(0))) {
            List<String> known = new ArrayList<>(Aggregates.names());
            known.addAll(Windows.names());
            known.addAll(SessionFunctions.names());
            Arrays.stream(ScalarFunction.Category.values())
                    .map(Functions::names)
                    .forEach(known::addAll);
            throw binder.notFound(SqlState.UNKNOWN_FUNCTION, "Function \"" + name + "\" not found", name, known, place);
        }
    }

    private BoundExpression apply(Operation.Apply call, SqlParserPos position, List<BoundExpression> operands) {
        if (operands.isEmpty() && SessionFunctions.names().contains(call.name())) {
            return BoundExpression.literal(SessionFunctions.value(call.name(), binder.namespace()), position);
        }
        return binder.types()
                .scalar(
                        Functions.isRandom(call.name()) ? new Operation.Volatile(call, position) : call,
                        position,
                        operands);
    }

    private BoundExpression whereFound(ColumnResolver.WholeRow whole, BoundExpression value) {
        SqlParserPos position = value.position();
        return whole.isPresent().nullable()
                ? binder.types()
                        .call(
                                "case",
                                position,
                                whole.isPresent(),
                                value,
                                BoundExpression.literal(Constant.NULL, position))
                : value;
    }

    private BoundExpression standIn(StandIn standIn, SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        String operator = switch (standIn) {
            case CAST -> ScalarOperators.CAST;
            case TRY_CAST -> ScalarOperators.TRY_CAST;
            case INTERVAL -> ScalarOperators.INTERVAL;
            case OPERATOR -> call.<SqlLiteral>operand(0).getValueAs(String.class);
            default -> throw binder.error(SqlState.SYNTAX_ERROR, "Expected a value", call);
        };
        if (standIn != StandIn.OPERATOR && operands.size() != 2) {
            throw binder.error(SqlState.SYNTAX_ERROR, "Expected one value", call);
        }
        List<SqlNode> arguments = standIn == StandIn.OPERATOR ? operands.subList(1, operands.size()) : operands;
        return binder.types().call(operator, call.getParserPosition(), expressions.bindAll(arguments));
    }

    private BoundExpression higherOrder(String name, SqlCall call, SqlLambda lambda) {
        List<String> names = SqlIdentifier.simpleNames(lambda.getParameters());
        if (names.isEmpty() || names.size() > 2) {
            throw binder.error(
                    SqlState.INVALID_QUERY, "A lambda takes an element, or an element and its position", lambda);
        }
        BoundExpression array = expressions.allowingSets(false).bind(call.operand(0));
        Lambda typed = binder.at(array.position(), () -> Lambda.over(new ColumnRef(0, array.type())));
        int depth = expressions.lambdas().size();
        Map<String, BoundExpression> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < names.size(); i++) {
            ResultType type = new ResultType((i == 0 ? typed.element() : typed.index()).type(), i == 0);
            parameters.put(
                    names.get(i),
                    binder.types()
                            .of(
                                    new Operation.LambdaVariable(depth, i == 1),
                                    List.of(),
                                    type,
                                    lambda.getParserPosition()));
        }
        BoundExpression body = expressions.inLambda(parameters).bind(lambda.getExpression());
        return binder.types()
                .higherOrder(new Operation.HigherOrder(name, depth), call.getParserPosition(), List.of(array, body));
    }
}
