package org.legacyfmt.sqlite1;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.scan.Scratch;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class RoundTripTest {
    private static final List<Object> TEXTS =
            Arrays.asList(null, "", "x", "x\ty", "y\tz", "z", "X", "5", "Zürich", "名前", "😀", "a\nb");

    @Provide
    Arbitrary<GdbmStyle> styles() {
        return Combinators.combine(
                        Arbitraries.of(BIG_ENDIAN, LITTLE_ENDIAN),
                        Arbitraries.of(GdbmStyle.Layout.class),
                        Arbitraries.of(GdbmStyle.Magic.class),
                        Arbitraries.of(512, 1024, 4096, 16384),
                        Arbitraries.of(true, false))
                .as(GdbmStyle::new);
    }

    @Property(tries = 30, seed = "20000817")
    void everyValueComesBack(
            @ForAll("styles") GdbmStyle style,
            @ForAll @IntRange(min = 1, max = 2) int fileFormat,
            @ForAll @IntRange(max = 2500) int count,
            @ForAll boolean cached,
            @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        List<List<Object>> written =
                Stream.generate(() -> randomRow(random)).limit(count).toList();
        try (Scratch folder = new Scratch()) {
            try (Sqlite1Writer database = new Sqlite1Writer(folder.path(), style, fileFormat, UTF_8)) {
                database.table(
                                "t",
                                "a bigint",
                                "b decimal(38,4)",
                                "c real",
                                "d date",
                                "e timestamp",
                                "f text",
                                "g text")
                        .index("by_text", "f")
                        .rows(written);
            }
            FormatTable table = table(Scans.open(folder.path(), cached ? new KeepingCache() : Cache.NONE), "t");

            assertThat(rows(table)).isEqualTo(written);
            assertThat(everyThirdRowOfEachBatch(table))
                    .isEqualTo(IntStream.range(0, count)
                            .filter(row -> row % BatchEnumerator.MAX_ROWS % 3 == 0)
                            .mapToObj(written::get)
                            .toList());
            assertThat(Scans.faults(table)).isEmpty();
        }
    }

    @Property(tries = 25, seed = "20000828")
    void aLookupLosesNoWantedRow(
            @ForAll("styles") GdbmStyle style, @ForAll @IntRange(min = 1, max = 2) int fileFormat, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        List<Object> numbers = new ArrayList<>(Arrays.asList(null, "", -1, 0, 5, 12));
        if (random.nextInt(3) == 0) {
            numbers.addAll(List.of("+5", "5.0", "-0"));
        }
        try (Scratch folder = new Scratch()) {
            try (Sqlite1Writer database = new Sqlite1Writer(folder.path(), style, fileFormat, UTF_8)) {
                database.table("t", "n int", "a text", "b text")
                        .index("by_pair", "a", "b")
                        .index("by_n", "n")
                        .index("by_a", "a")
                        .rows(Stream.generate(() ->
                                        Arrays.asList(pick(numbers, random), pick(TEXTS, random), pick(TEXTS, random)))
                                .limit(100)
                                .toList());
            }
            FormatTable table = table(folder.path(), "t");
            List<List<Object>> all = rows(table);
            int lookups = 0;

            for (int i = 0; i < 30; i++) {
                ScanRequest request = randomRequest(all, random);
                lookups += table.planScan(request).description().startsWith("lookup") ? 1 : 0;
                assertThat(wanted(rows(table, request), request)).isEqualTo(wanted(all, request));
            }
            assertThat(lookups).isPositive();
        }
    }

    private static ScanRequest randomRequest(List<List<Object>> rows, Random random) {
        Map<Integer, ColumnFilter> filters = new HashMap<>();
        for (int column = 0; column < 3; column++) {
            if (random.nextInt(3) > 0) {
                Object value = pick(rows, random).get(column);
                Object other = pick(rows, random).get(column);
                filters.put(
                        column,
                        value != null && random.nextInt(6) == 0
                                ? ColumnFilter.above(value, true)
                                : equalTo(value).or(equalTo(random.nextBoolean() ? value : other)));
            }
        }
        return new ScanRequest(List.of(0, 1, 2), filters);
    }

    private static ColumnFilter equalTo(Object value) {
        return value == null ? ColumnFilter.ONLY_NULL : ColumnFilter.anyOf(List.of(value));
    }

    private static List<List<Object>> wanted(List<List<Object>> rows, ScanRequest request) {
        return rows.stream()
                .filter(row -> IntStream.range(0, row.size())
                        .allMatch(column -> request.filter(column).accepts(row.get(column))))
                .toList();
    }

    private static List<List<Object>> everyThirdRowOfEachBatch(FormatTable table) {
        List<List<Object>> rows = new ArrayList<>();
        for (Split split : table.planScan(ScanRequest.of(table.allColumns()))
                .parts()
                .get(0)
                .splits()) {
            try (BatchEnumerator batch = split.open()) {
                while (batch.moveNext()) {
                    int[] chosen = IntStream.iterate(0, row -> row < batch.size(), row -> row + 3)
                            .toArray();
                    List<Vector> vectors = table.allColumns().stream()
                            .map(column -> batch.column(column, chosen, chosen.length))
                            .toList();
                    IntStream.range(0, chosen.length).forEach(row -> rows.add(boxed(table, vectors, row)));
                }
            }
        }
        return rows;
    }

    private static List<Object> boxed(FormatTable table, List<Vector> vectors, int row) {
        return table.allColumns().stream()
                .map(column -> {
                    DataType type = table.definition().columns().get(column).type();
                    return Values.get(type, vectors.get(column), row);
                })
                .toList();
    }

    private static List<Object> randomRow(Random random) {
        List<Object> row = Arrays.asList(
                random.nextLong() >> random.nextInt(64),
                new BigDecimal(new BigInteger(random.nextInt(112), random), 4),
                random.nextInt() / 1000.0,
                LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059)),
                LocalDateTime.ofEpochSecond(
                        random.nextLong(-62_135_596_800L, 253_402_300_800L),
                        random.nextBoolean() ? 0 : random.nextInt(1_000_000_000),
                        ZoneOffset.UTC),
                pick(TEXTS, random),
                "é".repeat(random.nextInt(20)) + random.nextInt());
        row.replaceAll(value -> random.nextInt(8) == 0 ? null : value);
        return row;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
