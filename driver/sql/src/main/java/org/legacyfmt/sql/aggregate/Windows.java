package org.legacyfmt.sql.aggregate;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
import org.legacyfmt.sql.lower.Direction;
import org.legacyfmt.sql.lower.PlanBuilder;
import org.legacyfmt.sql.lower.RowCounts;

/** Adds the window functions of a select list to its input, with one operator for those that share an order. */
public final class Windows {
    private static final ImmutableSet<String> RANKS =
            ImmutableSet.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist");
    private static final ImmutableSet<String> NAMES = ImmutableSet.<String>builder()
            .addAll(RANKS)
            .add("ntile", "lead", "lag", "first_value", "last_value", "nth_value", "ema")
            .build();

    private final PlanBuilder rows;

    /** A call, with its operands over the rows. */
    public record Use(WindowForm form, List<Expression> operands) {}

    private record Order(List<Expression> partition, List<Expression> keys, List<Direction> directions) {}

    private record Framed(int index, AggregateForm function, List<Expression> operands, WindowFrame frame) {}

    private Windows(PlanBuilder rows) {
        this.rows = rows;
    }

    /** The functions that are not aggregates too. */
    public static ImmutableSet<String> names() {
        return NAMES;
    }

    /** Checks the operands too. */
    public static ResultType resultType(Use use) {
        List<DataType> types = new ArrayList<>();
        for (Expression operand : use.operands()) {
            types.add(operand.type());
        }
        AggregateForm function = use.form().function();
        DataType type = add(new PlanBuilder(new Plan.Values(types, List.of())), List.of(use))
                .get(0)
                .type();
        return new ResultType(
                type,
                NAMES.contains(function.name())
                        ? !RANKS.contains(function.name())
                        : Aggregates.resultType(function, use.operands().subList(0, function.operandCount()))
                                .nullable());
    }

    /** Gives the value of each call over the rows. */
    public static List<Expression> add(PlanBuilder rows, List<Use> uses) {
        Windows windows = new Windows(rows);
        Map<Order, List<Framed>> groups = new LinkedHashMap<>();
        for (int i = 0; i < uses.size(); i++) {
            windows.enter(i, uses.get(i), groups);
        }
        Expression[] results = new Expression[uses.size()];
        groups.forEach((order, sharing) -> windows.add(order, sharing, results));
        return List.of(results);
    }

    /** A GROUPS frame is a RANGE frame over the dense rank. */
    private void enter(int index, Use use, Map<Order, List<Framed>> groups) {
        WindowForm form = use.form();
        WindowForm.Extent extent = form.extent();
        int offsetsAt = form.function().operandCount();
        int keysAt = offsetsAt + 2 + form.partitionKeys();
        List<Expression> offsets = new ArrayList<>(use.operands().subList(offsetsAt, offsetsAt + 2));
        Order order = new Order(
                use.operands().subList(offsetsAt + 2, keysAt),
                use.operands().subList(keysAt, use.operands().size()),
                form.order());
        if (extent.unit() == WindowForm.Unit.GROUPS) {
            if (order.keys().isEmpty()) {
                throw new QueryException(SqlState.INVALID_QUERY, "GROUPS needs ORDER BY");
            }
            List<WindowForm.Bound> bounds = List.of(extent.start(), extent.end());
            for (int side = 0; side < 2; side++) {
                offsets.set(
                        side,
                        Constant.of(bounds.get(side).hasOffset() ? RowCounts.of(offsets.get(side), "GROUPS") : 0));
            }
            Expression rank = rows.number(WindowCall.Rank.DENSE_RANK, order.partition(), sortKeys(order));
            order = new Order(order.partition(), List.of(rank), List.of(Direction.ASCENDING));
        }
        WindowFrame frame = new WindowFrame(extent, order.directions(), offsets, order.keys());
        groups.computeIfAbsent(
                        new Order(order.partition(), frame.orderKeys(), order.directions()), key -> new ArrayList<>())
                .add(new Framed(
                        index,
                        form.function(),
                        form.function().guarded(use.operands().subList(0, offsetsAt)),
                        frame));
    }

    private List<SortKey> sortKeys(Order order) {
        return Streams.zip(order.keys().stream(), order.directions().stream(), rows::placeSortKey)
                .toList();
    }

    private void add(Order order, List<Framed> uses, Expression[] values) {
        List<WindowCall> calls = new ArrayList<>();
        List<Expression> results = uses.stream().map(use -> lower(use, calls)).toList();
        List<Integer> partition = rows.placeKeys(order.partition());
        List<SortKey> keys = sortKeys(order);
        List<Expression> added = rows.extend(input -> new Plan.Window(input, partition, keys, List.copyOf(calls)));
        for (int i = 0; i < uses.size(); i++) {
            values[uses.get(i).index()] = results.get(i).mapColumns(column -> added.get(column.index()));
        }
    }

    /** Adds to the calls, and gives an expression in which column {@code i} is the result of call {@code i}. */
    private Expression lower(Framed use, List<WindowCall> calls) {
        int first = calls.size();
        Frame frame = use.frame().placeIn(rows);
        List<AggregateCall> parts = new ArrayList<>();
        AggregateUse call = AggregateUse.of(use.function(), use.operands(), Accumulation.of(rows, parts))
                .overWindow();
        if (NAMES.contains(use.function().name())) {
            calls.add(function(call, frame));
            return new ColumnRef(first, calls.get(first).type());
        }
        Expression result = Aggregates.lower(call);
        parts.forEach(part -> calls.add(new WindowCall.Aggregated(part, frame)));
        return result.moveColumns(part -> first + part);
    }

    private WindowCall function(AggregateUse call, Frame frame) {
        AggregateForm form = call.form();
        String name = form.name();
        if (form.distinct() || form.filtered() || !form.order().isEmpty()) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, name + " is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY");
        }
        return switch (name) {
            case "ntile" -> new WindowCall.Tile(integer(call, call.onlyArgument()));
            case "ema" -> ema(call, frame);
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

    private WindowCall ema(AggregateUse call, Frame frame) {
        boolean endsHere = frame.end() == Frame.Edge.PEERS || frame.end().equals(new Frame.Rows(0));
        if (frame.start() != Frame.Edge.UNBOUNDED || !endsHere || frame.exclusion() != Frame.Exclusion.NONE) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "ema runs from the partition's start to the current row, and takes no other frame");
        }
        List<Expression> arguments = call.arguments(2, 2);
        return new WindowCall.Ema(
                rows.place(call.asDouble(arguments.get(0))),
                rows.place(call.asFraction(arguments.get(1), "The weight of ema")));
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
