package org.legacyfmt.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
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

/** What the engine leaves unread. */
class ReadingLessTest {
    private static final AggregateCall COUNT = AggregateCall.of(AggregateFunction.COUNT, DataType.BIGINT, List.of());

    private final MemoryTable table = MemoryTable.numbered(10, 5000);

    @Test
    void constantColumnsAreAggregatedWithoutOpeningASplit() {
        AggregateCall max = AggregateCall.of(AggregateFunction.MAX, DataType.BIGINT, List.of(0));
        Plan early = new Plan.Filter(table.scan(0), below(0, 2));

        assertThat(Results.of(new Plan.Aggregate(table.scan(0), List.of(), List.of(COUNT, max))))
                .containsExactly(List.of(50_000L, 9L));
        assertThat(Results.of(new Plan.Aggregate(early, List.of(0), List.of(COUNT))))
                .containsExactly(List.of(0L, 5000L), List.of(1L, 5000L));
        assertThat(table.opened).hasValue(0);
    }

    @Test
    void aConditionOnAConstantColumnDropsPartsUnopened() {
        assertThat(Results.of(new Plan.Filter(table.scan(), below(0, 2)))).hasSize(10_000);
        assertThat(table.opened).hasValue(2);
    }

    @Test
    void aConditionOnASumWithAConstantColumnSkipsSplitsByTheirBounds() {
        Expression sum = Arithmetic.add(new ColumnRef(0, DataType.BIGINT), new ColumnRef(1, DataType.BIGINT));
        Expression between = Logic.and(List.of(
                Comparisons.compare(Comparison.GREATER_OR_EQUAL, sum, Constant.of(15_001)),
                Comparisons.compare(Comparison.LESS, sum, Constant.of(15_004))));

        assertThat(Results.of(new Plan.Filter(table.scan(0, 1), between)))
                .containsExactly(List.of(2L, 14_999L), List.of(3L, 15_000L));
        assertThat(table.opened).hasValue(2);
    }

    @Test
    void aFilterDecodesOtherColumnsOnlyForItsSurvivors() {
        assertThat(Results.of(new Plan.Filter(table.scan(), below(1, 7)))).hasSize(7);
        assertThat(table.decodedValues.get(2)).hasValue(7);
    }

    @Test
    void aLimitOpensOnlyTheSplitThatItNeeds() {
        assertThat(Results.of(new Plan.Limit(table.scan(1), 2, 2))).containsExactly(List.of(2L), List.of(3L));
        assertThat(table.opened).hasValue(1);
        assertThat(table.stillOpen).hasValue(0);
    }

    @Test
    void aJoinPrunesThePartsOfItsProbeSide() {
        Plan wanted = new Plan.Values(List.of(DataType.BIGINT), List.of(List.of(7L)));
        Plan join = new Plan.Join(JoinType.SEMI, table.scan(), wanted, List.of(new JoinKey(0, 0, false)), null, false);

        assertThat(Results.of(join)).hasSize(5000);
        assertThat(table.opened).hasValue(1);
    }

    @Test
    void theFirstFewOfASortDecodeLittleButTheKeyEvenFromInputInTheOppositeOrder() {
        Plan top = new Plan.Sort(table.scan(1, 2), List.of(new SortKey(0, true, false)), 2);

        assertThat(Results.of(top)).containsExactly(List.of(49_999L, 9L), List.of(49_998L, 8L));
        assertThat(table.decodedValues.get(2)).hasValueLessThan(100);
    }

    @Test
    void theFirstFewOfASortGiveTheScanAThreshold() {
        Plan top = new Plan.Sort(table.scan(1), List.of(new SortKey(0, true, true)), 2);
        assertThat(Results.of(top)).containsExactly(List.of(49_999L), List.of(49_998L));
        assertThat(table.decodedValues.get(1))
                .as("the two ends, and little else")
                .hasValueBetween(10_000, 10_100);
    }

    @Test
    void extremesAreLookedForOnlyBeyondThoseOfTheTwoEnds() {
        List<AggregateCall> calls = Stream.of(AggregateFunction.MIN, AggregateFunction.MAX)
                .map(function -> AggregateCall.of(function, DataType.BIGINT, List.of(0)))
                .toList();
        assertThat(Results.of(new Plan.Aggregate(table.scan(1), List.of(), calls)))
                .containsExactly(List.of(0L, 49_999L));
        assertThat(table.decodedValues.get(1)).hasValue(10_000);
    }

    @Test
    void withoutOptimisationsEverythingIsRead() {
        Plan count = new Plan.Aggregate(new Plan.Filter(table.scan(0), below(0, 2)), List.of(), List.of(COUNT));

        assertThat(Results.of(count, new Settings(2, Results.AMPLE, false))).containsExactly(List.of(10_000L));
        assertThat(table.opened).hasValue(10);
    }

    @Test
    void explainShowsColumnsPushedFiltersAndWhatWasPruned() {
        ScanRequest request = new ScanRequest(List.of(2, 0), Map.of(0, ColumnFilter.anyOf(List.of(3L))));
        Plan scan = new Plan.Scan("main.t", table, request, List.of(DataType.BIGINT, DataType.BIGINT));

        assertThat(PlanText.lines(new Plan.Aggregate(new Plan.Filter(scan, below(0, 5)), List.of(1), List.of(COUNT))))
                .containsExactly(
                        "Aggregate COUNT() by $1",
                        "  Filter ($0 < 5)",
                        "    Scan main.t columns c2, c0 pushed c0 in [3]: 10 parts");
    }

    private static Expression below(int column, long value) {
        return BoxedConditions.less(new ColumnRef(column, DataType.BIGINT), new Constant(value, DataType.BIGINT));
    }
}
