package org.legacyfmt.function;

import static org.legacyfmt.expression.Trait.CHEAP;
import static org.legacyfmt.expression.Trait.INFALLIBLE;
import static org.legacyfmt.expression.Trait.NEVER_NULL;
import static org.legacyfmt.expression.Trait.SELECTIVE;
import static org.legacyfmt.expression.Trait.SKIPS_NULLS;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Case;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;

/** NOT, the tests for NULL and truth, and CASE with its abbreviations. */
public final class Conditions {
    public static final String IS_NULL = Call.IS_NULL;
    public static final String NOT = Call.NOT;

    private static final String COALESCE = "COALESCE";

    private Conditions() {}

    /** Checks that an expression is a condition. */
    public static Expression of(Expression condition) {
        Expression read = CommonTypes.readAs(condition, DataType.BOOLEAN);
        if (read.type().kind() != Kind.BOOLEAN && read.type().kind() != Kind.NULL) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "A condition must be BOOLEAN, not " + read.type());
        }
        return Casts.cast(read, DataType.BOOLEAN);
    }

    /** Pushes the negation down to the comparisons, where a scan can use it. */
    public static Expression not(Expression operand) {
        Expression condition = of(operand);
        if (condition instanceof Logic logic) {
            List<Expression> negated = Lists.transform(logic.arguments(), Conditions::not);
            return logic.isAnd() ? Logic.or(negated) : Logic.and(negated);
        }
        if (condition instanceof Call call) {
            Optional<Comparison> comparison = Comparison.bySymbol(call.name());
            if (comparison.isPresent()) {
                return Comparisons.call(comparison.get().negated(), call.arguments());
            }
            if (call.name().equals(NOT)) {
                return call.arguments().get(0);
            }
        }
        return Calls.with(
                Calls.longs(
                        NOT, DataType.BOOLEAN, List.of(condition), Conditions::flip, values -> !(Boolean) values[0]),
                INFALLIBLE,
                CHEAP);
    }

    public static Expression isNull(Expression value) {
        return Calls.of(
                IS_NULL, DataType.BOOLEAN, List.of(value), Set.of(NEVER_NULL, INFALLIBLE, CHEAP, SELECTIVE), () -> {
                    Buffers buffers = new Buffers();
                    return (arguments, size) -> {
                        boolean[] nulls = buffers.anyNull(arguments, size);
                        long[] result = buffers.longs(size);
                        for (int row = 0; row < size; row++) {
                            result[row] = nulls != null && nulls[row] ? 1 : 0;
                        }
                        return new LongVector(result, null, size);
                    };
                });
    }

    public static Expression isNotNull(Expression value) {
        return not(isNull(value));
    }

    public static Expression isTrue(Expression condition) {
        return when(condition, Constant.TRUE, Constant.FALSE);
    }

    public static Expression when(Expression condition, Expression result, Expression otherwise) {
        return choose(List.of(condition, result, otherwise));
    }

    /** CASE, from each condition and its result in turn, and then the result if none holds. */
    public static Expression choose(List<Expression> parts) {
        List<Expression> branches = new ArrayList<>();
        for (int i = 1; i < parts.size(); i += 2) {
            branches.add(parts.get(i));
        }
        branches.add(parts.get(parts.size() - 1));
        List<Expression> unified = CommonTypes.unify("CASE", branches);
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        int branch = 0;
        for (; branch < unified.size() - 1; branch++) {
            Expression condition = of(parts.get(2 * branch));
            if (condition.equals(Constant.TRUE)) {
                break;
            }
            if (!(condition instanceof Constant)) {
                conditions.add(condition);
                results.add(unified.get(branch));
            }
        }
        Expression otherwise = unified.get(branch);
        return conditions.isEmpty() ? otherwise : new Case(otherwise.type(), conditions, results, otherwise);
    }

    public static Expression coalesce(List<Expression> values) {
        List<Expression> unified = CommonTypes.unify(COALESCE, values);
        // The kernel computes every argument, so it serves only where no fallback can fail. Otherwise CASE evaluates
        // them lazily.
        if (!(unified.get(0) instanceof Constant)
                && values.stream().skip(1).allMatch(value -> value.arguments().isEmpty())) {
            DataType type = unified.get(0).type();
            return Calls.of(
                    COALESCE,
                    type,
                    unified,
                    Set.of(SKIPS_NULLS, INFALLIBLE, CHEAP),
                    () -> new CoalesceKernel(type, unified.size()));
        }
        List<Expression> parts = new ArrayList<>();
        for (Expression value : unified.subList(0, unified.size() - 1)) {
            parts.add(isNotNull(value));
            parts.add(value);
        }
        parts.add(unified.get(unified.size() - 1));
        return choose(parts);
    }

    public static Expression nullIf(Expression value, Expression other) {
        return when(Comparisons.compare(Comparison.EQUAL, value, other), Constant.NULL, value);
    }

    private static boolean flip(long[][] arguments, long[] result, int size) {
        for (int row = 0; row < size; row++) {
            result[row] = arguments[0][row] ^ 1;
        }
        return true;
    }
}
