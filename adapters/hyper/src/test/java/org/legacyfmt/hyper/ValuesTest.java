package org.legacyfmt.hyper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.hyper.Extracts.firstColumn;
import static org.legacyfmt.hyper.Extracts.fixture;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.type.Interval;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.scan.Scans;

/** The values that the digests of {@link EngineFilesTest} do not cover. */
class ValuesTest {
    @TempDir
    Path folder;

    @Test
    void intervalsEqualTheFieldsStoredBesideThem() {
        List<List<Object>> rows = Scans.snapshot(fixture("edge-values")).formatTables().stream()
                .filter(table -> table.allColumns().stream()
                        .anyMatch(column -> Scans.type(table, column).kind() == Kind.INTERVAL))
                .flatMap(table -> rows(table).stream())
                .filter(row -> row.get(0) != null)
                .toList();

        assertThat(rows).isNotEmpty().allSatisfy(row -> {
            Duration time = Duration.of((Long) row.get(3), ChronoUnit.MICROS);
            assertThat(row.get(0))
                    .isEqualTo(new Interval(((Long) row.get(1)).intValue(), ((Long) row.get(2)).intValue(), time));
        });
    }

    /** The dictionary of this column also has an empty entry that no row uses. */
    @Test
    void geographiesEqualTheEnginesText() {
        assertThat(rows(table(fixture("edge-values"), "shapes")))
                .hasSize(9)
                .allSatisfy(row -> assertThat(row.get(1)).isEqualTo(row.get(2)));
    }

    /** The bytes and the text are the engine's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            07aa0257e20e3901040a000100 | MULTIPOINT EMPTY
            07aa02f2d65cc401050a0000   | MULTILINESTRING EMPTY
            07aa02f2d65cc401060a0000   | MULTIPOLYGON EMPTY
            07aa02f2d65cc401070a0000   | GEOMETRYCOLLECTION EMPTY
            07aa02f889338c01070a000201f2c9f2cc0284a5b9a60102000802000000e486d501 \
            | GEOMETRYCOLLECTION(POINT(1.0000000 2.0000000), LINESTRING(0.0000000 0.0000000, 0.0100000 0.0000000))
            """)
    void readsEmptyShapesAndCollections(String stored, String text) {
        assertThat(firstColumn(geography(stored))).containsExactly(text);
    }

    @Test
    void aGeographyOfAnotherKindNamesTheOptionThatReadsIt() {
        assertFault(
                () -> rows(geography("08aa02f2d65cc401050a0000")), Fault.UNSUPPORTED, "column g", "geography=bytes");
    }

    @Test
    void aGeographyThatClaimsMorePartsThanItHasIsDamaged() {
        assertFault(() -> rows(geography("07aa02f2d65cc401050a00ffffffff07")), Fault.DAMAGED, "passes its end");
    }

    private FormatTable geography(String hex) {
        Path file = folder.resolve("shape.hyper");
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table("t", "g geography").row((Object) HexFormat.of().parseHex(hex));
        }
        return table(file, "t");
    }
}
