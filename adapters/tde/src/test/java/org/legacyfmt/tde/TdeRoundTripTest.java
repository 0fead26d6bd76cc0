package org.legacyfmt.tde;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.tde.storage.RowGroup;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** What the writer stores comes back, whatever the type, the encoding and the layout. */
class TdeRoundTripTest {
    @TempDir
    Path folder;

    @Test
    void randomTablesReadBackAndFiltersHideNoRow() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            int rows = seed % 30 == 7 ? RowGroup.MAX_ROWS + random.nextInt(3000) : random.nextInt(1 << (seed % 13));
            List<RandomTdeColumn> columns = Stream.generate(() -> RandomTdeColumn.of(random, rows))
                    .limit(4)
                    .toList();
            Path file = write(columns, rows, random);
            FormatTable table = seed % 4 == 3 ? TdeTables.withHeapsOnDisk(file) : TdeTables.open(file);

            assertThat(Scans.faults(table)).as("seed %s", seed).isEmpty();
            for (int position = 0; position < columns.size(); position++) {
                RandomTdeColumn column = columns.get(position);
                assertThat(Scans.column(table, position))
                        .as("seed %s, %s", seed, column.declaration())
                        .isEqualTo(column.values());
                checkFilter(table, columns, position, column.filter(random));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rle", "for", "delta", "dict", "affine"})
    void rowGroupsMayStartInsideARunABlockOrAByte(String encoding) {
        int rows = 2 * RowGroup.MAX_ROWS + 5;
        IntFunction<Object> value = row -> encoding.equals("affine") ? 9L - 7L * row : (long) row / 11 % 5000;
        Path file = folder.resolve("long.tde");
        try (TdeWriter writer = new TdeWriter(file).randomLayouts(new Random(4096))) {
            writer.table("Extract", "Extract", new TdeColumn("n", "long " + encoding, rows, value));
        }

        assertThat(Scans.column(TdeTables.open(file), 0))
                .isEqualTo(IntStream.range(0, rows).mapToObj(value).toList());
    }

    @Test
    void theSampleHasEveryTypeAndPassesVerification() {
        FormatTable table = TdeTables.open(TdeTables.SAMPLE);

        assertThat(table.definition().columns())
                .extracting(column -> column.nativeType() + " " + column.type())
                .containsExactly(
                        "long BIGINT",
                        "date DATE",
                        "datetime TIMESTAMP(4)",
                        "varchar(20,1) VARCHAR(20)",
                        "clob(2) VARCHAR",
                        "varchar(255,1) VARCHAR(255)",
                        "tiny BIGINT",
                        "short BIGINT",
                        "bigint BIGINT",
                        "float DOUBLE",
                        "double DOUBLE",
                        "bit BOOLEAN");
        assertThat(Scans.rows(table))
                .hasSize(1500)
                .element(202)
                .isEqualTo(Scans.row(
                        100_606L,
                        LocalDate.of(2014, 3, 3),
                        LocalDateTime.parse("2014-03-03T00:28:48.101"),
                        "Sea",
                        "東京",
                        "R1020",
                        5L,
                        1434L,
                        0L,
                        10.5,
                        0.2,
                        true));
        assertThat(Scans.faults(table)).isEmpty();
    }

    /** The streams are written out here, so that the reader and the writer cannot share a mistake. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tiny rle      | 0300000000000000 02 01 0100 02 0000 80 | [2, 2, null]
            tiny for      | 0300000000000000 2000000000000000 00040000 0000 03 01 ff00000000000000 c801 | [-1, 0, 6]
            short delta   | 0800000000000000 2000000000000000 08000000 0100 05 02 f9ff000000000000 0100 ef20360000 | [1, 1, 2, 7]
            tiny dict     | 0400000000000000 2400000000000000 00040000 0200 02 01 0200000000000000 000f0000 04 | [0, 15, 0, 0]
            date affine   | 0800000000000000 2800000000000000 00040000 0300 00 04 8b3d250000000000 ffffffff00000000 | [1970-01-01, 1969-12-31]
            float         | 0000c17f 0000c07f 0000203e | [null, NaN, 0.15625]
            double        | 000000000000f97f 000000000000f87f | [null, NaN]
            bit           | 01 00 80 | [true, false, null]
            datetime      | 867fe753058a0700 ffffffffffffffff | [2012-07-03T11:40:12.455, null]
            """)
    void knownBytesGiveKnownValues(String declaration, String hex, String values) {
        TdeColumn column = TdeColumn.of("v", declaration, (Object) null)
                .changeData(unused -> HexFormat.of().parseHex(hex.replace(" ", "")));

        assertThat(Scans.column(TdeTables.open(TdeWriter.write(folder.resolve("known.tde"), column)), 0))
                .hasToString(values);
    }

    private Path write(List<RandomTdeColumn> columns, int rows, Random random) {
        Stream<TdeColumn> named =
                IntStream.range(0, columns.size()).mapToObj(i -> columns.get(i).named("c" + i));
        TdeColumn number = new TdeColumn("row", "long affine", rows, row -> row);
        Path file = folder.resolve("random.tde");
        try (TdeWriter writer = new TdeWriter(file).randomLayouts(random)) {
            writer.table(
                    "Extract",
                    "Extract",
                    Stream.concat(named, Stream.of(number)).toArray(TdeColumn[]::new));
        }
        return file;
    }

    /** The second scan is planned with the zone maps that the first left. */
    private static void checkFilter(
            FormatTable table, List<RandomTdeColumn> columns, int position, ColumnFilter filter) {
        List<@Nullable Object> values = columns.get(position).values();
        List<List<@Nullable Object>> wanted = IntStream.range(0, values.size())
                .filter(row -> filter.accepts(values.get(row)))
                .mapToObj(row -> Scans.row(values.get(row), (long) row))
                .toList();
        ScanRequest request = new ScanRequest(List.of(position, columns.size()), Map.of(position, filter));
        for (int scan = 0; scan < 2; scan++) {
            assertThat(Scans.rows(table, request).stream()
                            .filter(row -> filter.accepts(row.get(0)))
                            .toList())
                    .as("%s by %s", columns.get(position).declaration(), filter)
                    .isEqualTo(wanted);
        }
    }
}
