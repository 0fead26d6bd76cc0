package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Every operator gives the reference's rows in the reference's order, whatever the threads and the memory. */
class OperatorPropertiesTest {
    private static final List<Settings> SETTINGS = List.of(
            new Settings(1, Results.AMPLE, false),
            new Settings(1, Results.AMPLE, true),
            new Settings(4, Results.AMPLE, true),
            new Settings(2, 40_000, true));

    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void sorts(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.sort(plans.input(seed % 4 == 0 ? 6000 : 500)));
    }

    @Property(seed = "11", tries = 150, shrinking = ShrinkingMode.OFF)
    void findsTheFirstFewOfAScanOfManySplits(@ForAll long seed) {
        Random random = new Random(seed);
        RandomMemoryTables tables = new RandomMemoryTables(random);
        Plan scan = tables.tableOfManySplits().scan();
        Plan rows = random.nextBoolean()
                ? scan
                : new Plan.Filter(scan, new ColumnRef(RandomMemoryTables.FLAG, DataType.BOOLEAN));
        List<SortKey> keys = random.ints(1 + random.nextInt(2), 0, RandomMemoryTables.ARRAY)
                .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        agrees(new Plan.Sort(rows, keys, 1 + random.nextInt(12)));
    }

    @Property(seed = "12", tries = 150, shrinking = ShrinkingMode.OFF)
    void findsTheExtremesOfAScanOfManySplits(@ForAll long seed) {
        Random random = new Random(seed);
        Plan scan = new RandomMemoryTables(random).tableOfManySplits().scan();
        Plan rows = random.nextInt(3) > 0
                ? scan
                : new Plan.Filter(scan, new ColumnRef(RandomMemoryTables.FLAG, DataType.BOOLEAN));
        List<AggregateCall> calls = random.ints(1 + random.nextInt(4), 0, RandomMemoryTables.ARRAY)
                .mapToObj(column -> AggregateCall.of(
                        random.nextBoolean() ? AggregateFunction.MIN : AggregateFunction.MAX,
                        RandomMemoryTables.TYPES.get(column),
                        List.of(column)))
                .toList();
        AggregateCall count = AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of());
        agrees(new Plan.Aggregate(rows, List.of(), random.nextBoolean() ? calls : Columns.append(calls, count)));
    }

    @Property(seed = "2", tries = 80, shrinking = ShrinkingMode.OFF)
    void groups(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.aggregate(plans.input(seed % 8 == 0 ? 3000 : 300)));
    }

    @Property(seed = "8", tries = 25, shrinking = ShrinkingMode.OFF)
    void sortsGroupsByAllOrSomeOfTheirKeys(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        Plan.Aggregate groups = (Plan.Aggregate) plans.aggregate(plans.input(300));
        int keys = groups.keys().size();
        if (keys > 0) {
            int sorted = seed % 2 == 0 ? keys : 1;
            agrees(new Plan.Sort(groups, RowOrder.ascending(Columns.range(0, sorted)), 20));
        }
    }

    @Property(seed = "3", tries = 80, shrinking = ShrinkingMode.OFF)
    void joins(@ForAll long seed, @ForAll JoinType type, @ForAll boolean inAnyOrder) {
        RandomPlans plans = new RandomPlans(seed);
        Plan join = plans.join(type, plans.input(seed % 2 == 0 ? 400 : 40), plans.input(seed % 2 == 0 ? 40 : 400));
        agrees(inAnyOrder ? plans.digest(join) : join);
    }

    @Property(seed = "4", tries = 80, shrinking = ShrinkingMode.OFF)
    void asofJoins(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.asofJoin(plans.input(300), plans.input(600)));
    }

    @Property(seed = "5", tries = 100, shrinking = ShrinkingMode.OFF)
    void windows(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.window(plans.input(160)));
    }

    @Property(seed = "6", tries = 10, shrinking = ShrinkingMode.OFF)
    void unnests(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.unnest(plans.input(2000)));
    }

    @Property(seed = "7", tries = 12, shrinking = ShrinkingMode.OFF)
    void correlates(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        List<JoinType> types = List.of(JoinType.INNER, JoinType.LEFT, JoinType.SEMI, JoinType.ANTI);
        agrees(plans.correlate(types.get(Math.floorMod(seed, types.size())), plans.input(30)));
    }

    @Property(seed = "9", tries = 30, shrinking = ShrinkingMode.OFF)
    void groupsBySeveralSets(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.groupingSets(plans.input(seed % 8 == 0 ? 2000 : 200)));
    }

    @Property(seed = "10", tries = 10, shrinking = ShrinkingMode.OFF)
    void sharesAWithQuery(@ForAll long seed) {
        RandomPlans plans = new RandomPlans(seed);
        agrees(plans.with(plans.input(3000)));
    }

    private static void agrees(Plan plan) {
        List<List<Object>> expected = Reference.rows(plan);
        for (Settings settings : SETTINGS) {
            List<List<Object>> actual = Results.of(plan, settings);
            Supplier<String> context = () -> settings + "\n" + String.join("\n", PlanText.lines(plan));
            for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
                if (ValueOrder.compare(actual.get(row), expected.get(row)) != 0) {
                    assertThat(actual.get(row))
                            .as("row %d with %s", row, context.get())
                            .isEqualTo(expected.get(row));
                }
            }
            assertThat(actual.size()).as(context).isEqualTo(expected.size());
        }
    }
}
