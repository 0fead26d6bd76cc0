package org.legacyfmt.sql.bind;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Trait;
import org.legacyfmt.function.Lambda;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.sql.aggregate.AggregateForm;
import org.legacyfmt.sql.aggregate.Aggregates;
import org.legacyfmt.sql.aggregate.ResultType;
import org.legacyfmt.sql.aggregate.WindowForm;
import org.legacyfmt.sql.aggregate.Windows;
import org.legacyfmt.sql.lower.RowComparisons;
import org.legacyfmt.sql.lower.ScalarOperators;

/**
 * Makes bound expressions from bound operands. A call's type comes from resolving it on stand-ins: an operand that
 * depends on no row stands as itself, and any other as a column of its type.
 */
record TypeChecker(Binder binder) {
    private static final ImmutableSet<String> TYPED_BY_NEIGHBOUR = ImmutableSet.copyOf(Splitter.on(',')
            .split("=,<>,<,<=,>,>=,in,between,between symmetric,is distinct from,is not distinct from,+,-,*,/,%"));

    BoundExpression call(String name, SqlParserPos position, BoundExpression... operands) {
        return call(name, position, List.of(operands));
    }

    BoundExpression call(String name, SqlParserPos position, List<BoundExpression> operands) {
        if (!RowComparisons.takesRows(name) || !operands.stream().allMatch(operand -> operand.isCallOf("row"))) {
            return scalar(new Operation.Apply(name), position, operands);
        }
        int width = operands.get(0).operands().size();
        List<BoundExpression> fields = new ArrayList<>();
        for (BoundExpression row : operands) {
            if (row.operands().size() != width || width == 0) {
                throw binder.error(
                        SqlState.INVALID_QUERY,
                        "Cannot compare " + width + " column(s) with "
                                + row.operands().size(),
                        position);
            }
            fields.addAll(row.operands());
        }
        for (int first = width; first < fields.size(); first += width) {
            meet(
                    fields.subList(0, width),
                    Lists.transform(fields.subList(first, first + width), BoundExpression::type));
            meet(
                    fields.subList(first, first + width),
                    Lists.transform(fields.subList(0, width), BoundExpression::type));
        }
        return scalar(new Operation.RowTest(name, width), position, fields);
    }

    /** Where PostgreSQL's meaning does not fit, as in {@code len(generate_series(1, n))}, an operand has DuckDB's. */
    BoundExpression scalar(Operation.Scalar operation, SqlParserPos position, List<BoundExpression> operands) {
        try {
            return resolve(operation, position, operands);
        } catch (QueryException e) {
            List<BoundExpression> values =
                    operands.stream().map(this::asOneValue).toList();
            if (values.equals(operands)) {
                throw e;
            }
            return resolve(operation, position, values);
        }
    }

    private BoundExpression asOneValue(BoundExpression operand) {
        if (operand.operation() instanceof Operation.Unnest
                && operand.operands().get(0).operation() instanceof Operation.Apply call
                && call.returnsSet()
                && Functions.descriptors(call.name()).stream().anyMatch(form -> !form.has(Trait.RETURNS_SET))) {
            return resolve(
                    new Operation.Apply(call.name(), call.argumentNames(), false),
                    operand.position(),
                    operand.operands().get(0).operands());
        }
        return operand;
    }

    private BoundExpression resolve(Operation.Scalar operation, SqlParserPos position, List<BoundExpression> operands) {
        List<Expression> standIns = standIns(operands);
        Expression value = binder.at(position, () -> operation.apply(standIns, binder.start()));
        if (operation instanceof Operation.Apply call) {
            noteParameters(call.name(), operands, standIns, value.type());
        } else if (operation instanceof Operation.ArrayTest) {
            binder.parameters().noteMeeting(Lists.transform(operands, BoundExpression::type));
            expect(operands.get(1), DataType.array(operands.get(0).type()));
        }
        boolean nullable = value.isNullable(index -> operands.get(index).nullable());
        boolean isClosed = !(operation instanceof Operation.Volatile)
                && operands.stream().allMatch(operand -> operand.closed() != null);
        return limited(
                new BoundExpression(operation, operands, value.type(), nullable, position, isClosed ? value : null));
    }

