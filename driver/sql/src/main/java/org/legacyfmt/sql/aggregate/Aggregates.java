package org.legacyfmt.sql.aggregate;

import static java.util.Objects.requireNonNull;
import static org.legacyfmt.plan.AggregateFunction.ARG_MAX;
import static org.legacyfmt.plan.AggregateFunction.ARG_MIN;
import static org.legacyfmt.plan.AggregateFunction.MAX;
import static org.legacyfmt.plan.AggregateFunction.MIN;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.Conditions;
import org.legacyfmt.function.Keys;
import org.legacyfmt.function.scalar.Functions;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Plans;
import org.legacyfmt.sql.lower.PlanBuilder;

/** SQL's aggregates by name, each written in terms of the few that the engine has. */
public final class Aggregates {

    private static final ImmutableMap<String, Function<AggregateUse, Expression>> DEFINITIONS = definitions();

    private Aggregates() {}

    public static ImmutableSet<String> names() {
        return DEFINITIONS.keySet();
    }

    /** Checks the operands too. */
    public static ResultType resultType(AggregateForm form, List<Expression> operands) {
        List<AggregateCall> calls = new ArrayList<>();
        Expression result = lower(
                AggregateUse.of(form, form.guarded(operands), Accumulation.of(new PlanBuilder(Plans.ONE_ROW), calls)));
        return new ResultType(
                result.type(), result.isNullable(call -> calls.get(call).function() != AggregateFunction.COUNT));
    }

    static Expression lower(AggregateUse use) {
        return requireNonNull(DEFINITIONS.get(use.form().name())).apply(use);
    }

    public static Expression extreme(Accumulation rows, Expression value, boolean isGreatest) {
        return Keys.isKey(value.type())
                ? rows.pick(isGreatest ? MAX : MIN, value)
                : rows.distinctOn(List.of()).pick(isGreatest ? ARG_MAX : ARG_MIN, value, Keys.of(value));
    }

    private static ImmutableMap<String, Function<AggregateUse, Expression>> definitions() {
        ImmutableMap.Builder<String, Function<AggregateUse, Expression>> all = ImmutableMap.builder();
        Definer define = (names, body) -> Splitter.on(' ').split(names).forEach(name -> all.put(name, body));
        define.as("count", use -> use.accumulation().count(use.arguments().toArray(Expression[]::new)));
        define.as(
                "count_if countif",
                use -> use.accumulation()
                        .where(Conditions.of(use.onlyArgument()))
                        .count());
        define.as(
                "approx_count_distinct",
                use -> use.accumulation().distinctOn(use.arguments()).count(use.onlyArgument()));
        define.as("sum", use -> Sums.sum(use, use.onlyArgument()));
        define.as("avg mean", Sums::average);
        define.as("wavg weighted_avg", Sums::weightedAverage);
        define.as(
                "product", use -> use.accumulation().pick(AggregateFunction.PRODUCT, use.asDouble(use.onlyArgument())));
        define.as("min", use -> extreme(use.accumulation(), use.onlyArgument(), false));
        define.as("max", use -> extreme(use.accumulation(), use.onlyArgument(), true));
        define.as("bool_and every", use -> use.accumulation().pick(MIN, Conditions.of(use.onlyArgument())));
        define.as("bool_or", use -> use.accumulation().pick(MAX, Conditions.of(use.onlyArgument())));
        define.as("bit_and", use -> bits(use, AggregateFunction.BIT_AND));
        define.as("bit_or", use -> bits(use, AggregateFunction.BIT_OR));
        define.as("bit_xor", use -> bits(use, AggregateFunction.BIT_XOR));
        define.as("arg_min argmin min_by", use -> valueAt(use, ARG_MIN));
        define.as("arg_max argmax max_by", use -> valueAt(use, ARG_MAX));
        define.as("first", use -> end(use, AggregateFunction.FIRST, use.form().ignoresNulls()));
        define.as("last", use -> end(use, AggregateFunction.LAST, use.form().ignoresNulls()));
        define.as("any_value", use -> end(use, AggregateFunction.FIRST, true));
        define.as("string_agg group_concat listagg", Aggregates::joinedText);
        define.as("array_agg list", Aggregates::array);
        define.as("json_agg jsonb_agg", use -> scalar("$" + use.form().name(), array(use)));
        define.as("json_object_agg jsonb_object_agg", Aggregates::jsonObject);
        define.as("grouping grouping_id", use -> {
            throw new QueryException(SqlState.INVALID_QUERY, "GROUPING takes no OVER");
        });
        Statistics.define(define);
        RankAggregates.define(define);
        return all.buildOrThrow();
    }

    private static Expression bits(AggregateUse use, AggregateFunction function) {
        Expression value = use.onlyArgument();
        Kind kind = value.type().kind();
        if (!kind.isInteger() && kind != Kind.NULL) {
            throw use.mismatch(value);
        }
        return use.accumulation().pick(function, value);
    }

    /** Rows without a value are left out, as in DuckDB. */
    private static Expression valueAt(AggregateUse use, AggregateFunction function) {
        List<Expression> arguments = use.arguments(2, 2);
        return use.accumulation()
                .where(Conditions.isNotNull(arguments.get(0)))
                .pick(function, arguments.get(0), Keys.of(arguments.get(1)));
    }

    private static Expression end(AggregateUse use, AggregateFunction function, boolean skipsNulls) {
        Expression value = use.onlyArgument();
        return use.ordered()
                .where(skipsNulls ? Conditions.isNotNull(value) : Constant.TRUE)
                .pick(function, value);
    }

    private static Expression joinedText(AggregateUse use) {
        List<Expression> arguments = use.arguments(1, 2);
        if (arguments.get(0).type().kind() == Kind.VARBINARY) {
            Expression between = scalar(
                    "hex",
                    use.argumentOr(1, Constant.of(",")) instanceof Constant given
                            ? Casts.cast(given, DataType.VARBINARY)
                            : arguments.get(1));
            return scalar(
                    "unhex",
                    use.ordered().pick(AggregateFunction.STRING_AGG, scalar("hex", arguments.get(0)), between));
        }
        DataType text = DataType.VARCHAR.withCollation(arguments.get(0).type().collation());
        Expression separator = use.argumentOr(1, Constant.of(","));
        return use.ordered()
                .pick(
                        AggregateFunction.STRING_AGG,
                        Casts.cast(arguments.get(0), text),
                        Casts.cast(separator, DataType.VARCHAR));
    }

    private static Expression array(AggregateUse use) {
        Expression value = use.onlyArgument();
        return use.ordered()
                .where(use.form().ignoresNulls() ? Conditions.isNotNull(value) : Constant.TRUE)
                .call(AggregateFunction.ARRAY_AGG, DataType.array(value.type()), value);
    }

    private static Expression jsonObject(AggregateUse use) {
        Expression member = scalar("row", use.arguments(2, 2).toArray(Expression[]::new));
        return scalar(
                "$" + use.form().name(),
                use.ordered().call(AggregateFunction.ARRAY_AGG, DataType.array(member.type()), member));
    }

    /** Calls a scalar function that does not read the clock. */
    private static Expression scalar(String name, Expression... arguments) {
        return Functions.call(name, List.of(arguments), Instant.EPOCH);
    }

    /** Enters an aggregate under several names, with spaces between them. */
    interface Definer {
        void as(String names, Function<AggregateUse, Expression> body);
    }
}
