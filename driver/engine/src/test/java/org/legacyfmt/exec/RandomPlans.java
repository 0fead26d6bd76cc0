package org.legacyfmt.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.expression.OuterRef;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** Plans over {@link RandomMemoryTables}. */
final class RandomPlans {
    private static final List<Integer> KEYS = Columns.range(0, RandomMemoryTables.ARRAY);
    private static final int WIDTH = RandomMemoryTables.TYPES.size();

    private final Random random;
    private final RandomMemoryTables tables;

    RandomPlans(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        tables = new RandomMemoryTables(random);
    }

    /** A plan with the tables' columns, and no more than about so many rows. */
    Plan input(int maxRows) {
        return switch (random.nextInt(12)) {
            case 0, 1 -> new Plan.Filter(input(maxRows), BoxedConditions.less(key(), random.nextBoolean()));
            case 2 -> new Plan.Union(List.of(input(maxRows / 2), input(maxRows / 2)));
            case 3 -> new Plan.Limit(input(maxRows), random.nextInt(20), random.nextInt(maxRows + 1));
            case 4 -> sort(input(maxRows));
            case 5 -> eitherSide(join(tables.pick(List.of(JoinType.values())), input(maxRows / 8), input(8)));
            default -> tables.table(maxRows).scan();
        };
    }

    Plan sort(Plan input) {
        return new Plan.Sort(
                input, order(1, 3), tables.pick(List.of(Long.MAX_VALUE, Long.MAX_VALUE, 0L, 1L, 7L, 200L)));
    }

    Plan aggregate(Plan input) {
        return new Plan.Aggregate(input, several(0, 3, this::key), several(1, 4, this::call));
    }

