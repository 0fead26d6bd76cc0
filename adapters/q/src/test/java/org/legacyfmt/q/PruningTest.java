package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.q.RandomValues.pick;
import static org.legacyfmt.testing.scan.Scans.row;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.ValueOrder;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class PruningTest {
    @Property(tries = 60, seed = "20240103", shrinking = ShrinkingMode.OFF)
    void noWantedRowIsLostOrRepeated(@ForAll long seed) {
        Random random = new Random(seed);
        ElementType type = random.nextInt(3) == 0 ? ElementType.SYMBOL : pick(List.of(ElementType.values()), random);
        List<Object> pool = Stream.generate(() -> RandomValues.nullable(type, random))
                .limit(1 + random.nextInt(40))
                .toList();
        Folders.withTemporary(root -> {
            for (int partition = 0; partition < 3; partition++) {
                writePartition(root, 2 * partition, type, pool, random);
            }
            FormatTable table = Scans.table(root, "t");
            List<List<Object>> all = Scans.rows(table);
            assertThat(Scans.faults(table)).isEmpty();
            for (int query = 0; query < 8; query++) {
                ColumnFilter onPartition =
                        random.nextBoolean() ? ColumnFilter.ALL : filter(() -> (long) random.nextInt(6), random);
                ColumnFilter onValue = filter(
                        () -> Objects.requireNonNullElse(pick(pool, random), RandomValues.of(type, random)), random);
                Predicate<List<Object>> wanted = row -> onPartition.accepts(row.get(0)) && onValue.accepts(row.get(1));

                assertThat(Scans.rows(table, Map.of(0, onPartition, 1, onValue)).stream()
                                .filter(wanted)
                                .toList())
                        .as("%s %s", type, onValue)
                        .isEqualTo(all.stream().filter(wanted).toList());
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"t long", "t long sorted"})
    void aSplitKnowsItsLeastAndGreatestValue(String column, @TempDir Path folder) {
        QWriter db = new QWriter(folder);
        db.partition("1", "t", column).row((Object) null).row(-5).row(7).close();
        db.partition("2", "t", column).row(3).row(4).close();
        db.partition("3", "t", column).row((Object) null).close();

        assertThat(Scans.table(folder, "t").planScan(ScanRequest.of(List.of(1))).parts())
                .map(part -> part.splits().get(0).bounds(1))
                .containsExactly(Optional.of(new Bounds(-5L, 7L)), Optional.of(new Bounds(3L, 4L)), Optional.empty());
    }

    @Test
    void partitionsAreRuledOutByTheirNames() {
        FormatTable table = Scans.table(TestDatabases.path("q/three-days"), "trade");
        ColumnFilter later = ColumnFilter.above(LocalDate.of(2024, 1, 2), false).or(ColumnFilter.ONLY_NULL);
        Scan scan = table.planScan(new ScanRequest(List.of(), Map.of(0, later, 2, ColumnFilter.anyOf(List.of("KEN")))));

        assertThat(scan.parts()).map(Part::name).containsExactly("2024.01.03", "2024.01.04");
        assertThat(Values.get(DataType.DATE, scan.parts().get(0).constant(0).orElseThrow(), 0))
                .isEqualTo(LocalDate.of(2024, 1, 3));
        assertThat(scan.description()).isEqualTo("2 of 3 partitions; lookup in parted sym");
    }

    @ParameterizedTest
    @CsvSource({"symbol parted, V3", "symbol parted, V4", "symbol grouped, V4", "long sorted, V4", "long parted, V4"})
    void anAttributeSparesTheBlocksOfOtherValues(String column, Generation generation, @TempDir Path root) {
        LongFunction<Object> key = column.startsWith("symbol") ? n -> "s" + n : n -> n;
        try (QTableWriter writer = new QWriter(root)
                .generation(generation)
                .compression(Compression.GZIP.withBlockSize(4096))
                .splayed("t", "k " + column, "v long")) {
            LongStream.range(0, 10_000).forEach(row -> writer.row(key.apply(row / 1000), row));
        }
        byte[] packed = Folders.read(root.resolve("t/v"));
        packed[packed.length / 2] ^= 1;
        Folders.write(root.resolve("t/v"), packed);
        FormatTable table = Scans.table(root, "t");

        assertThat(Scans.rows(table, Map.of(0, ColumnFilter.anyOf(List.of(key.apply(8))))))
                .isEqualTo(LongStream.range(8000, 9000)
                        .mapToObj(row -> row(key.apply(8), row))
                        .toList());
        Scans.assertFault(() -> Scans.rows(table), Fault.DAMAGED, "cannot be expanded");
    }

    @Test
    void anIndexOfAnotherLayoutIsNotUsed(@TempDir Path root) {
        new QWriter(root).splayed("t", "k symbol parted").row("a").row("b").close();
        Folders.cut(root.resolve("t/k"), 8);

        assertThat(Scans.rows(Scans.table(root, "t"), Map.of(0, ColumnFilter.anyOf(List.of("b")))))
                .containsExactly(row("a"), row("b"));
    }

    @Test
    void verifyFindsRowsThatContradictTheirAttribute(@TempDir Path root) {
        new QWriter(root)
                .splayed("t", "s long sorted", "p symbol parted", "g symbol grouped")
                .row(2, "a", "a")
                .row(1, "b", "b")
                .close();
        Folders.putLong(root.resolve("t/p"), 4096, 1);
        Folders.putLong(root.resolve("t/g"), 4104, 0);

        assertThat(Scans.faults(Scans.table(root, "t")))
                .map(message -> message.substring(message.indexOf("marked")))
                .containsExactly(
                        "marked as sorted, which row 1 contradicts",
                        "marked as parted, which row 0 contradicts",
                        "marked as grouped, which row 1 contradicts");
    }

    @Test
    void largePartsAreSplitAtTheEndsOfBlocks(@TempDir Path root) {
        try (QTableWriter writer = new QWriter(root).splayed("t", "n long")) {
            LongStream.range(0, 600_000).forEach(writer::row);
        }
        List<Object> starts = new ArrayList<>();
        for (Split split : Scans.table(root, "t")
                .planScan(ScanRequest.of(List.of(0)))
                .parts()
                .get(0)
                .splits()) {
            try (BatchEnumerator batches = split.open()) {
                batches.moveNext();
                starts.add(Values.get(DataType.BIGINT, batches.column(0), 0));
            }
        }

        assertThat(starts).containsExactly(0L, ((2L << 20) - 16) / 8, ((4L << 20) - 16) / 8);
    }

    private static void writePartition(Path root, int partition, ElementType type, List<Object> pool, Random random) {
        String attribute = pick(List.of("", " sorted", " parted", " grouped"), random);
        List<Object> values = new ArrayList<>();
        for (int row = pick(List.of(0, 5, 2500), random); row > 0; row--) {
            values.add(pool.get(random.nextInt(1 + random.nextInt(pool.size()))));
        }
        if (attribute.equals(" sorted")) {
            values.sort(Comparator.nullsFirst(ValueOrder::compare));
        } else if (attribute.equals(" parted")) {
            values.sort(Comparator.comparingInt(pool::indexOf));
        }
        // The oldest partition may be from before the column was added.
        String name = partition == 0 && random.nextInt(4) == 0 ? "old " : "k ";
        new QWriter(root)
                .generation(pick(List.of(Generation.values()), random))
                .compression(RandomValues.compression(random))
                .partition(Integer.toString(partition), "t", name + RandomValues.typeName(type) + attribute, "n int")
                .rows(IntStream.range(0, values.size())
                        .mapToObj(row -> row(values.get(row), row))
                        .toList())
                .close();
    }

    private static ColumnFilter filter(Supplier<Object> values, Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> ColumnFilter.above(values.get(), random.nextBoolean());
            case 1 -> ColumnFilter.below(values.get(), random.nextBoolean());
            case 2 -> pick(List.of(ColumnFilter.ONLY_NULL, ColumnFilter.NOT_NULL, ColumnFilter.NONE), random);
            case 3 -> filter(values, random).or(filter(values, random));
            case 4 -> filter(values, random).and(filter(values, random));
            default -> ColumnFilter.anyOf(List.of(values.get()));
        };
    }
}
