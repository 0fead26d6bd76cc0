package org.legacyfmt.exec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;

/** Tables with awkward values, all with the same columns. */
final class RandomMemoryTables {
    static final int PART = 0;
    static final int SMALL = 1;
    static final int SPARSE = 2;
    static final int DECIMAL = 3;
    static final int DOUBLE = 4;
    static final int TEXT = 5;
    static final int FLAG = 6;
    static final int POSITIVE = 7;
    static final int DENSE = 8;
    static final int ARRAY = 9;
    static final int SMALL_LESS_TWO = 10;
    static final int SMALL_PLUS_ONE = 11;
    static final int FRACTION = 12;

    static final List<DataType> TYPES = List.of(
            DataType.BIGINT,
            DataType.BIGINT,
            DataType.BIGINT,
            DataType.decimal(30, 2),
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.BOOLEAN,
            DataType.BIGINT,
            DataType.BIGINT,
            DataType.array(DataType.VARCHAR),
            DataType.BIGINT,
            DataType.BIGINT,
            DataType.DOUBLE);

    private static final List<Long> EXTREMES = List.of(Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE - 1, 0L, -1L);
    private static final List<Double> ODD_DOUBLES = List.of(
            0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e308, -1e308, 1e-200, 4.9e-324);
    private static final List<String> PREFIXES =
            List.of("", "a", "a\0", "abcdefg", "abcdefgh", "é", "\uFFFD", "😀", "x".repeat(300));

    private final Random random;
    private final int variety;
    private final int oddOneIn;
    private final double fraction;

    RandomMemoryTables(Random random) {
        this.random = random;
        this.variety = pick(List.of(3, 40, 5000));
        this.oddOneIn = pick(List.of(4, 50, Integer.MAX_VALUE));
        this.fraction = pick(List.of(0.0, 0.3, 0.5, 1.0));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    MemoryTable table(int maxRows) {
        int parts = 1 + random.nextInt(5);
        int rowsPerPart = random.nextInt(8) == 0 ? 1 : maxRows / parts;
        List<List<List<Object>>> all = parts(parts, rowsPerPart);
        return new MemoryTable(TYPES, all, pick(List.of(1 + maxRows / 30, 1 + maxRows / 8, Batch.MAX_ROWS)));
    }

    MemoryTable tableOfManySplits() {
        int parts = pick(List.of(1, 3, 12));
        return new MemoryTable(TYPES, parts(parts, 600 / parts), 5);
    }

    private List<List<List<Object>>> parts(int parts, int rowsPerPart) {
        List<List<List<Object>>> all = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            long number = random.nextInt(4);
            all.add(Stream.generate(() -> row(number))
                    .limit(random.nextInt(rowsPerPart + 1))
                    .toList());
        }
        return all;
    }

    private List<Object> row(long part) {
        Long small = orNull(random.nextInt(7) - 2L);
        BigInteger units = isOdd()
                ? BigInteger.valueOf(pick(EXTREMES)).multiply(BigInteger.valueOf(random.nextInt(3)))
                : BigInteger.valueOf(random.nextInt(variety) - 1);
        return Arrays.asList(
                part,
                small,
                orNull(isOdd() ? pick(EXTREMES) : random.nextInt(variety) * 0x1234_5678_9ABCL),
                orNull(new BigDecimal(units, 2)),
                orNull(isOdd() ? pick(ODD_DOUBLES) : (random.nextInt(variety) - 1) * 0.1),
                orNull(text()),
                orNull(random.nextBoolean()),
                orNull(1L + random.nextInt(4)),
                (long) random.nextInt(variety),
                orNull(Stream.generate(() -> orNull("e" + random.nextInt(9)))
                        .limit(random.nextInt(3))
                        .toList()),
                small == null ? null : small - 2,
                small == null ? null : small + 1,
                fraction);
    }

    private String text() {
        int number = random.nextInt(variety);
        return (isOdd() ? pick(PREFIXES) : "") + (number == 0 ? "" : String.valueOf(number));
    }

    private boolean isOdd() {
        return random.nextInt(oddOneIn) == 0;
    }

    private <T> T orNull(T value) {
        return isOdd() ? null : value;
    }
}
