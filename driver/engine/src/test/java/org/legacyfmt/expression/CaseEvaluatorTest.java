package org.legacyfmt.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

class CaseEvaluatorTest {
    private static final int BRANCHES = 3;
    private static final List<Object> TRUTHS = Arrays.asList(true, false, null);

    private final Random random = new Random(1);

    static Stream<Arguments> samples() {
        return Stream.of(
                Arguments.of(DataType.BIGINT, Arrays.asList(1L, 2L, 3L, null)),
                Arguments.of(DataType.DOUBLE, Arrays.asList(1.5, 2.5, 3.5, null)),
                Arguments.of(DataType.VARCHAR, Arrays.asList("a", "", "ccc", null)),
                Arguments.of(
                        DataType.decimal(38, 0),
                        Arrays.asList(BigDecimal.ONE, BigDecimal.TEN, BigDecimal.TEN.pow(30), null)));
    }

    /** Each evaluator sees several batches, as it reuses its arrays. */
    @ParameterizedTest
    @MethodSource("samples")
    void eachRowTakesItsFirstTrueBranch(DataType type, List<Object> values) {
        List<Expression> conditions = IntStream.range(0, BRANCHES - 1)
                .<Expression>mapToObj(branch -> new ColumnRef(BRANCHES + branch, DataType.BOOLEAN))
                .toList();
        for (int trial = 0; trial < 200; trial++) {
            List<Expression> results = IntStream.range(0, BRANCHES)
                    .<Expression>mapToObj(branch ->
                            random.nextBoolean() ? new ColumnRef(branch, type) : new Constant(pick(values), type))
                    .toList();
            Evaluator evaluator = Evaluators.of(
                    new Case(type, conditions, results.subList(0, BRANCHES - 1), results.get(BRANCHES - 1)));
            for (int size : new int[] {9, 1, 4, 2}) {
                Batch batch = batch(type, values, size);
                Vector actual = evaluator.evaluate(batch);
                for (int row = 0; row < size; row++) {
                    assertThat(Values.get(type, actual, row)).isEqualTo(expected(results, batch, row));
                }
            }
        }
    }

    private static Object expected(List<Expression> results, Batch batch, int row) {
        int branch = 0;
        while (branch < BRANCHES - 1
                && !Boolean.TRUE.equals(Values.get(DataType.BOOLEAN, batch.column(BRANCHES + branch), row))) {
            branch++;
        }
        Expression result = results.get(branch);
        return result instanceof Constant constant
                ? constant.value()
                : Values.get(result.type(), batch.column(branch), row);
    }

    /** A column for each result, and then one for each condition. */
    private Batch batch(DataType type, List<Object> values, int size) {
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < 2 * BRANCHES - 1; column++) {
            VectorBuilder builder = new VectorBuilder(column < BRANCHES ? type : DataType.BOOLEAN, size);
            for (int row = 0; row < size; row++) {
                builder.append(pick(column < BRANCHES ? values : TRUTHS));
            }
            columns.add(builder.build());
        }
        return Batch.of(size, columns);
    }

    private Object pick(List<Object> values) {
        return values.get(random.nextInt(values.size()));
    }
}
