package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.legacyfmt.q.Logs.shownNames;
import static org.legacyfmt.q.Logs.shownRows;
import static org.legacyfmt.testing.scan.Scans.row;

import com.google.common.collect.Lists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;

/** Reads logs that real tickerplants wrote, if a corpus of them lies beside the project. */
class LogCorpusTest {
    private static final Path CORPUS = TestDatabases.projectRoot().resolveSibling("shared/corpus-next/q-logs");

    @BeforeEach
    void needsTheCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tick-twin/tplogs/schema2019.06.24 | bid 8, quote 94, statsTab 297       | 0
            tick-twin/tplogs/schema2019.06.25 | bid 534, quote 4832, statsTab 18320 | 0
            tick-drift/schema2019.06.16       | bid 432, quote 4038, quote_2 2      | 0
            tick-drift/schema2019.07.09       | bid 5340, quote 14, statsTab 18596  | 0
            course-broken                     | trade 20, trade_2 10, trade_3 5     | 1
            torq-periods                      | quote 20, stpmeta 24, trade 20      | 0
            torq-gzip                         | quote 20, trade 20                  | 0
            table-messages                    | Trade 144                           | 0
            row-lists                         | quote 20, trade 5                   | 0
            string-function                   | trade 3                             | 0
            """)
    void eachSampleGivesItsRows(String path, String counts, int unread) {
        FormatSchema schema = Scans.snapshot(CORPUS.resolve(path));

        assertThat(schema.formatTables())
                .map(table -> table.name() + " " + Scans.rows(table).size())
                .containsExactly(counts.split(", "));
        assertThat(schema.unread()).hasSize(unread);
    }

    /** The end-of-day save sorts a table by {@code sym}, keeping the order within each, and moves that column. */
    @ParameterizedTest
    @ValueSource(strings = {"bid", "quote", "statsTab"})
    void logsEqualThePartitionsThatWereSavedFromThem(String name) {
        FormatTable logged = Scans.table(CORPUS.resolve("tick-twin/tplogs"), name);
        FormatTable saved = Scans.table(CORPUS.resolve("tick-twin/hdb"), name);
        List<Integer> inLogOrder = Lists.transform(shownNames(logged), Scans.columnNames(saved)::indexOf);

        assertThat(shownNames(logged)).containsExactlyInAnyOrderElementsOf(shownNames(saved));
        assertThat(byDateAndSym(shownRows(logged)))
                .isEqualTo(byDateAndSym(Scans.rows(saved, ScanRequest.of(inLogOrder))));
    }

    private static Map<List<Object>, List<List<Object>>> byDateAndSym(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(cells -> row(cells.get(0), cells.get(2))));
    }
}
