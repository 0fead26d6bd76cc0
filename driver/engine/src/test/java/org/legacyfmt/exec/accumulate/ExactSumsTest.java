package org.legacyfmt.exec.accumulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;

/** Whole batches, in runs and in few or many groups, which take the quick ways that small inputs do not. */
class ExactSumsTest {
    private static final int GROUPS = 200;

    @Property(tries = 150, seed = "1")
    void sumsAndCoMomentsAreRoundedOnce(@ForAll long seed) {
        Random random = new Random(seed);
        int groupCount = random.nextBoolean() ? random.nextInt(1, 6) : GROUPS;
        DoubleSum sums = new DoubleSum(new SplitBatch());
        CoMoment moments = new CoMoment(true, new SplitBatch());
        sums.grow(groupCount);
        moments.grow(groupCount);
        List<Double> ofFirstGroup = new ArrayList<>();
        int scale = random.nextInt(-60, 60) * (random.nextInt(4) == 0 ? 7 : 1);
        for (int batch = 0; batch < 4; batch++) {
            int count = random.nextBoolean() ? Batch.MAX_ROWS : random.nextInt(1, Batch.MAX_ROWS);
            int[] groups = random.ints(count, 0, groupCount)
                    .map(group -> group % 3 == 0 ? 0 : group)
                    .toArray();
            Arrays.sort(groups, 0, random.nextBoolean() ? count : 0);
            double[] values = values(random, count, scale + random.nextInt(4));
            FlatVector column = new DoubleVector(values, null, count);
            sums.add(groups, new FlatVector[] {column}, count);
            moments.add(groups, new FlatVector[] {column, column}, count);
            IntStream.range(0, count).filter(row -> groups[row] == 0).forEach(row -> ofFirstGroup.add(values[row]));
        }

        BigDecimal count = BigDecimal.valueOf(ofFirstGroup.size());
        BigDecimal sum = total(ofFirstGroup, 1);
        BigDecimal scaledMoment = total(ofFirstGroup, 2).multiply(count).subtract(sum.pow(2));
        assertThat(firstResult(sums, ofFirstGroup.size())).isEqualTo(sum.doubleValue());
        assertThat(firstResult(moments, ofFirstGroup.size()))
                .isEqualTo(scaledMoment.divide(count, new MathContext(400)).doubleValue());
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.MAX_VALUE, 0x1p80})
    void oneExtremeValueAmongOrdinaryOnesCounts(double extreme) {
        double[] values = new double[Batch.MAX_ROWS];
        Arrays.fill(values, 0.25);
        DoubleSum sum = new DoubleSum(new SplitBatch());
        sum.grow(1);
        sum.add(new int[values.length], values, values.length);
        values[1000] = extreme;
        sum.add(new int[values.length], values, values.length);

        assertThat((Object) firstResult(sum, 2L * values.length)).isEqualTo(extreme);
    }

    /** Of like size and sign, which makes the largest sums; or of any sign, with a few that are far smaller. */
    private static double[] values(Random random, int count, int scale) {
        int spread = random.nextInt(3) * random.nextInt(40);
        return random.doubles(count)
                .map(noise -> spread == 0 ? 1 + noise : Math.scalb(noise - 0.5, -random.nextInt(spread)))
                .map(value -> Math.scalb(value, scale))
                .toArray();
    }

    private static BigDecimal total(List<Double> values, int power) {
        return values.stream().map(value -> new BigDecimal(value).pow(power)).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static double firstResult(Accumulator accumulator, long rows) {
        return ((DoubleVector) accumulator.results(new int[1], new long[] {rows})).values()[0];
    }
}
