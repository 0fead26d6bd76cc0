package org.legacyfmt.sqlite1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.legacyfmt.testing.scan.Scans.faults;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.Column;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Digest;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

class RealFilesTest {
    @ParameterizedTest
    @MethodSource("org.legacyfmt.sqlite1.RealDatabase#fixtures")
    void readsWhatTheEngineRead(RealDatabase database) {
        for (Cache cache : List.of(Cache.NONE, new KeepingCache())) {
            try (FormatSchema schema = Scans.open(database.path(), Scans.context(database.options("text"), cache))
                    .snapshot(Cancellation.NEVER)) {
                assertTables(schema, database.expected());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("org.legacyfmt.sqlite1.RealDatabase#fixtures")
    void findsFaultsOnlyWhereThereAreSome(RealDatabase database) {
        try (FormatSchema schema = Scans.snapshot(database.path(), database.options("auto"))) {
            List<String> faulty = schema.formatTables().stream()
                    .filter(table -> !faults(table).isEmpty())
                    .map(FormatTable::name)
                    .toList();

            assertThat(faulty)
                    .isEqualTo(
                            switch (database.toString()) {
                                case "damaged" -> List.of("cut_short", "not_gdbm", "zero_length");
                                case "killed" -> List.of("jobs", "tags");
                                default -> List.of();
                            });
        }
    }

    @Test
    void readsTheReferenceCorpus() throws IOException {
        Path corpus = TestDatabases.projectRoot().resolve("../shared/corpus/sqlite1");
        assumeTrue(Files.isDirectory(corpus));

        for (RealDatabase database : RealDatabase.in(corpus)) {
            readsWhatTheEngineRead(database);
            findsFaultsOnlyWhereThereAreSome(database);
        }
    }

    private static void assertTables(FormatSchema schema, JsonNode expected) {
        List<String> names = new ArrayList<>();
        List<String> indexes = new ArrayList<>();
        for (JsonNode expectedTable : expected.get("tables")) {
            FormatTable table = table(schema, expectedTable.get("name").asText());
            names.add(table.name());
            if (expectedTable.has("error")) {
                assertThatThrownBy(() -> rows(table))
                        .isInstanceOf(FormatException.class)
                        .hasMessageContaining(table.name() + ".tbl is damaged");
                continue;
            }
            assertRows(table, expectedTable);
            table.definition()
                    .indexes()
                    .forEach(index -> indexes.add(index.name() + " on " + table.name() + index.columns()));
        }
        assertThat(Scans.tableNames(schema)).containsExactlyInAnyOrderElementsOf(names);
        assertThat(indexes)
                .containsExactlyInAnyOrderElementsOf(expected.get("indexes")
                        .valueStream()
                        .map(RealFilesTest::describeIndex)
                        .toList());
    }

    private static void assertRows(FormatTable table, JsonNode expected) {
        List<Column> columns = table.definition().columns();
        assertThat(columns).map(Column::name).isEqualTo(expected.get("columns").findValuesAsText("name"));
        assertThat(columns)
                .map(Column::nativeType)
                .isEqualTo(expected.get("columns").findValuesAsText("native"));
        assertThat(table.planScan(ScanRequest.of(List.of())).parts().get(0).rowCount())
                .isEqualTo(expected.get("rows").asLong());
        assertThat(Digest.of(table, table.allColumns()).hex())
                .as(table.name())
                .isEqualTo(expected.get("digest").asText());
    }

    private static String describeIndex(JsonNode index) {
        return index.get("name").asText() + " on " + index.get("table").asText()
                + index.get("columns").valueStream().map(JsonNode::asText).toList();
    }
}
