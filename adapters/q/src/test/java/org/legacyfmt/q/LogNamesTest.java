package org.legacyfmt.q;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.q.Logs.shownNames;
import static org.legacyfmt.q.Logs.shownTypes;
import static org.legacyfmt.q.Logs.values;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QLogWriter.Publisher;
import org.legacyfmt.testing.q.QLogWriter.Shape;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class LogNamesTest {
    private static final String[] COLUMNS = {"time timespan", "sym symbol", "size long"};
    private static final String SCRIPT = "trade:([]time:`timespan$();sym:`symbol$();size:`int$())";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "sym2024.06.01, logs/sym.q",
        "sym2024.06.01, logs/tick/sym.q",
        "sym2024.06.01, tick/sym.q",
        "tp_2024.06.01.log, tick/tp.q",
        "sym.q2024.06.01, tick/sym.q"
    })
    void theScriptIsFoundWhereTickKeepsIt(String name, String script) throws IOException {
        Path log = write(name);
        script(script, SCRIPT);
        FormatTable table = Scans.table(log, "trade");

        assertThat(shownNames(table)).containsExactly("time", "sym", "size");
        assertThat(shownTypes(table)).containsExactly("timespan", "symbol", "long");
        assertThat(table.remarks()).contains("names from " + folder.resolve(script));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sym.q", "logs/other.q", "scripts/sym.q"})
    void noOtherScriptIsReadUnlessTheOptionNamesIt(String place) throws IOException {
        Path log = write("sym2024.06.01");
        Path script = script(place, SCRIPT);

        assertThat(shownNames(Scans.table(log, "trade"))).containsExactly("c1", "c2", "c3");
        assertThat(shownNames(Scans.table(Scans.snapshot(log, Map.of("schema", script.toString())), "trade")))
                .containsExactly("time", "sym", "size");
    }

    @Test
    void anOptionThatNamesNoScriptIsRefused() throws IOException {
        Path log = write("sym2024.06.01");
        script("logs/empty.q", "/ nothing");

        assertFault(() -> Scans.open(log, Map.of("schema", "missing.q")), Fault.BAD_OPTION, "no such file");
        assertFault(() -> Scans.open(log, Map.of("schema", "empty.q")), Fault.BAD_OPTION, "defines no table");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trade:([]time:`timespan$();sym:`symbol$())",
                "trade:([]sym:`symbol$();time:`timespan$();size:`long$())",
                "trade:([]time:`timespan$();sym:`symbol$();price:`float$())"
            })
    void aDefinitionThatDoesNotFitGivesNoNames(String definition) throws IOException {
        Path log = write("sym2024.06.01");
        script("tick/sym.q", definition);
        FormatTable table = Scans.table(log, "trade");

        assertThat(shownNames(table)).containsExactly("c1", "c2", "c3");
        assertThat(table.remarks()).contains("do not fit", "sym.q");
    }

    @Test
    void theMessagesNamesWinAndAStoredDateGivesWay() throws IOException {
        try (QLogWriter log = new QLogWriter(write("sym2024.06.01"))) {
            log.table("trade", "at timespan", "date symbol", "n long").publish(Shape.TABLE, List.of(row(0, "b", 2)));
        }
        script("tick/sym.q", SCRIPT);
        FormatTable table = Scans.table(folder.resolve("logs"), "trade");

        assertThat(shownNames(table)).containsExactly("date", "at", "date1", "n");
        assertThat(values(table, "n")).containsExactly(1L, 2L);
    }

    @Test
    void aChangedScriptIsReadAgain() throws IOException {
        Database database = Scans.open(write("sym2024.06.01"));
        script("tick/sym.q", SCRIPT);
        assertThat(shownNames(Scans.table(database, "trade"))).endsWith("size");

        script("tick/sym.q", SCRIPT.replace("size", "quantity"));

        assertThat(shownNames(Scans.table(database, "trade"))).endsWith("quantity");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stpmetaNamesEachLogsColumns(boolean packed) {
        Path first = write("trade20240601090000");
        try (QLogWriter log = new QLogWriter(folder.resolve("logs/trade20240601100000"))) {
            Publisher later = log.table("trade", "time timespan", "venue symbol", "size long")
                    .row(0, "b", 2);
            new QWriter(folder.resolve("logs"))
                    .flat("stpmeta", "logname symbol", "schema mixed")
                    .row(
                            ":/old/host/trade20240601090000",
                            Map.of("trade", log.table("trade", COLUMNS).declaration()))
                    .row(":/old/host/trade20240601100000", Map.of("trade", later.declaration()))
                    .close();
        }
        if (packed) {
            Folders.files(folder).forEach(QLogWriter::gzip);
        }
        FormatSchema schema = Scans.snapshot(first.getParent());

        assertThat(shownNames(Scans.table(schema, "trade"))).containsExactly("date", "time", "sym", "size");
        assertThat(shownNames(Scans.table(schema, "trade_2"))).containsExactly("date", "time", "venue", "size");
        assertThat(Scans.table(schema, "trade").remarks()).contains("names from stpmeta");
        assertThat(Scans.tableNames(schema).contains("stpmeta")).isEqualTo(!packed);
    }

    private Path write(String name) {
        Path path = folder.resolve("logs").resolve(name);
        try (QLogWriter log = new QLogWriter(path)) {
            log.table("trade", COLUMNS).row(0, "a", 1);
        }
        return path;
    }

    private Path script(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
