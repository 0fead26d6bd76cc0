package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.plan.AggregateFunction.BIT_XOR;
import static org.legacyfmt.plan.AggregateFunction.CO_MOMENT;
import static org.legacyfmt.plan.AggregateFunction.MIN;
import static org.legacyfmt.plan.AggregateFunction.PERCENTILE_DISC;
import static org.legacyfmt.plan.AggregateFunction.SUM;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.exec.sort.RowOrder;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** Windows and percentiles over partitions that have many pages, and that do not fit in memory. */
class LargePartitionsTest {
    private static final int ROWS = 140_000;
    private static final int ID = 1;
    private static final int SCATTERED = 2;
    /** Three fifths of the rows have 0, and the others are in groups of a few. */
    private static final int SKEWED = 3;

    private static final int FRACTION = 4;
    private static final int PRICE = 5;
    private static final int WIDTH = 6;
    private static final Settings SPILLING = new Settings(3, 2 << 20, true);
    private static final Settings AMPLE = new Settings(3, Results.AMPLE, true);
    private static final Frame GROWING = new Frame(Frame.Edge.UNBOUNDED, Frame.Edge.PEERS, Frame.Exclusion.NONE);
    private static final MemoryTable TABLE = table(ROWS);

    @Test
    void onePartitionIsSortedAndReadFromDisk() {
        List<List<Object>> rows = Results.of(
                new Plan.Window(
                        TABLE.scan(),
                        List.of(),
                        List.of(new SortKey(ID, true, false)),
                        List.of(
                                WindowCall.Rank.CUME_DIST,
                                over(GROWING, SUM, ID),
                                over(rows(-3000, 10), PERCENTILE_DISC, SCATTERED, FRACTION),
                                over(rows(-300, 0), BIT_XOR, SCATTERED),
                                over(rows(1, 5000), MIN, SCATTERED))),
                SPILLING);

        assertThat(rows).hasSize(ROWS);
        for (int row = 0; row < ROWS - 1; row += 997) {
            long[] near = values(rows, row - 3000, row + 10).sorted().toArray();
            assertThat(rows.get(row).subList(WIDTH, WIDTH + 5))
                    .containsExactly(
                            (row + 1.0) / ROWS,
                            LongStream.range(ROWS - 1 - row, ROWS).sum(),
                            near[(near.length * 3 + 9) / 10 - 1],
                            values(rows, row - 300, row).reduce(0, (a, b) -> a ^ b),
                            values(rows, row + 1, row + 5000).min().orElseThrow());
        }
    }

    @Test
    void threadsShareOnePartition() {
        Plan window = new Plan.Window(
                TABLE.scan(),
                List.of(),
                RowOrder.ascending(List.of(SKEWED)),
                List.of(
                        WindowCall.Rank.DENSE_RANK,
                        WindowCall.Rank.RANK,
                        over(GROWING, SUM, ID),
                        over(rows(-7, 2), MIN, SCATTERED),
                        over(GROWING, SUM, PRICE)));

        assertThat(Results.of(window, AMPLE)).isEqualTo(Results.of(window, new Settings(1, Results.AMPLE, true)));
    }

    @Test
    void framesThatDoNotFitInMemoryHavePercentilesAndDistinctCounts() {
        AggregateCall distinct = new AggregateCall(
                AggregateFunction.COUNT, DataType.BIGINT, List.of(SCATTERED), null, List.of(SCATTERED), List.of());
        Plan window = new Plan.Window(
                TABLE.scan(),
                List.of(),
                RowOrder.ascending(List.of(ID)),
                List.of(
                        over(GROWING, PERCENTILE_DISC, SCATTERED, FRACTION),
                        over(rows(-120_000, 5), PERCENTILE_DISC, SCATTERED, FRACTION),
                        new WindowCall.Aggregated(distinct, GROWING)));

        List<List<Object>> rows = Results.of(window, new Settings(3, 1 << 20, true));

        for (int row = 0; row < ROWS; row += 9973) {
            long[] all = values(rows, 0, row).sorted().toArray();
            long[] recent = values(rows, row - 120_000, row + 5).sorted().toArray();
            assertThat(rows.get(row).subList(WIDTH, WIDTH + 3))
                    .containsExactly(
                            all[(all.length * 3 + 9) / 10 - 1], recent[(recent.length * 3 + 9) / 10 - 1], row + 1L);
        }
    }