    BoundExpression parameter(int index, SqlParserPos position) {
        Constant value = binder.parameters().value(index);
        return new BoundExpression(new Operation.Parameter(index), List.of(), value.type(), true, position, value);
    }

    BoundExpression aggregate(AggregateForm form, int ownLevel, SqlParserPos position, List<BoundExpression> operands) {
        int level = operands.stream().mapToInt(BoundExpression::level).max().orElse(-1);
        ResultType result = form.isGrouping()
                ? new ResultType(DataType.BIGINT, false)
                : binder.at(position, () -> Aggregates.resultType(form, standIns(operands)));
        return of(new Operation.Aggregate(form, level < 0 ? ownLevel : level), operands, result, position);
    }

    BoundExpression window(WindowForm form, SqlParserPos position, List<BoundExpression> operands) {
        ResultType result = binder.at(position, () -> Windows.resultType(new Windows.Use(form, standIns(operands))));
        return of(new Operation.Window(form), operands, result, position);
    }

    BoundExpression unnest(BoundExpression array, SqlParserPos position) {
        DataType type = array.type();
        if (type.kind() != Kind.ARRAY && type.kind() != Kind.NULL) {
            throw binder.error(SqlState.TYPE_MISMATCH, "UNNEST takes one ARRAY, not " + type, position);
        }
        return of(
                new Operation.Unnest(),
                List.of(array),
                new ResultType(type.kind() == Kind.NULL ? type : type.element(), true),
                position);
    }

    BoundExpression higherOrder(
            Operation.HigherOrder function, SqlParserPos position, List<BoundExpression> arrayAndBody) {
        List<Expression> standIns = standIns(arrayAndBody);
        Expression value = binder.at(
                position, () -> Functions.applyLambda(function.name(), Lambda.over(standIns.get(0)), standIns.get(1)));
        return of(
                function,
                arrayAndBody,
                new ResultType(value.type(), arrayAndBody.get(0).nullable()),
                position);
    }

    BoundExpression of(Operation operation, List<BoundExpression> operands, ResultType result, SqlParserPos position) {
        return limited(new BoundExpression(operation, operands, result.type(), result.nullable(), position, null));
    }

    /** Notes that each value is compared with one of a type. */
    void meet(List<BoundExpression> values, List<DataType> types) {
        for (int i = 0; i < values.size(); i++) {
            binder.parameters().noteMeeting(List.of(values.get(i).type(), types.get(i)));
            expect(values.get(i), types.get(i));
        }
    }

    /** Notes the type that a value should have, if it is a parameter. */
    void expect(BoundExpression value, DataType type) {
        if (value.operation() instanceof Operation.Parameter parameter) {
            binder.parameters().expect(parameter.index(), type);
        }
    }

    private void noteParameters(
            String name, List<BoundExpression> operands, List<Expression> standIns, DataType result) {
        if (binder.statement().parameterCount() == 0) {
            return;
        }
        List<DataType> types = Lists.transform(operands, BoundExpression::type);
        boolean isCast = name.equals(ScalarOperators.CAST) || name.equals(ScalarOperators.TRY_CAST);
        binder.parameters().noteMeeting(isCast ? List.of(types.get(0), result) : types);
        if (binder.parameters().areSet()) {
            return;
        }
        DataType neighbour = types.stream()
                .filter(type -> type.kind() != Kind.NULL)
                .findFirst()
                .orElse(DataType.NULL);
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).operation() instanceof Operation.Parameter) {
                boolean isWhen = name.equals("case") && i % 2 == 0 && i < operands.size() - 1;
                DataType type = isWhen || name.equals("and") || name.equals("or") || name.equals("not")
                        ? DataType.BOOLEAN
                        : isCast || name.equals("case")
                                ? result
                                : TYPED_BY_NEIGHBOUR.contains(name)
                                        ? neighbour
                                        : Functions.parameterType(name, standIns, i);
                expect(operands.get(i), type);
            }
        }
    }

    private BoundExpression limited(BoundExpression expression) {
        binder.limits().check(expression);
        return expression;
    }

    private static List<Expression> standIns(List<BoundExpression> operands) {
        List<Expression> standIns = new ArrayList<>();
        for (BoundExpression operand : operands) {
            standIns.add(requireNonNullElse(operand.closed(), new ColumnRef(standIns.size(), operand.type())));
        }
        return standIns;
    }
}
