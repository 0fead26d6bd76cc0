package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.exec.flow.Columns;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;
import org.legacyfmt.function.Arithmetic;
import org.legacyfmt.function.Comparison;
import org.legacyfmt.function.Comparisons;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;

/** Inputs past the sizes at which operators change their methods, which the random plans are too small to reach. */
class LargeInputsTest {
    private static final int ROWS = 150_000;
    private static final int ID = 1;
    private static final int SCATTERED = 2;
    private static final int TEXT = 3;
    private static final int GROUP = 4;
    private static final int TIME = 5;

    /** Every key but the id comes about one and a half times, and a few are NULL. */
    private static final MemoryTable TABLE = table();

    private static final List<Settings> SETTINGS =
            List.of(new Settings(3, Results.AMPLE, true), new Settings(3, 4 << 20, true));

    @Test
    void groupsOfFewRowsComeInTheOrderOfTheirFirstRows() {
        AggregateCall sum = AggregateCall.of(AggregateFunction.SUM, DataType.decimal(38, 0), List.of(ID));
        for (List<Integer> keys : List.of(List.of(ID), List.of(TEXT, SCATTERED, GROUP))) {
            Plan groups = new Plan.Aggregate(TABLE.scan(), keys, List.of(sum));
            gives(groups, Reference.rows(groups));
        }
    }

    @Test
    void aSortGoesRangeByRange() {
        Plan sort = new Plan.Sort(
                TABLE.scan(), List.of(new SortKey(GROUP, true, false), new SortKey(TEXT, false, true)), Long.MAX_VALUE);
        gives(sort, Reference.rows(sort));
    }

    @Test
    void aSortMayNameAKeyTwice() {
        Plan sort = new Plan.Sort(
                TABLE.scan(),
                List.of(new SortKey(GROUP, true, false), new SortKey(GROUP, false, true)),
                Long.MAX_VALUE);
        gives(sort, Reference.rows(sort));
    }

    @Test
    void aSortByKeysTooLongToSampleIsMerged() {
        Random random = new Random(2);
        List<List<Object>> rows = Stream.generate(
                        () -> List.<Object>of(0L, "x".repeat(100_000) + random.nextInt(50), random.nextLong()))
                .limit(200)
                .toList();
        MemoryTable table =
                new MemoryTable(List.of(DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT), List.of(rows), 2);
        Plan sort = new Plan.Sort(table.scan(), List.of(new SortKey(1, true, false)), Long.MAX_VALUE);
        gives(sort, Reference.rows(sort));
    }

    @Test
    void aLargeBuildSideWithFewKeysIsNumberedOnAllThreads() {
        Plan probe = MemoryTable.numbered(1, 2).scan();
        Plan join =
                new Plan.Join(JoinType.INNER, probe, TABLE.scan(), List.of(new JoinKey(ID, GROUP, false)), null, false);
        gives(join, Reference.rows(join));
    }

    @Test
    void aLargeBuildSideIsIndexedInPlace() {
        for (List<Integer> keys : List.of(List.of(ID), List.of(SCATTERED), List.of(TEXT, GROUP))) {
            Map<List<Object>, List<List<Object>>> byKey =
                    TABLE.rows().stream().collect(Collectors.groupingBy(row -> Columns.pick(row, keys)));
            Plan left = new Plan.Limit(TABLE.scan(), ROWS / 2, 20_000);
            gives(
                    new Plan.Join(
                            JoinType.INNER,
                            left,
                            TABLE.scan(),
                            keys.stream()
                                    .map(key -> new JoinKey(key, key, true))
                                    .toList(),
                            null,
                            false),
                    Reference.rows(left).stream()
                            .flatMap(row -> byKey.get(Columns.pick(row, keys)).stream()
                                    .map(match -> Reference.concat(row, match)))
                            .toList());
        }
    }

    @Test
    void anAsofJoinKeepsTheNearestOfManyRowsBetweenTwoLeftOnes() {
        for (boolean looksBack : List.of(true, false)) {
            Plan join = new Plan.AsofJoin(
                    true,
                    new Plan.Limit(TABLE.scan(), 1000, 12),
                    TABLE.scan(),
                    List.of(),
                    new JoinKey(TIME, TIME, false),
                    looksBack,
                    true,
                    null,
                    true);
            gives(join, Reference.rows(join));
        }
    }

    @Test
    void aBandJoinTestsOnlyThePairsWithinTheBand() {
        AtomicLong tested = new AtomicLong();
        Expression left = new ColumnRef(0, DataType.BIGINT);
        Expression right = new ColumnRef(1, DataType.BIGINT);
        Expression counted = new Call("counted", DataType.BOOLEAN, List.of(left, right), () -> (arguments, size) -> {
            tested.addAndGet(size);
            return DictionaryVector.constant(Values.single(DataType.BOOLEAN, true), size);
        });
        Expression near =
                Comparisons.compare(Comparison.LESS_OR_EQUAL, Arithmetic.subtract(left, right), Constant.of(2));
        Expression band = Logic.and(List.of(counted, Comparisons.compare(Comparison.LESS, right, left), near));
        for (boolean buildsLeft : List.of(true, false)) {
            tested.set(0);
            assertThat(Results.of(
                            new Plan.Join(JoinType.INNER, TABLE.scan(ID), TABLE.scan(ID), List.of(), band, buildsLeft)))
                    .hasSize(2 * ROWS - 3);
            assertThat(tested).hasValue(2 * ROWS - 3);
        }
    }

    private static void gives(Plan plan, List<List<Object>> expected) {
        for (Settings settings : SETTINGS) {
            List<List<Object>> actual = Results.of(plan, settings);
            assertThat(actual.size()).isEqualTo(expected.size());
            IntStream.range(0, actual.size())
                    .filter(row -> ValueOrder.compare(actual.get(row), expected.get(row)) != 0)
                    .findFirst()
                    .ifPresent(
                            row -> assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row)));
        }
    }

    private static MemoryTable table() {
        Random random = new Random(1);
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < ROWS; id++) {
            long key = random.nextInt(ROWS);
            rows.add(Arrays.asList(
                    0L, id, key * 1_000_003, key % 1000 == 0 && key < 5000 ? null : "key " + key, key % 7, (long)
                            random.nextInt(ROWS / 20)));
        }
        return new MemoryTable(
                List.of(
                        DataType.BIGINT,
                        DataType.BIGINT,
                        DataType.BIGINT,
                        DataType.VARCHAR,
                        DataType.BIGINT,
                        DataType.BIGINT),
                List.of(rows),
                Batch.MAX_ROWS);
    }
}