    @Test
    void slidingDistinctAggregatesAndModesNeedNoRoomForTheirFrames() {
        List<Integer> skewed = List.of(SKEWED);
        Frame wide = rows(-100_000, 5);
        Frame shrinking = new Frame(new Frame.Rows(0), Frame.Edge.UNBOUNDED, Frame.Exclusion.NONE);
        Plan window = new Plan.Window(
                TABLE.scan(),
                List.of(),
                RowOrder.ascending(List.of(ID)),
                List.of(
                        new WindowCall.Aggregated(
                                new AggregateCall(
                                        AggregateFunction.COUNT,
                                        DataType.BIGINT,
                                        List.of(SCATTERED),
                                        null,
                                        List.of(SCATTERED),
                                        List.of()),
                                shrinking),
                        new WindowCall.Aggregated(
                                new AggregateCall(SUM, DataType.BIGINT, skewed, null, skewed, List.of()), wide),
                        new WindowCall.Aggregated(
                                new AggregateCall(
                                        AggregateFunction.MODE,
                                        DataType.DOUBLE,
                                        List.of(PRICE),
                                        null,
                                        List.of(),
                                        RowOrder.ascending(List.of(PRICE))),
                                wide)));
        List<List<Object>> rows = Results.of(window, SPILLING);
        for (int row = 0; row < ROWS; row += 9973) {
            List<List<Object>> frame = rows.subList(Math.max(0, row - 100_000), Math.min(ROWS, row + 6));
            Map<Object, Long> prices = frame.stream()
                    .collect(Collectors.groupingBy(values -> values.get(PRICE), TreeMap::new, Collectors.counting()));
            assertThat(rows.get(row).subList(WIDTH, WIDTH + 3))
                    .containsExactly(
                            (long) ROWS - row,
                            frame.stream()
                                    .mapToLong(values -> (Long) values.get(SKEWED))
                                    .distinct()
                                    .sum(),
                            Collections.max(prices.entrySet(), Map.Entry.comparingByValue())
                                    .getKey());
        }
    }

    @Test
    void growingFramesCarryTheirStatesFromBatchToBatch() {
        Frame ahead = new Frame(Frame.Edge.UNBOUNDED, new Frame.Rows(3), Frame.Exclusion.NONE);
        List<List<Object>> expected = new ArrayList<>();
        for (List<List<Object>> partition : partitions()) {
            long[] running = partition.stream()
                    .mapToLong(row -> (Long) row.get(SCATTERED))
                    .toArray();
            Arrays.parallelPrefix(running, (a, b) -> a ^ b);
            for (int row = 0; row < running.length; row++) {
                expected.add(
                        Reference.concat(partition.get(row), List.of(running[Math.min(row + 3, running.length - 1)])));
            }
        }
        Plan window = new Plan.Window(
                TABLE.scan(),
                List.of(SKEWED),
                RowOrder.ascending(List.of(ID)),
                List.of(over(ahead, BIT_XOR, SCATTERED)));
        assertThat(Results.of(window, AMPLE)).isEqualTo(expected);
        assertThat(Results.of(window, SPILLING)).isEqualTo(expected);
    }

    @Test
    void percentilesAreFoundBeyondTheSampledValues() {
        // The extremes lie in one page that is not sampled, and span all the longs.
        List<Long> values = LongStream.range(0, ROWS)
                .mapToObj(row -> row == 3000 ? Long.MIN_VALUE : row == 3001 ? Long.MAX_VALUE : row % 1000)
                .toList();
        MemoryTable table = new MemoryTable(
                List.of(DataType.BIGINT, DataType.BIGINT, DataType.DOUBLE, DataType.DOUBLE, DataType.DOUBLE),
                List.of(values.stream()
                        .map(value -> List.<Object>of(0L, value, 0.0, 0.5, 1.0))
                        .toList()),
                Batch.MAX_ROWS);
        List<AggregateCall> calls = IntStream.of(2, 3, 4)
                .mapToObj(fraction -> AggregateCall.of(PERCENTILE_DISC, DataType.BIGINT, List.of(1, fraction)))
                .toList();

        assertThat(Results.of(new Plan.Aggregate(table.scan(), List.of(), calls), AMPLE))
                .containsExactly(List.of(
                        Long.MIN_VALUE, values.stream().sorted().toList().get(ROWS / 2 - 1), Long.MAX_VALUE));
    }

