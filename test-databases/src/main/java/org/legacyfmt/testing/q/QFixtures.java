package org.legacyfmt.testing.q;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the databases in {@code test-databases/q}, whose README says what they hold. */
public final class QFixtures {
    private QFixtures() {}

    /** Takes the folder to write them into. */
    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        writeAllTypes(new QWriter(folder.resolve("all-types")));
        writeThreeDays(new QWriter(folder.resolve("three-days")));
        writeLists(new QWriter(folder.resolve("lists")));
        writeCodecs(new QWriter(folder.resolve("codecs")));
        writeLogs(folder.resolve("logs"));
    }

    private static void writeLogs(Path folder) {
        for (int day = 2; day <= 3; day++) {
            try (QLogWriter log = new QLogWriter(folder.resolve("sym2024.01.0" + day))) {
                QLogWriter.Publisher trade =
                        log.table("trade", "time timespan", "sym symbol", "price float", "size long");
                trade.row(LocalTime.of(9, 30), "BRA", 100.5 + day, 10);
                log.table("quote", "time timespan", "sym symbol", "bid float", "ask float")
                        .row(LocalTime.of(9, 30, 10), "KEN", 50.0 + day, 50.5 + day);
                trade.publish(
                        QLogWriter.Shape.COLUMNS,
                        List.of(
                                List.of(LocalTime.of(9, 30, 30), "KEN", 50.25 + day, 5),
                                List.of(LocalTime.of(9, 31), "BRA", 101.5 + day, 20)));
            }
        }
    }

    private static void writeAllTypes(QWriter db) {
        String[] columns = Arrays.stream(ElementType.values())
                .map(type -> type.name().toLowerCase(Locale.ROOT))
                .map(type -> "c_" + type + " " + type)
                .toArray(String[]::new);
        LocalDateTime moment = LocalDateTime.parse("2024-01-02T09:30:00.123456789");
        LocalDate day = moment.toLocalDate();
        LocalTime time = moment.toLocalTime();
        UUID guid = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");
        List<?> ordinary = List.of(
                true, guid, 255, 2, 3, 4, 1.5, 2.25, "x", "café", moment, day, day, moment, time, time, time, time);
        List<?> negative =
                List.of(false, guid, 0, -2, -3, -4, -1.5, -2.25, "y", "tea", -1, -1, -1, -0.5, -1, -1, -1, -1);
        @Nullable Object[] nulls = new Object[columns.length];
        nulls[ElementType.BOOLEAN.ordinal()] = false;
        nulls[ElementType.BYTE.ordinal()] = 0;
        for (QTableWriter table : List.of(db.splayed("splayed", columns), db.flat("flat", columns))) {
            table.rows(List.of(ordinary, negative)).row(nulls).close();
        }
    }

    private static void writeThreeDays(QWriter db) {
        List<Generation> generations = List.of(Generation.V2, Generation.V3, Generation.V4);
        for (int day = 0; day < generations.size(); day++) {
            db.generation(generations.get(day))
                    .partition(
                            "2024.01.0" + (day + 2),
                            "trade",
                            "time timespan",
                            "sym symbol parted",
                            "price float",
                            "size long")
                    .row(LocalTime.of(9, 30, 0, 1), "BRA", 100.5 + day, 10)
                    .row(LocalTime.of(9, 31), "BRA", 101.5 + day, 20)
                    .row(LocalTime.of(9, 30, 30), "KEN", 50.25 + day, null)
                    .close();
        }
        db.keyed("origin", 1, "sym symbol in sym", "country string")
                .row("BRA", "Brazil")
                .row("KEN", "Kenya")
                .close();
    }

    private static void writeLists(QWriter db) {
        String[] columns = {"note string", "prices float list", "tags symbol list", "raw byte list", "extra mixed"};
        List<QTableWriter> tables = List.of(
                db.splayed("anymap", columns),
                db.flat("flat", columns),
                db.generation(Generation.V3).splayed("nested", columns));
        for (QTableWriter table : tables) {
            table.row("washed", Arrays.asList(1.5, null), List.of("a", "b"), new byte[] {1, -1}, Map.of("bags", 3L))
                    .row("", List.of(), List.of(), new byte[0], null)
                    .row("natural", List.of(2.0), List.of("b"), new byte[] {0}, List.of("x", 1.5))
                    .close();
        }
    }

    private static void writeCodecs(QWriter db) {
        for (Compression compression : Compression.algorithms()) {
            db.compression(compression.withBlockSize(4096));
            try (QTableWriter table = db.splayed("algorithm" + compression.algorithm(), "n long", "label string")) {
                IntStream.range(0, 1000).forEach(row -> table.row(row / 10, "lot " + row % 7));
            }
        }
    }
}
