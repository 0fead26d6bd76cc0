package org.legacyfmt.tde;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.tde.storage.RowGroup;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** What a scan reads, what it skips, and the shape of what it yields. */
class TdeScanTest {
    private static final int ID = 0;
    private static final int FRUIT = 1;
    private static final int PRICE = 2;
    private static final int ROWS = 2 * RowGroup.MAX_ROWS + 100;
    private static final long FIVE_GIB = 5L << 30;

    @TempDir
    static Path folder;

    private static Path file;

    private final KeepingCache cache = new KeepingCache();
    private final FormatTable table = Scans.table(Scans.open(file, cache), "Extract");

    @BeforeAll
    static void write() throws IOException {
        file = TdeWriter.write(
                folder.resolve("groups.tde"),
                new TdeColumn("id", "long delta", ROWS, row -> row),
                new TdeColumn(
                        "fruit", "clob(1) dict", ROWS, row -> row == 7 ? "melon" : row % 2 == 0 ? "apple" : "pear"),
                new TdeColumn("price", "double", ROWS, row -> row == 9 ? Double.NaN : row % 10));
        // A file that was written a moment ago could change again unnoticed, so its segments are not shared.
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    @Test
    void countingReadsNoColumnAndEachRowGroupIsASplit() {
        Part part = Iterables.getOnlyElement(
                table.planScan(ScanRequest.of(List.of())).parts());

        assertThat(part.rowCount()).isEqualTo(ROWS);
        assertThat(part.splits()).hasSize(3);
        assertThat(Scans.rows(table, ScanRequest.of(List.of()))).hasSize(ROWS);
        assertThat(cache.loads()).isZero();
    }

    @Test
    void storedBoundsRuleOutTheTableWithoutReadingIt() {
        assertThat(table.planScan(filtered(ID, ColumnFilter.above((long) ROWS, true)))
                        .description())
                .isEqualTo("0 of 3 row groups");
        assertThat(table.planScan(filtered(PRICE, ColumnFilter.below(0.0, false)))
                        .parts())
                .isEmpty();
        assertThat(table.planScan(filtered(FRUIT, ColumnFilter.ONLY_NULL)).parts())
                .isEmpty();
        assertThat(cache.loads()).isZero();
    }

    @Test
    void storedBoundsHideNoNaN() {
        assertThat(Scans.rows(table, filtered(PRICE, ColumnFilter.above(100.0, true))))
                .contains(List.of(9L, "pear", Double.NaN));
    }

    @Test
    void aLookUpDecodesOneRowAndLeavesZoneMapsForTheNext() {
        ScanRequest request = filtered(ID, ColumnFilter.anyOf(List.of(100_000L)));

        assertThat(table.planScan(request).description()).isEqualTo("3 of 3 row groups");
        assertThat(Scans.rows(table, request)).containsExactly(List.of(100_000L, "apple", 0.0));
        assertThat(cache.loads())
                .as("all of id, one heap and one segment of each other column")
                .isEqualTo(3 + 1 + 2);
        assertThat(table.planScan(request).description()).isEqualTo("1 of 3 row groups");
    }

    @Test
    void textIsFilteredOnItsCodes() {
        assertThat(Scans.rows(table, filtered(FRUIT, ColumnFilter.anyOf(List.of("melon", "fig")))))
                .containsExactly(List.of(7L, "melon", 7.0));
    }

    @Test
    void allRowGroupsShareOneDictionaryEvenWithoutACache() {
        Set<FlatVector> dictionaries = Sets.newIdentityHashSet();
        Scans.forEachBatch(
                TdeTables.open(file),
                ScanRequest.of(List.of(FRUIT)),
                batch -> dictionaries.add(((DictionaryVector) batch.column(0)).dictionary()));

        assertThat(dictionaries).extracting(FlatVector::size).containsExactly(3);
    }

    @Test
    void connectionsShareWhatTheCacheHoldsWhichIsCodes() {
        Scans.rows(table, ScanRequest.of(List.of(FRUIT)));
        Scans.rows(Scans.table(Scans.open(file, cache), "Extract"), ScanRequest.of(List.of(FRUIT)));

        assertThat(cache.loads()).isEqualTo(1 + 3);
        assertThat(cache.retainedBytes()).isBetween((long) ROWS, ROWS + 1000L);
    }

    @Test
    void longStringsComeInSmallBatches() {
        IntFunction<Object> text = row -> Character.toString('a' + row).repeat(row == 4 ? 1_000_000 : 1);
        Path path = TdeWriter.write(folder.resolve("long.tde"), new TdeColumn("text", "clob(1)", 10, text));

        for (FormatTable strings : List.of(TdeTables.open(path), TdeTables.withHeapsOnDisk(path))) {
            List<Integer> sizes = new ArrayList<>();
            Scans.forEachBatch(strings, ScanRequest.of(List.of(0)), batch -> sizes.add(batch.size()));
            assertThat(sizes).containsExactly(4, 4, 2);
            assertThat(Scans.column(strings, 0))
                    .isEqualTo(IntStream.range(0, 10).mapToObj(text).toList());
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs sparse files")
    void aHeapAndTheCatalogMayLieBeyondFourGiB() {
        Path path = folder.resolve("heap.tde");
        try (TdeWriter writer = new TdeWriter(path).skip(FIVE_GIB)) {
            writer.table(
                    "Extract",
                    "Extract",
                    TdeColumn.of("s", "clob(2) for", "b", null, "ä").afterZeros(FIVE_GIB));
        }

        assertThat(Scans.column(TdeTables.open(path), 0)).containsExactly("b", null, "ä");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs sparse files")
    void aTableMayHaveMoreRowsThanAnIntCounts() {
        Path path = TdeWriter.write(
                folder.resolve("rows.tde"), TdeColumn.of("n", "tiny", 5, 6).afterZeros(FIVE_GIB));
        Part part = TdeTables.open(path)
                .planScan(ScanRequest.of(List.of(0)))
                .parts()
                .get(0);

        List<Object> last = new ArrayList<>();
        try (BatchEnumerator batches = Iterables.getLast(part.splits()).open()) {
            while (batches.moveNext()) {
                last.add(Values.get(DataType.BIGINT, batches.column(0), batches.size() - 1));
            }
        }

        assertThat(part.rowCount()).isEqualTo(FIVE_GIB + 2);
        assertThat(last).startsWith(0L).endsWith(6L);
    }

    private static ScanRequest filtered(int column, ColumnFilter filter) {
        return new ScanRequest(List.of(ID, FRUIT, PRICE), Map.of(column, filter));
    }
}