    @Test
    void skewedPartitionsComeInTheOrderOfTheirKeys() {
        List<List<Object>> expected = new ArrayList<>();
        for (List<List<Object>> partition : partitions()) {
            long total = 0;
            for (List<Object> row : partition) {
                total += (Long) row.get(ID);
                expected.add(Reference.concat(row, List.of(total)));
            }
        }
        Plan window = new Plan.Window(
                TABLE.scan(), List.of(SKEWED), RowOrder.ascending(List.of(ID)), List.of(over(GROWING, SUM, ID)));

        assertThat(Results.of(window, AMPLE)).isEqualTo(expected);
        assertThat(Results.of(window, SPILLING)).isEqualTo(expected);
    }

    @Test
    void aLimitKeepsTheFirstRowsOfEachPartitionAndDropsMostOthers() {
        List<SortKey> order = List.of(new SortKey(SCATTERED, true, false));
        List<List<Object>> kept = Results.of(
                new Plan.Window(TABLE.scan(), List.of(SKEWED), order, List.of(WindowCall.Rank.ROW_NUMBER), 3), AMPLE);

        assertThat(kept).hasSizeLessThan(ROWS / 2);
        assertThat(kept.stream()
                        .filter(row -> (Long) row.get(WIDTH) <= 3)
                        .map(row -> row.subList(0, WIDTH))
                        .toList())
                .isEqualTo(partitions().stream()
                        .flatMap(rows ->
                                rows.stream().sorted(Reference.order(order)).limit(3))
                        .toList());
    }

    @Test
    void percentilesOfLargeGroupsAreSelected() {
        for (int column : List.of(SCATTERED, SKEWED, PRICE)) {
            AggregateCall call =
                    AggregateCall.of(PERCENTILE_DISC, TABLE.scan().types().get(column), List.of(column, FRACTION));
            Object expected = TABLE.rows().stream()
                    .map(row -> row.get(column))
                    .sorted()
                    .toList()
                    .get(ROWS * 3 / 10 - 1);

            assertThat(Results.of(new Plan.Aggregate(TABLE.scan(), List.of(), List.of(call)), SPILLING))
                    .containsExactly(List.of(expected));
        }
    }

    @Test
    void slidingSumsAndMomentsOfDoublesAreExact() {
        Plan window = new Plan.Window(
                table(400).scan(),
                List.of(),
                RowOrder.ascending(List.of(ID)),
                List.of(
                        over(rows(-5, 0), SUM, PRICE),
                        over(rows(-5, 0), CO_MOMENT, PRICE, PRICE),
                        over(rows(-40, 2), CO_MOMENT, PRICE, FRACTION)));

        assertThat(Results.of(window)).isEqualTo(Reference.rows(window));
    }

    private static Collection<List<List<Object>>> partitions() {
        return TABLE.rows().stream()
                .collect(Collectors.groupingBy(row -> (Long) row.get(SKEWED), TreeMap::new, Collectors.toList()))
                .values();
    }

    private static LongStream values(List<List<Object>> rows, int first, int last) {
        return rows.subList(Math.max(0, first), Math.min(rows.size(), last + 1)).stream()
                .mapToLong(row -> (Long) row.get(SCATTERED));
    }

    private static Frame rows(long start, long end) {
        return new Frame(new Frame.Rows(start), new Frame.Rows(end), Frame.Exclusion.NONE);
    }

    private static WindowCall over(Frame frame, AggregateFunction function, Integer... arguments) {
        DataType type = arguments[0] == PRICE ? DataType.DOUBLE : DataType.BIGINT;
        return new WindowCall.Aggregated(AggregateCall.of(function, type, List.of(arguments)), frame);
    }

    private static MemoryTable table(int size) {
        Random random = new Random(1);
        IntFunction<List<Object>> row = id -> List.of(
                0L,
                (long) id,
                random.nextLong(),
                random.nextInt(5) < 3 ? 0L : random.nextLong(-5000, 5000),
                0.3,
                id % 50 == 49
                        ? Math.scalb(random.nextGaussian(), random.nextInt(-90, 90))
                        : 100 + random.nextInt(30) / 100.0);
        return new MemoryTable(
                List.of(
                        DataType.BIGINT,
                        DataType.BIGINT,
                        DataType.BIGINT,
                        DataType.BIGINT,
                        DataType.DOUBLE,
                        DataType.DOUBLE),
                List.of(IntStream.range(0, size).mapToObj(row).toList()),
                Batch.MAX_ROWS);
    }
}
