package org.legacyfmt.tde;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.testing.tde.TdeColumn;

/** A column of a random type, encoding and spread of values, with those values boxed as a scan gives them. */
record RandomTdeColumn(String declaration, List<@Nullable Object> values) {
    private static final List<String> TYPES = List.of(
            "bit",
            "tiny",
            "short",
            "long",
            "bigint",
            "float",
            "double",
            "date",
            "datetime",
            "varchar(63,1)",
            "varchar(64,2)",
            "varchar(16383,1)",
            "varchar(16384,1) collate en_US",
            "clob(2)");
    private static final List<String> ENCODINGS = List.of("", " rle", " for", " delta", " dict");
    private static final List<String> PIECES = List.of("", "a", "B", " ", "é", "東", "😀", "\uFFFD", "\0", "word");
    private static final double[] SPECIAL = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static RandomTdeColumn of(Random random, int rows) {
        String type = pick(TYPES, random);
        int bits = random.nextInt(1, 65);
        List<Object> domain = Stream.generate(() -> value(type, bits, random))
                .limit(1 + random.nextInt(1 << random.nextInt(11)))
                .toList();
        double nulls = pick(List.of(0.0, 0.0, 0.01, 0.5, 1.0), random);
        double changes = pick(List.of(1.0, 1.0, 0.1, 0.00002), random);
        List<@Nullable Object> values = new ArrayList<>();
        Object value = null;
        for (int row = 0; row < rows; row++) {
            if (row == 0 || random.nextDouble() < changes) {
                value = random.nextDouble() < nulls ? null : pick(domain, random);
            }
            values.add(value);
        }
        if (random.nextInt(4) == 0) {
            values.sort(ValueOrder::compare);
        }
        String array = !type.contains("(") && random.nextBoolean() ? " array" : "";
        return new RandomTdeColumn(type + array + pick(ENCODINGS, random), values);
    }

    TdeColumn named(String name) {
        return new TdeColumn(name, declaration, values.size(), values::get);
    }

    /** A filter whose bounds are values of the column. Collated text gets none but on NULLs. */
    ColumnFilter filter(Random random) {
        Object first = values.isEmpty() ? null : pick(values, random);
        Object second = values.isEmpty() ? null : pick(values, random);
        if (first == null || second == null || declaration.contains("collate")) {
            return random.nextBoolean() ? ColumnFilter.ONLY_NULL : ColumnFilter.NOT_NULL;
        }
        ColumnFilter above = ColumnFilter.above(first, random.nextBoolean());
        ColumnFilter below = ColumnFilter.below(second, random.nextBoolean());
        ColumnFilter points = ColumnFilter.anyOf(List.of(first, second));
        return pick(
                List.of(above, below, above.and(below), above.or(below), points, points.or(ColumnFilter.ONLY_NULL)),
                random);
    }

    private static Object value(String type, int bits, Random random) {
        long number = random.nextLong() >> (Long.SIZE - bits);
        double real = random.nextInt(50) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : number / 7.0;
        return switch (type) {
            case "bit" -> number < 0;
            case "tiny" -> number % (1 << 7);
            case "short" -> number % (1 << 15);
            case "long" -> number % (1L << 31);
            case "bigint" -> Math.max(number, -Long.MAX_VALUE);
            case "float" -> (double) (float) real;
            case "double" -> real;
            case "date" -> LocalDate.ofEpochDay(number % 700_000);
            case "datetime" ->
                LocalDateTime.of(1970, 1, 1, 0, 0)
                        .plus(Duration.ofNanos(100_000).multipliedBy(number % 600_000_000_000_000L));
            default ->
                Stream.generate(() -> pick(PIECES, random)).limit(bits / 6).collect(Collectors.joining());
        };
    }

    private static <T extends @Nullable Object> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
