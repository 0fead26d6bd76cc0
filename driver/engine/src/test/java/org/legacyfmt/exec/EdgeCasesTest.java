package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.plan.AggregateCall;
import org.legacyfmt.plan.AggregateFunction;
import org.legacyfmt.plan.Frame;
import org.legacyfmt.plan.JoinKey;
import org.legacyfmt.plan.JoinType;
import org.legacyfmt.plan.Plan;
import org.legacyfmt.plan.SortKey;
import org.legacyfmt.plan.WindowCall;

/** What random plans do not reach. */
class EdgeCasesTest {
    private static final Settings TINY = new Settings(2, 100_000, true);

    @Test
    void aSumFailsOnlyIfItsFinalResultPassesItsType() {
        assertThat(aggregate(AggregateFunction.SUM, DataType.BIGINT, Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE))
                .isEqualTo(Long.MAX_VALUE - 1);
        assertThatThrownBy(() -> aggregate(AggregateFunction.SUM, DataType.BIGINT, Long.MAX_VALUE, 1L))
                .hasMessage("The sum 9223372036854775808 does not fit BIGINT");
        BigDecimal big = new BigDecimal("9".repeat(38));
        assertThatThrownBy(() -> aggregate(AggregateFunction.SUM, DataType.decimal(38, 0), big, BigDecimal.ONE))
                .hasMessageContaining("does not fit DECIMAL(38,0)");
    }

    @Test
    void aSumOfDoublesIsRoundedOnce() {
        assertThat(aggregate(AggregateFunction.SUM, DataType.DOUBLE, 1e308, 1e308, 0.1, -1e308, 1e-300, -1e308, -0.1))
                .isEqualTo(1e-300);
    }

    @Test
    void recursionEndsWhenNothingIsNewOrAtALimit() {
        Plan seed = values(DataType.BIGINT, 1L, 1L);
        Plan edges = new Plan.Values(
                List.of(DataType.BIGINT, DataType.BIGINT), List.of(List.of(1L, 2L), List.of(2L, 3L), List.of(3L, 1L)));
        Plan join = new Plan.Join(
                JoinType.INNER,
                new Plan.WorkTable("r", seed.types()),
                edges,
                List.of(new JoinKey(0, 0, false)),
                null,
                true);
        Plan step = new Plan.Project(join, List.of(new ColumnRef(2, DataType.BIGINT)));

        assertThat(Results.of(new Plan.Recursion("r", seed, step, List.of(new ColumnRef(0, DataType.BIGINT)))))
                .containsExactly(List.of(1L), List.of(2L), List.of(3L));
        assertThat(Results.of(new Plan.Limit(new Plan.Recursion("r", seed, step, List.of()), 5, 2)))
                .containsExactly(List.of(3L), List.of(1L));
    }

    @Test
    void nestedValuesSurviveASpill() {
        DataType type = DataType.row(List.of(DataType.INTERVAL, DataType.array(DataType.timestamp(9))));
        Object value = List.of(
                new Interval(-1, 2, Duration.ofNanos(-3)),
                Arrays.asList(LocalDateTime.of(9999, 1, 1, 0, 0, 0, 1), null));
        Plan rows = values(type, Collections.nCopies(3000, value).toArray());

        assertThat(Results.of(new Plan.Sort(rows, List.of(), Long.MAX_VALUE), TINY))
                .hasSize(3000)
                .containsOnly(List.of(value));
    }

    @Test
    void manyKeysAndSkewedKeysGiveTheSameRowsFromDisk() {
        MemoryTable table = MemoryTable.numbered(4, 20_000);
        AggregateCall distinct =
                new AggregateCall(AggregateFunction.COUNT, DataType.BIGINT, List.of(1), null, List.of(1), List.of());
        Plan few = new Plan.Limit(table.scan(), 0, 2);
        for (Plan plan : List.of(
                new Plan.Aggregate(table.scan(), List.of(1, 2), List.of(distinct)),
                new Plan.Join(
                        JoinType.FULL, table.scan(), table.scan(), List.of(new JoinKey(1, 1, false)), null, false),
                new Plan.Join(JoinType.FULL, few, table.scan(), List.of(new JoinKey(2, 2, false)), null, false))) {
            assertThat(Results.of(plan, TINY)).isEqualTo(Results.of(plan)).hasSize(80_000);
        }
    }

    @Test
    void windowsSpanBatchesAndChunks() {
        AggregateCall sum = AggregateCall.of(AggregateFunction.SUM, DataType.BIGINT, List.of(1));
        Frame soFar = new Frame(Frame.Edge.UNBOUNDED, Frame.Edge.PEERS, Frame.Exclusion.NONE);
        Plan running = new Plan.Window(
                MemoryTable.numbered(5, 9000).scan(0, 1),
                List.of(0),
                List.of(new SortKey(1, false, false)),
                List.of(new WindowCall.Aggregated(sum, soFar)));

        assertThat(Results.of(running))
                .isEqualTo(LongStream.range(0, 45_000)
                        .mapToObj(row -> List.of(row / 9000, row, (row / 9000 * 9000 + row) * (row % 9000 + 1) / 2))
                        .toList());
    }

    private static Object aggregate(AggregateFunction function, DataType type, Object... values) {
        AggregateCall call = AggregateCall.of(function, type, List.of(0));
        return Results.of(new Plan.Aggregate(values(type, values), List.of(), List.of(call)))
                .get(0)
                .get(0);
    }

    private static Plan values(DataType type, Object... values) {
        return new Plan.Values(
                List.of(type), Arrays.stream(values).map(List::of).toList());
    }
}
