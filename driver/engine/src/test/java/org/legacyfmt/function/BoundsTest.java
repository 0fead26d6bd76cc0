package org.legacyfmt.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Call;
import org.legacyfmt.expression.ColumnRef;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.expression.Logic;

/** Comparisons with constants, alone and in pairs, at the edges of each representation. */
class BoundsTest {
    static Stream<Arguments> edges() {
        return Stream.of(
                Arguments.of(
                        DataType.BIGINT,
                        List.of(
                                Long.MIN_VALUE,
                                Long.MIN_VALUE + 1,
                                -2L,
                                -1L,
                                0L,
                                1L,
                                Long.MAX_VALUE - 1,
                                Long.MAX_VALUE)),
                Arguments.of(
                        DataType.DOUBLE,
                        List.of(
                                Double.NEGATIVE_INFINITY,
                                -1.5,
                                -Double.MIN_VALUE,
                                -0.0,
                                0.0,
                                Double.MIN_VALUE,
                                2.0,
                                Double.POSITIVE_INFINITY,
                                Double.NaN,
                                Double.longBitsToDouble(-1))),
                Arguments.of(
                        DataType.decimal(38, 0),
                        Stream.of("-1e30", "-1", "0", "7", "1e30")
                                .map(text -> new BigDecimal(text).setScale(0))
                                .toList()));
    }

    @ParameterizedTest
    @MethodSource("edges")
    void oneBoundFollowsTheOrderOfValues(DataType type, List<Object> values) {
        for (Comparison operator : Comparison.values()) {
            for (Object bound : values) {
                assertSelects(compare(type, operator, bound), type, values, holds(operator, bound));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("edges")
    void twoBoundsPassWhatBothDo(DataType type, List<Object> values) {
        for (Comparison first : Comparison.values()) {
            for (Comparison second : Comparison.values()) {
                for (Object one : values) {
                    for (Object other : values) {
                        Expression both = Logic.and(List.of(compare(type, first, one), compare(type, second, other)));
                        assertSelects(
                                Between.joinBounds(both),
                                type,
                                values,
                                holds(first, one).and(holds(second, other)));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("edges")
    void alternativesPassWhatEitherDoes(DataType type, List<Object> values) {
        for (Object low : values) {
            for (Object high : values) {
                Expression any = Logic.or(List.of(
                        compare(type, Comparison.GREATER, high),
                        compare(type, Comparison.EQUAL, values.get(2)),
                        compare(type, Comparison.LESS, low)));
                assertSelects(
                        any,
                        type,
                        values,
                        holds(Comparison.GREATER, high)
                                .or(holds(Comparison.EQUAL, values.get(2)))
                                .or(holds(Comparison.LESS, low)));
            }
        }
    }

    @Test
    void boundsOnOneValueBecomeOneCall() {
        Expression lower = compare(DataType.BIGINT, Comparison.GREATER, 1L);
        Expression upper = compare(DataType.BIGINT, Comparison.LESS, 9L);
        Expression elsewhere = Comparisons.compare(Comparison.LESS, new ColumnRef(1, DataType.BIGINT), Constant.of(9));

        assertThat(Between.joinBounds(Logic.and(List.of(upper, lower)))).isInstanceOf(Call.class);
        assertThat(Between.joinBounds(Logic.and(List.of(lower, elsewhere)))).isInstanceOf(Logic.class);
    }

    private static Expression compare(DataType type, Comparison operator, Object bound) {
        return Comparisons.compare(operator, new ColumnRef(0, type), new Constant(bound, type));
    }

    private static Predicate<Object> holds(Comparison operator, Object bound) {
        return value -> operator.holds(ValueOrder.compare(value, bound));
    }

    private static void assertSelects(
            Expression condition, DataType type, List<Object> values, Predicate<Object> wanted) {
        VectorBuilder column = new VectorBuilder(type, values.size());
        values.forEach(column::append);
        column.appendNull();
        int[] rows = new int[values.size() + 1];
        int count = Evaluators.selector(condition).select(Batch.of(rows.length, List.of(column.build())), rows);

        assertThat(Arrays.copyOf(rows, count))
                .as("%s", condition)
                .isEqualTo(IntStream.range(0, values.size())
                        .filter(row -> wanted.test(values.get(row)))
                        .toArray());
    }
}
