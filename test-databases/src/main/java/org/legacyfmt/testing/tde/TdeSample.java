package org.legacyfmt.testing.tde;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** Writes {@code test-databases/tde/shipments.tde}: invented shipments, with every type and encoding. */
public final class TdeSample {
    private static final int ROWS = 1500;
    private static final List<String> CITIES = List.of("Zürich", "Århus", "東京", "Lyon", "");
    private static final List<String> CARRIERS = List.of("Rail", "air", "Sea", "Road");
    private static final LocalDate FIRST_DAY = LocalDate.of(2014, 3, 1);

    private TdeSample() {}

    /** Takes the path of the file to write. */
    public static void main(String[] arguments) {
        TdeWriter.write(
                Path.of(arguments[0]),
                new TdeColumn("id", "long delta", ROWS, row -> 100_000 + 3 * row + row % 2),
                new TdeColumn("shipped", "date array rle", ROWS, row -> FIRST_DAY.plusDays(row / 100)),
                new TdeColumn(
                        "scanned",
                        "datetime affine",
                        ROWS,
                        row -> FIRST_DAY.atStartOfDay().plusNanos(row * 864_000_500_000L)),
                new TdeColumn("carrier", "varchar(20,1) collate en_US_CI dict", ROWS, row -> CARRIERS.get(row % 4)),
                new TdeColumn("city", "clob(2) for", ROWS, row -> row % 7 == 0 ? null : CITIES.get(row % 5)),
                new TdeColumn("reference", "varchar(255,1) delta", ROWS, row -> "R" + (1000 + row / 10)),
                new TdeColumn("parcels", "tiny for", ROWS, row -> 1 + row % 9),
                new TdeColumn("distance", "short", ROWS, row -> row % 11 == 0 ? null : row * 17 % 2000),
                new TdeColumn("account", "bigint dict", ROWS, row -> (1L << 40) * (row % 3 - 1)),
                new TdeColumn("weight", "float", ROWS, row -> row % 13 == 0 ? null : row % 80 / 4.0),
                new TdeColumn("price", "double array for", ROWS, row -> row % 17 == 0 ? null : row % 50 / 10.0),
                new TdeColumn("insured", "bit rle", ROWS, row -> row < 200 ? null : row < 900));
    }
}
