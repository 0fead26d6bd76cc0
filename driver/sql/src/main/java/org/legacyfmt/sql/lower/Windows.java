package org.legacyfmt.sql.lower;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;
import org.legacyfmt.sql.bind.Meaning;
import org.legacyfmt.sql.bind.OpaqueOperators;

/** Adds the window functions of a select list to its input, with one operator for those that share an order. */
public final class Windows {
    private static final ImmutableSet<String> RANKS =
            ImmutableSet.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist");
    private static final ImmutableSet<String> NAMES = ImmutableSet.<String>builder()
            .addAll(RANKS)
            .add("ntile", "lead", "lag", "first_value", "last_value", "nth_value")
            .build();

    private final ExpressionLowering expressions;
    private final PlanBuilder rows;

    private record Order(List<Expression> partition, List<Expression> keys, List<Meaning.Direction> directions) {}

    private record Use(RexCall call, Meaning.Aggregate function, List<Expression> operands, FrameLowering frame) {}

    Windows(ExpressionLowering expressions, PlanBuilder rows) {
        this.expressions = expressions;
        this.rows = rows;
    }

    /** The functions that are not aggregates too. */
    public static ImmutableSet<String> names() {
        return NAMES;
    }

    void add(List<RexCall> calls) {
        Map<Order, List<Use>> groups = new LinkedHashMap<>();
        for (RexCall call : calls) {
            Meaning.Window window = (Meaning.Window) requireNonNull(OpaqueOperators.meaningOf(call));
            List<Expression> operands = expressions.lower(call.getOperands());
            int offsets = window.function().operandCount();
            int partition = offsets + 2;
            int order = partition + window.partitionKeys();
            FrameLowering frame = new FrameLowering(
                    window,
                    operands.subList(offsets, partition).stream()
                            .map(expressions::frameOffset)
                            .toList(),
                    operands.subList(order, operands.size()));
            groups.computeIfAbsent(
                            new Order(operands.subList(partition, order), frame.orderKeys(), window.order()),
                            key -> new ArrayList<>())
                    .add(new Use(call, window.function(), operands.subList(0, offsets), frame));
        }
        groups.forEach(this::add);
    }

    private void add(Order order, List<Use> uses) {
        List<WindowCall> calls = new ArrayList<>();
        List<Expression> results = uses.stream().map(use -> lower(use, calls)).toList();
        List<Integer> partition = rows.placeKeys(order.partition());
        List<SortKey> keys = IntStream.range(0, order.keys().size())
                .mapToObj(index -> rows.placeSortKey(
                        order.keys().get(index), order.directions().get(index)))
                .toList();
        List<Expression> added = rows.extend(input -> new Plan.Window(input, partition, keys, List.copyOf(calls)));
        for (int i = 0; i < uses.size(); i++) {
            expressions.define(uses.get(i).call(), results.get(i).mapColumns(column -> added.get(column.index())));
        }
    }

    /** Adds to the calls, and gives an expression in which column {@code i} is the result of call {@code i}. */
    private Expression lower(Use use, List<WindowCall> calls) {
        int first = calls.size();
        Frame frame = use.frame().placeIn(rows);
        List<AggregateCall> parts = new ArrayList<>();
        AggregateUse call = AggregateUse.of(use.function(), use.operands(), Accumulation.of(rows, parts));
        if (NAMES.contains(use.function().name())) {
            calls.add(function(call, frame));
            return new ColumnRef(first, calls.get(first).type());
        }
        Expression result = Aggregates.lower(call);
        parts.forEach(part -> calls.add(new WindowCall.Aggregated(part, frame)));
        return result.moveColumns(part -> first + part);
    }

    private WindowCall function(AggregateUse call, Frame frame) {
        Meaning.Aggregate form = call.form();
        String name = form.name();
        if (form.distinct() || form.filtered() || !form.order().isEmpty()) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, name + " is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY");
        }
        return switch (name) {
            case "ntile" -> new WindowCall.Tile(integer(call, call.onlyArgument()));
            case "lead", "lag" -> shift(call, name.equals("lag"));
            case "first_value", "last_value" -> nth(call, call.onlyArgument(), Constant.of(1), frame);
            case "nth_value" ->
                nth(call, call.arguments(2, 2).get(0), call.arguments().get(1), frame);
            default -> {
                call.arguments(0, 0);
                yield WindowCall.Rank.valueOf(Ascii.toUpperCase(name));
            }
        };
    }

    private WindowCall shift(AggregateUse call, boolean backward) {
        List<Expression> arguments = call.arguments(1, 3);
        List<Expression> values =
                CommonTypes.unify(call.form().name(), List.of(arguments.get(0), call.argumentOr(2, Constant.NULL)));
        return new WindowCall.Shift(
                values.get(0).type(),
                rows.place(values.get(0)),
                integer(call, call.argumentOr(1, Constant.of(1))),
                rows.place(values.get(1)),
                backward,
                call.form().ignoresNulls());
    }

    private WindowCall nth(AggregateUse call, Expression value, Expression position, Frame frame) {
        boolean fromEnd = call.form().name().equals("last_value");
        return new WindowCall.Nth(
                value.type(),
                rows.place(value),
                integer(call, position),
                fromEnd,
                call.form().ignoresNulls(),
                frame);
    }

    private int integer(AggregateUse call, Expression argument) {
        Kind kind = argument.type().kind();
        if (!kind.isInteger() && kind != Kind.NULL) {
            throw call.mismatch(argument);
        }
        return rows.place(Casts.cast(argument, DataType.BIGINT));
    }
}
