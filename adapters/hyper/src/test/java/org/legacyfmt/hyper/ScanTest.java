package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.hyper.HyperTableWriter.BLOCK_ROWS;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

/** What a scan reads, what it skips, and the shape of what it yields. */
class ScanTest {
    private static final int ID = 0;
    private static final int FRUIT = 1;
    private static final int LAST_BLOCK_ROWS = 100;

    @TempDir
    static Path folder;

    private final KeepingCache cache = new KeepingCache();
    private FormatTable blocks;

    /** Three blocks. All have fruits from apple to pear; only the last has a melon, and a NULL. */
    @BeforeAll
    static void writeBlocks() {
        try (HyperWriter writer = new HyperWriter(folder.resolve("blocks.hyper"))) {
            HyperTableWriter table = writer.table("t", "id int not null", "fruit text");
            int last = 2 * BLOCK_ROWS + LAST_BLOCK_ROWS - 1;
            for (int id = 0; id < last - 1; id++) {
                table.row(id, id % 2 == 0 ? "apple" : "pear");
            }
            table.row(last - 1, "melon").row(last, null).delete(BLOCK_ROWS - 10, BLOCK_ROWS + 4);
        }
    }

    @BeforeEach
    void open() {
        blocks = table(Scans.open(folder.resolve("blocks.hyper"), cache), "t");
    }

    @Test
    void countingReadsNoColumn() {
        assertThat(blocks.planScan(ScanRequest.of(List.of())).parts())
                .extracting(Part::rowCount)
                .containsExactly(BLOCK_ROWS - 10L, BLOCK_ROWS - 5L, (long) LAST_BLOCK_ROWS);
        assertThat(count(ScanRequest.of(List.of()))).isEqualTo(2 * BLOCK_ROWS + LAST_BLOCK_ROWS - 15);
        assertThat(cache.loads()).isZero();
    }

    @Test
    void boundsSkipBlocksBeforeTheirOtherColumnsAreRead() {
        ScanRequest request = filtered(ID, ColumnFilter.above(2L * BLOCK_ROWS, true));

        assertThat(blocks.planScan(request).description())
                .isEqualTo("3 of 3 blocks, 3 still to be tested by the bounds of id");
        assertThat(rows(blocks, request)).hasSize(LAST_BLOCK_ROWS);
        assertThat(cache.loads()).isEqualTo(3 + 1);
    }

    @Test
    void boundsOutliveTheCache() {
        count(filtered(ID, ColumnFilter.below(0L, false)));
        cache.clear();
        ScanRequest request = filtered(ID, ColumnFilter.anyOf(List.of(5L)));

        assertThat(blocks.planScan(request).description()).isEqualTo("1 of 3 blocks");
        assertThat(blocks.planScan(request).parts()).extracting(Part::name).containsExactly("block 0");
        assertThat(cache.loads()).isEqualTo(3);
    }

    @Test
    void dictionariesSkipBlocksThatBoundsCannot() {
        assertThat(count(filtered(FRUIT, ColumnFilter.anyOf(List.of("melon", "fig")))))
                .isEqualTo(1);
        assertThat(count(filtered(FRUIT, ColumnFilter.above("b", true).and(ColumnFilter.below("c", true)))))
                .isZero();
    }

    @Test
    void schemesSkipBlocksWithoutNulls() {
        assertThat(count(filtered(FRUIT, ColumnFilter.ONLY_NULL))).isEqualTo(1);
    }

    @Test
    void boundsInCollationOrderHideNoRowFromBinaryComparison() {
        FormatTable many =
                table(Scans.snapshot(Extracts.fixture("collations-v2"), Map.of("collation", "binary")), "many");

        for (int column : many.allColumns()) {
            for (List<Object> row : rows(many, ScanRequest.of(List.of(column)))) {
                ColumnFilter filter = row.get(0) == null ? ColumnFilter.ONLY_NULL : ColumnFilter.anyOf(row);
                assertThat(rows(many, new ScanRequest(List.of(column), Map.of(column, filter))))
                        .contains(row);
            }
        }
    }

    @Test
    void aSecondScanReadsNothingAndTheCacheHoldsCodesNotValues() {
        rows(blocks, ScanRequest.of(List.of(FRUIT)));
        rows(blocks, ScanRequest.of(List.of(FRUIT)));

        assertThat(cache.loads()).isEqualTo(3);
        assertThat(cache.retainedBytes()).isBetween(2L * BLOCK_ROWS / Byte.SIZE, (long) BLOCK_ROWS / 2);
    }

    @Test
    void connectionsShareBlocksUnlessTheyReadThemDifferently() {
        Path file = Extracts.fixture("tail-deleted");
        Consumer<Map<String, String>> scan =
                options -> rows(Scans.snapshot(Scans.open(file, Scans.context(options, cache)))
                        .formatTables()
                        .get(0));

        scan.accept(Map.of());
        int loads = cache.loads();
        scan.accept(Map.of());
        assertThat(cache.loads()).isPositive().isEqualTo(loads);

        scan.accept(Map.of("collation", "binary"));
        assertThat(cache.loads()).isEqualTo(2 * loads);
    }