    /** One row that depends on every row of the input, but not on their order. */
    Plan digest(Plan input) {
        List<AggregateCall> calls = new ArrayList<>();
        calls.add(AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of()));
        for (int column = 0; column < input.types().size(); column++) {
            calls.add(AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of(column)));
            if (input.types().get(column).equals(DataType.BIGINT)) {
                calls.add(AggregateCall.of(AggregateFunction.SUM, DataType.decimal(38, 0), List.of(column)));
            }
        }
        return new Plan.Aggregate(input, List.of(), calls);
    }

    Plan join(JoinType type, Plan left, Plan right) {
        return new Plan.Join(type, left, right, joinKeys(), residual(this::key), random.nextBoolean());
    }

    /** Up to three inequalities between the sides, each either way round. */
    private Expression residual(Supplier<Integer> columns) {
        List<Expression> tests = several(0, 3, () -> {
            int column = columns.get();
            int first = random.nextBoolean() ? 0 : WIDTH;
            return BoxedConditions.less(ref(column, first), ref(column, WIDTH - first));
        });
        return tests.isEmpty() || random.nextInt(4) == 0 ? null : Logic.and(tests);
    }

    Plan asofJoin(Plan left, Plan right) {
        int time = key();
        return new Plan.AsofJoin(
                random.nextBoolean(),
                left,
                right,
                joinKeys(),
                new JoinKey(time, time, false),
                random.nextBoolean(),
                random.nextBoolean(),
                random.nextBoolean() ? null : residual(this::key),
                random.nextBoolean());
    }

    Plan window(Plan input) {
        boolean byValue = random.nextInt(3) == 0;
        List<SortKey> order = byValue
                ? List.of(new SortKey(RandomMemoryTables.SMALL, random.nextBoolean(), random.nextBoolean()))
                : order(0, 2);
        return new Plan.Window(input, several(0, 2, this::key), order, several(1, 3, () -> windowCall(byValue)));
    }

    Plan unnest(Plan input) {
        Plan pairs = new Plan.Join(JoinType.INNER, input, input(4), List.of(), null, false);
        return new Plan.Unnest(
                pairs,
                List.of(RandomMemoryTables.ARRAY, WIDTH + RandomMemoryTables.ARRAY)
                        .subList(0, 1 + random.nextInt(2)));
    }

    Plan correlate(JoinType type, Plan input) {
        Plan inner = input(20);
        int column = key();
        return new Plan.Correlate(
                type,
                input,
                List.of(column),
                new Plan.Filter(
                        inner,
                        BoxedConditions.less(ref(column, 0), new OuterRef(0, RandomMemoryTables.TYPES.get(column)))));
    }

    Plan groupingSets(Plan input) {
        List<Integer> keys = several(1, 3, this::key);
        Supplier<List<Integer>> set = () -> Columns.range(0, keys.size()).stream()
                .filter(key -> random.nextBoolean())
                .toList();
        return new Plan.GroupingSets(input, keys, several(2, 4, set), several(0, 3, this::call));
    }

    /** A query that is read to its end twice side by side, and once in part. */
    Plan with(Plan query) {
        Plan scan = Plan.CteScan.of(1, "q", query.types());
        Plan few = new Plan.Limit(scan, 2, 5);
        return new Plan.With(
                1,
                "q",
                Plan.Materialization.DEFAULT,
                query,
                new Plan.Union(List.of(few, eitherSide(join(JoinType.LEFT, scan, few)), scan)));
    }

    /** Takes each column from either side of a join, but those that belong together from the same one. */
    private Plan eitherSide(Plan join) {
        List<Expression> columns = new ArrayList<>();
        for (int column = 0; column < WIDTH; column++) {
            boolean free = column != RandomMemoryTables.SMALL && column <= RandomMemoryTables.ARRAY;
            columns.add(ref(column, free && join.types().size() > WIDTH && random.nextBoolean() ? WIDTH : 0));
        }
        return new Plan.Project(join, columns);
    }

    private AggregateCall call() {
        AggregateFunction function = tables.pick(List.of(AggregateFunction.values()));
        int any = random.nextInt(RandomMemoryTables.ARRAY + 1);
        List<Integer> arguments = switch (function) {
            case COUNT -> several(0, 2, this::key);
            case SUM ->
                List.of(tables.pick(
                        List.of(RandomMemoryTables.SPARSE, RandomMemoryTables.DECIMAL, RandomMemoryTables.DOUBLE)));
            case MIN, MAX, MODE -> List.of(key());
            case ARG_MIN, ARG_MAX -> List.of(any, key());
            case FIRST, LAST, ARRAY_AGG -> List.of(any);
            case BIT_AND, BIT_OR, BIT_XOR -> List.of(RandomMemoryTables.SPARSE);
            case THIRD_MOMENT, FOURTH_MOMENT, PRODUCT -> List.of(RandomMemoryTables.DOUBLE);
            case CO_MOMENT ->
                List.of(
                        RandomMemoryTables.DOUBLE,
                        tables.pick(List.of(RandomMemoryTables.DOUBLE, RandomMemoryTables.FRACTION)));
            case PERCENTILE_FLOOR, PERCENTILE_CEILING, PERCENTILE_DISC -> List.of(key(), RandomMemoryTables.FRACTION);
            case STRING_AGG -> List.of(RandomMemoryTables.TEXT, RandomMemoryTables.TEXT);
        };
        DataType first = arguments.isEmpty() ? DataType.BIGINT : RandomMemoryTables.TYPES.get(arguments.get(0));
        DataType type = switch (function) {
            case COUNT -> DataType.BIGINT;
            case SUM -> first.kind().isFloating() ? first : DataType.decimal(38, first.scale());
            case ARRAY_AGG -> DataType.array(first);
            default -> first;
        };
        Integer filter = random.nextInt(4) == 0 ? RandomMemoryTables.FLAG : null;
        if (function == AggregateFunction.MODE) {
            List<SortKey> order = List.of(new SortKey(arguments.get(0), random.nextBoolean(), false));
            return new AggregateCall(function, type, arguments, filter, List.of(), order);
        }
        if (function == AggregateFunction.PERCENTILE_DISC && random.nextBoolean()) {
            int key = arguments.get(0);
            int value = random.nextBoolean() ? key : any;
            return new AggregateCall(
                    function,
                    RandomMemoryTables.TYPES.get(value),
                    List.of(value, RandomMemoryTables.FRACTION),
                    filter,
                    random.nextInt(3) == 0 ? List.of(key()) : List.of(),
                    List.of(new SortKey(key, random.nextBoolean(), false)));
        }
        boolean takesOrder = List.of(
                        AggregateFunction.FIRST,
                        AggregateFunction.LAST,
                        AggregateFunction.STRING_AGG,
                        AggregateFunction.ARRAY_AGG)
                .contains(function);
        return new AggregateCall(
                function, type, arguments, filter, distinctKeys(arguments), takesOrder ? order(0, 2) : List.of());
    }

    /** None, the arguments themselves, or any. */
    private List<Integer> distinctKeys(List<Integer> arguments) {
        if (random.nextInt(3) > 0) {
            return List.of();
        }
        return random.nextBoolean() && !arguments.contains(RandomMemoryTables.ARRAY)
                ? arguments.stream().distinct().toList()
                : several(1, 2, this::key);
    }

    private WindowCall windowCall(boolean byValue) {
        int value = random.nextInt(RandomMemoryTables.ARRAY + 1);
        DataType type = RandomMemoryTables.TYPES.get(value);
        Frame frame = new Frame(
                bound(byValue),
                bound(byValue),
                random.nextBoolean() ? Frame.Exclusion.NONE : tables.pick(List.of(Frame.Exclusion.values())));
        return switch (random.nextInt(8)) {
            case 0 -> tables.pick(List.of(WindowCall.Rank.values()));
            case 1 -> random.nextBoolean() ? new WindowCall.Tile(RandomMemoryTables.POSITIVE) : WindowCall.Rank.RANK;
            case 2 ->
                new WindowCall.Shift(
                        type, value, RandomMemoryTables.SMALL, value, random.nextBoolean(), random.nextBoolean());
            case 3 ->
                new WindowCall.Nth(
                        type, value, RandomMemoryTables.POSITIVE, random.nextBoolean(), random.nextBoolean(), frame);
            default -> new WindowCall.Aggregated(call(), frame);
        };
    }

    private Frame.Bound bound(boolean byValue) {
        if (random.nextBoolean()) {
            return random.nextInt(3) == 0 ? Frame.Edge.PEERS : Frame.Edge.UNBOUNDED;
        }
        return byValue
                ? new Frame.Value(
                        random.nextBoolean() ? RandomMemoryTables.SMALL_LESS_TWO : RandomMemoryTables.SMALL_PLUS_ONE)
                : new Frame.Rows(tables.pick(List.of(Long.MIN_VALUE, -70L, -2L, 0L, 1L, 30L, Long.MAX_VALUE)));
    }

    private List<JoinKey> joinKeys() {
        return several(0, random.nextInt(4), () -> {
            int column = key();
            return new JoinKey(column, column, random.nextInt(4) == 0);
        });
    }

    private List<SortKey> order(int min, int max) {
        return several(min, max, () -> new SortKey(key(), random.nextBoolean(), random.nextBoolean()));
    }

    private int key() {
        return tables.pick(KEYS);
    }

    private <T> List<T> several(int min, int max, Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(min, max + 1)).toList();
    }

    private static ColumnRef ref(int column, int offset) {
        return new ColumnRef(offset + column, RandomMemoryTables.TYPES.get(column));
    }
}
