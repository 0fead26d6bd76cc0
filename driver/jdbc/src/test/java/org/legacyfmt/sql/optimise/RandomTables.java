package org.legacyfmt.sql.optimise;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** Small tables of every format, with the same columns and few enough values that rows often match. */
final class RandomTables {
    static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    static final List<String> NAMES = List.of(
            "market.ticks", "market.sorted", "extracts.facts", "extracts.caseless", "extracts.few", "shop.items");

    private static final int DAYS = 4;
    private static final List<Double> DOUBLES = List.of(-1.5, -0.0, 0.0, 1.0, 2.0, 2.5, 1e300);
    private static final List<String> TEXTS = List.of("a", "A", "ab", "b", "B", "1", "2", "é");

    private final Random random;

    private RandomTables(Random random) {
        this.random = random;
    }

    /** Writes three databases into the folder. */
    static void write(Path folder, Random random) {
        RandomTables tables = new RandomTables(random);
        tables.writeQ(folder.resolve("market"));
        tables.writeHyper(folder.resolve("extracts.hyper"));
        tables.writeSqlite1(folder.resolve("shop"));
    }

    private void writeQ(Path root) {
        QWriter market = new QWriter(root);
        for (int day = 0; day < DAYS; day++) {
            String partition = FIRST_DAY.plusDays(day).toString().replace('-', '.');
            int count = day == DAYS - 1 ? 0 : 8;
            market.partition(partition, "ticks", "k int grouped", "n long", "x float", "s symbol", "t timestamp")
                    .rows(rows(count).stream()
                            .map(row -> row.subList(1, row.size()))
                            .toList())
                    .close();
        }
        List<List<Object>> byNumber = new ArrayList<>(rows(20));
        byNumber.sort(Comparator.comparing(row -> (Long) row.get(2), Comparator.nullsFirst(Comparator.naturalOrder())));
        market.splayed("sorted", "date date", "k int", "n long sorted", "x float", "s symbol grouped", "t timestamp")
                .rows(byNumber)
                .close();
    }

    private void writeHyper(Path file) {
        try (HyperWriter extracts = new HyperWriter(file).randomSchemes(random)) {
            extracts.table("facts", "date date", "k int", "n decimal(18,0)", "x double", "s text", "t timestamp")
                    .rows(rows(30))
                    .delete(3, 5);
            extracts.table(
                            "caseless",
                            "date date",
                            "k smallint",
                            "n bigint",
                            "x double",
                            "s text collate en_US_CI",
                            "t timestamp")
                    .rows(rows(15));
            extracts.table("few", "date date", "k bigint", "n int", "x double", "s varchar(5)", "t timestamp")
                    .rows(rows(3));
        }
    }

    private void writeSqlite1(Path folder) {
        try (Sqlite1Writer shop = new Sqlite1Writer(folder)) {
            shop.table("items", "date date", "k int", "n int", "x float", "s text", "t timestamp")
                    .index("by_k", "k")
                    .index("by_s", "s")
                    .rows(rows(20).stream()
                            .map(row -> Lists.transform(row, RandomTables::asText))
                            .toList());
        }
    }

    private static @Nullable String asText(@Nullable Object value) {
        return value == null ? null : value.toString().replace('T', ' ');
    }

    private List<List<Object>> rows(int count) {
        return Stream.generate(() -> Stream.<Object>of(
                                FIRST_DAY.plusDays(random.nextInt(DAYS)),
                                random.nextInt(6),
                                (long) random.nextInt(-2, 10),
                                DOUBLES.get(random.nextInt(DOUBLES.size())),
                                TEXTS.get(random.nextInt(TEXTS.size())),
                                FIRST_DAY
                                        .atStartOfDay()
                                        .plusHours(12L * random.nextInt(2 * DAYS))
                                        .plusSeconds(1))
                        .map(value -> random.nextInt(8) == 0 ? null : value)
                        .toList())
                .limit(count)
                .toList();
    }
}