    @Test
    void aSplitSaysWhatItWillHoldHoweverWellThatIsCompressed() {
        Path file = folder.resolve("compressible.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            HyperTableWriter table = writer.table("t", "v text");
            IntStream.range(0, 200).forEach(row -> table.row(row + "x".repeat(50_000)));
        }
        Part part = firstPart(file);

        assertThat(part.storedBytes()).isLessThan(200_000);
        assertThat(part.splits().get(0).heldBytes()).isBetween(10_000_000L, 25_000_000L);
    }

    @Test
    void aLookUpDecodesOnlyItsRowsAndNoDeletedOne() {
        List<Long> ids = List.of(BLOCK_ROWS - 11L, BLOCK_ROWS - 10L, BLOCK_ROWS + 4L, BLOCK_ROWS + 5L);

        assertThat(rows(blocks, filtered(ID, ColumnFilter.anyOf(ids))))
                .containsExactly(List.of(ids.get(0), "pear"), List.of(ids.get(3), "pear"));
    }

    @Test
    void thePlannerGetsEstimatesFromTheEnginesSample() {
        FormatTable sampled = table(Extracts.fixture("multi-block"), "t");

        assertThat(sampled.statistics(1))
                .isEqualTo(new ColumnStatistics(OptionalDouble.of(3), Optional.of(new Bounds(0L, 2L))));
        assertThat(sampled.statistics(2)).isEqualTo(new ColumnStatistics(OptionalDouble.of(10), Optional.empty()));
        assertThat(blocks.statistics(ID)).isEqualTo(ColumnStatistics.UNKNOWN);
    }

    @Test
    void aBlockKeepsOneDictionary() {
        List<FlatVector> dictionaries = new ArrayList<>();
        Scans.forEachBatch(
                blocks.planScan(ScanRequest.of(List.of(FRUIT))).parts().get(0),
                batch -> dictionaries.add(((DictionaryVector) batch.column(0)).dictionary()));

        assertThat(dictionaries).hasSize(64).allMatch(dictionary -> dictionary == dictionaries.get(0));
    }

    @Test
    void shortStringsAreNotReadUntilTheyAreAskedFor() {
        FormatTable orders = table(Scans.open(TestDatabases.path("demo/sales.hyper"), cache), "orders");
        int region = 3;

        Scans.forEachBatch(
                orders.planScan(ScanRequest.of(List.of(ID, region))).parts().get(0), batch -> batch.column(0));
        assertThat(cache.loads()).isEqualTo(1);

        assertThat(rows(orders, ScanRequest.of(List.of(ID, region)))).hasSize(2000);
        assertThat(cache.loads()).isEqualTo(2);
    }

    @Test
    void aLongStringInADictionaryMakesBatchesSmall() {
        Path file = folder.resolve("repeated.hyper");
        String text = "x".repeat(1_000_000);
        Extracts.write(file, text, "a", text, "a", text, "a");

        List<Integer> sizes = new ArrayList<>();
        Scans.forEachBatch(firstPart(file), batch -> sizes.add(batch.size()));

        assertThat(sizes).containsExactly(4, 2);
    }

    @Test
    void longStringsComeInSmallBatches() {
        Path file = folder.resolve("long.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            HyperTableWriter table = writer.table("t", "v char(1000000)");
            "abcdefghij".chars().forEach(letter -> table.row(Character.toString(letter)));
        }
        List<Integer> sizes = new ArrayList<>();
        Scans.forEachBatch(firstPart(file), batch -> sizes.add(batch.column(0).size()));

        assertThat(sizes).containsExactly(4, 4, 2);
    }

    @Test
    void wideDecimalsAreLongsWhereABatchAllows() {
        Path file = folder.resolve("wide.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            HyperTableWriter table = writer.table("t", "v numeric(38) not null");
            for (int row = 0; row < 3000; row++) {
                table.row(-row);
            }
            table.row(new BigDecimal("1e30"));
        }
        List<Object> kinds = new ArrayList<>();
        Scans.forEachBatch(firstPart(file), batch -> kinds.add(batch.column(0).getClass()));

        assertThat(kinds).containsExactly(LongVector.class, ObjectVector.class);
    }

    private static Part firstPart(Path file) {
        return table(file, "t").planScan(ScanRequest.of(List.of(0))).parts().get(0);
    }

    private static ScanRequest filtered(int column, ColumnFilter filter) {
        return new ScanRequest(List.of(ID, FRUIT), Map.of(column, filter));
    }

    private int count(ScanRequest request) {
        int[] count = {0};
        blocks.planScan(request).parts().forEach(part -> Scans.forEachBatch(part, batch -> count[0] += batch.size()));
        return count[0];
    }
}
