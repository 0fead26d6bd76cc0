package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.hyper.RandomTable.comparable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.testing.scan.Scans;

/** Random tables, written with random schemes and read back. */
class HyperRoundTripTest {
    private Path file;

    @BeforeProperty
    void createFile() throws IOException {
        file = Files.createTempFile("round-trip", ".hyper");
    }

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void liveRowsComeBackEqual(@ForAll long seed) {
        Random random = new Random(seed);
        assertRoundTrip(RandomTable.of(random), random);
    }

    @Example
    void randomTablesReachEveryScheme() {
        Set<Integer> missing = new TreeSet<>(List.of(
                1, 2, 3, 7, 8, 9, 10, 13, 14, 15, 19, 20, 21, 22, 24, 25, 26, 30, 31, 32, 36, 37, 38, 39, 40, 41, 42,
                43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53));
        Random random = new Random(2);
        for (int table = 0; table < 500 && !missing.isEmpty(); table++) {
            missing.removeAll(assertRoundTrip(RandomTable.of(random, List.of(RandomColumn.values()), 20), random));
        }

        assertThat(missing).isEmpty();
    }

    @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
    void selectedRowsEqualThoseOfTheWholeColumn(@ForAll long seed) {
        Random random = new Random(seed);
        RandomTable.of(random).write(file, random);
        FormatTable table = Scans.table(file, "t");

        for (Part part : table.planScan(ScanRequest.of(table.allColumns())).parts()) {
            Scans.forEachBatch(part, batch -> {
                for (int column : table.allColumns()) {
                    assertSelection(batch, column, Scans.type(table, column), random);
                }
            });
        }
    }

    @Property(tries = 100, seed = "4", shrinking = ShrinkingMode.OFF)
    void filtersLoseNoRow(@ForAll long seed) {
        Random random = new Random(seed);
        RandomTable written = RandomTable.of(random);
        written.write(file, random);
        Map<String, String> options = Map.of("collation", random.nextBoolean() ? "binary" : "stored");
        FormatTable table = Scans.table(Scans.snapshot(file, options), "t");

        for (int filter = 0; filter < 12; filter++) {
            written.assertFiltersLoseNoRow(table, random);
        }
    }

    private Set<Integer> assertRoundTrip(RandomTable written, Random random) {
        Set<Integer> schemes = written.write(file, random);
        FormatTable table = Scans.table(file, "t");

        assertThat(comparable(Scans.rows(table))).isEqualTo(comparable(written.liveRows()));
        assertThat(table.estimatedRows()).isEqualTo(written.liveRows().size());
        assertThat(Scans.faults(table)).isEmpty();
        return schemes;
    }

    private static void assertSelection(Batch batch, int column, DataType type, Random random) {
        int[] rows = IntStream.range(0, batch.size())
                .filter(row -> random.nextInt(3) == 0)
                .toArray();
        Vector whole = batch.column(column);
        Vector selected = batch.column(column, rows, rows.length);

        assertThat(values(type, selected, IntStream.range(0, selected.size())))
                .isEqualTo(values(type, whole, IntStream.of(rows)));
    }

    private static List<Object> values(DataType type, Vector vector, IntStream rows) {
        return rows.mapToObj(row -> comparable(Values.get(type, vector, row))).toList();
    }
}
