package org.legacyfmt.tde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.LookAlike;
import org.legacyfmt.core.scan.Bounds;
import org.legacyfmt.core.scan.ColumnStatistics;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** Which files open, and what they list. */
class TdeCatalogTest {
    private static final TdeSchemaFactory FACTORY = new TdeSchemaFactory();

    @TempDir
    Path folder;

    @Test
    void aFileIsToldByItsBytesAndNotByItsName() throws IOException {
        Path misnamed = Files.copy(TdeTables.SAMPLE, folder.resolve("extract.hyper"));
        Path impostor = Files.writeString(folder.resolve("DOWNLOAD.TDE"), "<html>");

        assertThat(Scans.open(misnamed).name()).isEqualTo("extract");
        assertThat(FACTORY.open(impostor, Scans.context(Map.of()))).isEmpty();
        assertThat(FACTORY.open(folder, Scans.context(Map.of()))).isEmpty();
        assertThat(FACTORY.identifyLookAlike(impostor))
                .isEqualTo(LookAlike.database(
                        "it is named like a Tableau Data Engine extract, but does not start as one"));
    }

    @Test
    void onlyTheUsersLiveTablesAreListed() {
        Path file = folder.resolve("tables.tde");
        try (TdeWriter writer = new TdeWriter(file)) {
            writer.droppedTable("Extract", "Extract", TdeColumn.of("old", "tiny", 1))
                    .table("Extract", "Extract", TdeColumn.of("new", "tiny", 2))
                    .table("Extract", "$TableauMetadata", TdeColumn.of("key", "clob(1)", "tds"))
                    .table("Cache", "Entry", TdeColumn.of("a", "tiny", 3))
                    .table("Other", "Second", TdeColumn.of("b", "tiny", 4));
        }
        FormatSchema schema = Scans.snapshot(file);

        assertThat(schema.schemaNames()).containsExactly("Extract", "Other");
        assertThat(Scans.tableNames(schema)).containsExactly("Extract", "Second");
        assertThat(Scans.rows(Scans.table(schema, "Extract"))).containsExactly(List.of(2L));
    }

    @Test
    void columnsGoByOrdinalAndThenByName() {
        Path file = TdeWriter.write(
                folder.resolve("order.tde"),
                TdeColumn.of("z late", "tiny", 1).with("ordinal", ""),
                TdeColumn.of("a late", "tiny", 2).with("ordinal", ""),
                TdeColumn.of("ten (copy)", "tiny", 3).with("ordinal", "10"),
                TdeColumn.of("ten", "tiny", 4).with("ordinal", "10"),
                TdeColumn.of("nine/9", "tiny", 5).with("ordinal", "9"));
        FormatTable table = TdeTables.open(file);

        assertThat(Scans.columnNames(table)).containsExactly("nine/9", "ten", "ten (copy)", "a late", "z late");
        assertThat(Scans.rows(table)).containsExactly(List.of(5L, 4L, 3L, 2L, 1L));
    }

    @Test
    void textKeepsItsCollationUnlessTheOptionSaysOtherwise() {
        int carrier = 3;
        FormatTable stored = TdeTables.open(TdeTables.SAMPLE);
        FormatTable binary = Scans.table(Scans.snapshot(TdeTables.SAMPLE, Map.of("collation", "binary")), "Extract");

        assertThat(Scans.type(stored, carrier).collation()).startsWith("en-US").contains("ks-level2");
        assertThat(stored.definition().columns().get(carrier).remarks()).isEqualTo("collation en_US_CI");
        assertThat(Scans.type(stored, carrier + 1).collation()).isNull();
        assertThat(Scans.type(binary, carrier).collation()).isNull();
    }

    @Test
    void thePlannerGetsTheStoredStatistics() {
        int distance = 7;
        FormatTable table = TdeTables.open(TdeTables.SAMPLE);
        List<Long> distances = Scans.column(table, distance).stream()
                .filter(Objects::nonNull)
                .map(Long.class::cast)
                .distinct()
                .toList();

        assertThat(table.estimatedRows()).isEqualTo(1500);
        assertThat(table.statistics(distance))
                .isEqualTo(new ColumnStatistics(
                        OptionalDouble.of(distances.size()),
                        Optional.of(new Bounds(Collections.min(distances), Collections.max(distances)))));
    }

    @Test
    void aRunningStatementNoticesAReplacedFileAndTheNextReadsIt() {
        Path file = TdeWriter.write(folder.resolve("live.tde"), TdeColumn.of("n", "tiny", 1, 2));
        Database database = Scans.open(file);
        FormatTable before = Scans.table(database, "Extract");

        TdeWriter.write(file, TdeColumn.of("n", "tiny", 3), TdeColumn.of("m", "tiny", 4));

        assertFault(() -> Scans.rows(before), FormatException.Fault.CHANGED, "live.tde");
        assertThat(Scans.rows(Scans.table(database, "Extract"))).containsExactly(List.of(3L, 4L));
    }
}
