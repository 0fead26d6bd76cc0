package org.legacyfmt.sqlite1;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.column;
import static org.legacyfmt.testing.scan.Scans.faults;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

class IndexTest {
    private static final String SCAN = "all rows";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"first-release", "format1", "le64-mixed", "le64-packed-old", "be32-old-signed", "be64-new"})
    void findsEveryKeyOfARealIndexUnderEitherHash(String database) {
        FormatTable table = table(TestDatabases.path("sqlite1/" + database), "readings");
        List<List<Object>> all = rows(table);

        for (List<Object> row : all) {
            ScanRequest byId = equal(table, 0, row.get(0));
            assertThat(table.planScan(byId).description()).isEqualTo("lookup in index readings__primary_key");
            assertThat(rows(table, byId)).containsExactly(row);
        }
        assertThat(rows(table, equal(table, 1, "Zürich")))
                .isNotEmpty()
                .isEqualTo(
                        all.stream().filter(row -> "Zürich".equals(row.get(1))).toList());
    }

    @Test
    void findsNothingForAKeyThatIsAbsent() {
        FormatTable table = table(TestDatabases.path("demo/shop"), "products");

        assertThat(rows(table, equal(table, 0, 13L))).isEmpty();
    }

    @Test
    void anIndexThatAKilledWriterLeftIncompleteIsNotUsed() {
        FormatTable jobs = table(TestDatabases.path("sqlite1/killed"), "jobs");

        assertThat(jobs.planScan(equal(jobs, 0, 81L)).description()).isEqualTo(SCAN);
        assertThat(faults(jobs))
                .hasSize(2)
                .allSatisfy(fault -> assertThat(fault).contains("80 entries for 81 rows"));
    }

    @Test
    void anIndexWhoseRowsHaveSwappedKeysIsNotUsed() throws IOException {
        write(folder.resolve("a"), "text", "x", "y");
        write(folder.resolve("b"), "text", "y", "x");
        Files.copy(folder.resolve("b/by_c.tbl"), folder.resolve("a/by_c.tbl"), REPLACE_EXISTING);
        FormatTable table = table(folder.resolve("a"), "t");

        assertThat(table.planScan(equal(table, 0, "x")).description()).isEqualTo(SCAN);
        assertThat(faults(table)).singleElement().asString().contains("its entries are not those of the rows");
    }

    @Test
    void aMissingOrDamagedIndexLeavesTheTableReadable() throws IOException {
        write(folder, "text", "x", "y");
        Files.writeString(folder.resolve("by_c.tbl"), "not an index");
        FormatTable damaged = table(folder, "t");
        assertThat(rows(damaged, equal(damaged, 0, "x"))).contains(List.of("x"));

        Files.delete(folder.resolve("by_c.tbl"));
        FormatTable missing = table(folder, "t");
        assertThat(rows(missing, equal(missing, 0, "x"))).contains(List.of("x"));
    }

    @Test
    void aNumberThatIsSpelledInSeveralWaysIsScannedFor() {
        write(folder, "int", "5", "5.0", "6");
        FormatTable table = table(folder, "t");

        assertThat(rows(table, equal(table, 0, 5L))).hasSize(3);
    }

    @Test
    void looksUpADate() {
        write(folder, "date", "2000-08-17", "2000-08-28");
        FormatTable table = table(folder, "t");
        LocalDate day = LocalDate.of(2000, 8, 28);

        assertThat(rows(table, equal(table, 0, day))).containsExactly(List.of(day));
    }

    @Test
    void aKeyOfManyRowsIsScannedFor() {
        write(folder, "text", Collections.nCopies(500, "x").toArray());
        FormatTable table = table(folder, "t");

        assertThat(table.planScan(equal(table, 0, "x")).description()).isEqualTo(SCAN);
    }

    @Test
    void keysAndIndexesAreReportedWithTheColumnsOwnSpelling() {
        Path ddl = TestDatabases.path("sqlite1/ddl");

        assertThat(table(ddl, "tab_constraints").definition().primaryKey()).containsExactly("b", "a");
        assertThat(table(ddl, "types").definition().indexes())
                .containsExactly(new TableDefinition.Index("odd index", List.of("a", "c"), false));
        assertThat(table(ddl, "unenforced").definition().indexes())
                .map(TableDefinition.Index::unique)
                .containsExactly(true, true);
    }

    @Test
    void theEntriesOfAnIndexAreASystemTable() {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("t", "a text", "b int")
                    .index("by_both", "a", "b")
                    .rowWithKey(-7, "é", 1)
                    .rowWithKey(8, "é", 1)
                    .rowWithKey(9, null, 2);
        }
        FormatTable entries = table(folder, "by_both");

        assertThat(entries.isSystem()).isTrue();
        assertThat(rows(entries))
                .containsExactlyInAnyOrder(List.of("é\t1", -7L), List.of("é\t1", 8L), List.of("\t2", 9L));
        assertThat(entries.planScan(ScanRequest.of(List.of())).parts().get(0).rowCount())
                .isEqualTo(3);
        assertThat(column(table(folder, "sqlite_master"), 0)).containsExactly("meta", "index", "table");
    }

    private static ScanRequest equal(FormatTable table, int column, Object value) {
        return new ScanRequest(table.allColumns(), Map.of(column, ColumnFilter.anyOf(List.of(value))));
    }

    private static void write(Path path, String type, Object... values) {
        try (Sqlite1Writer database = new Sqlite1Writer(path)) {
            TableWriter table = database.table("t", "c " + type).index("by_c", "c");
            for (Object value : values) {
                table.row(value);
            }
        }
    }
}
