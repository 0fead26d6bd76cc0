package org.legacyfmt.conformance.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.TestDatabases;

/** Reads every type with pyarrow. {@code PYARROW_PYTHON} names a Python that has it; src/build/install-pyarrow gets one. */
@EnabledIfEnvironmentVariable(named = "PYARROW_PYTHON", matches = ".+")
class PyArrowReadBackTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "snappy"})
    void everyTypeKeepsItsValues(String codec) throws Exception {
        Exported exported = Exported.of(ExportSamples.everyType(folder), folder.resolve("out"), "--compression", codec);
        Map<String, String> arrowTypes = new TreeMap<>();

        Iterator<String> lines = read(exported.folder()).iterator();
        try (Connection driver = exported.source().connect()) {
            for (JsonNode table : exported.tables()) {
                List<String> types = CanonicalRows.types(table);
                types.forEach(type -> arrowTypes.put(type, lines.next()));
                List<String> rows = ImmutableList.copyOf(Iterators.transform(
                        Iterators.limit(lines, table.get("rows").asInt()), CanonicalRows::abridged));
                CanonicalRows.assertSame(
                        table.get("name").asText(),
                        rows,
                        CanonicalRows.ofDriver(driver, Exported.query(table), types, new CanonicalRows.ParquetRange()));
            }
        }

        assertThat(lines).isExhausted();
        assertThat(arrowTypes.entrySet())
                .map(type -> type.getKey() + ": " + type.getValue())
                .contains(
                        "BOOLEAN: bool",
                        "SMALLINT: int16",
                        "INTEGER: int32",
                        "BIGINT: int64",
                        "DECIMAL(9,2): decimal128(9, 2)",
                        "DECIMAL(38,10): decimal128(38, 10)",
                        "REAL: float",
                        "DOUBLE: double",
                        "VARCHAR: string",
                        "VARBINARY: binary",
                        "UUID: extension<arrow.uuid>",
                        "DATE: date32[day]",
                        "TIME(6): time64[us]",
                        "TIMESTAMP(3): timestamp[us]",
                        "TIMESTAMP(9): timestamp[ns]",
                        "TIMESTAMP(6) WITH TIME ZONE: timestamp[us, tz=UTC]",
                        "INTERVAL DAY TO SECOND(3): duration[us]",
                        "INTERVAL DAY TO SECOND(9): duration[ns]",
                        "INTERVAL: struct<months: int32, days: int32, time: duration[us], nanoseconds: int16>",
                        "TIMESTAMP(9) ARRAY: list<element: timestamp[ns]>");
    }

    private static List<String> read(Path out) throws IOException, InterruptedException {
        Path script = TestDatabases.projectRoot().resolve("src/conformance/src/test/python/read_export.py");
        Outcome python = Outcome.of(
                new ProcessBuilder(System.getenv("PYARROW_PYTHON"), "-X", "utf8", script.toString(), out.toString()),
                "");
        assertThat(python.exitCode()).as(python.err()).isZero();
        return python.out().lines().toList();
    }
}
