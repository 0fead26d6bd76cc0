package org.legacyfmt.testing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.testing.hyper.HyperInterval;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/**
 * One small database in each format, so that a test of a client has one set of expected values. Its catalog is
 * {@code roastery}. The table {@code lots} holds {@link #LOTS} in every format. The table {@code kinds} has the
 * format's other types, in one row of values and one that is NULL wherever the format allows.
 */
public enum Sample {
    SQLITE1("main") {
        @Override
        public Path write(Path folder) {
            Path path = folder.resolve("roastery");
            try (Sqlite1Writer db = new Sqlite1Writer(path)) {
                db.table(
                                "lots",
                                "date date",
                                "id int primary key",
                                "name text",
                                "price float",
                                "bags bigint",
                                "weighed_at timestamp")
                        .rows(LOTS.stream().map(Lot::asText).toList());
                db.table("kinds", "cost decimal(6,2)", "code char(3)")
                        .row("9.50", "007")
                        .row(null, null);
            }
            return path;
        }
    },
    Q("main") {
        @Override
        public Path write(Path folder) {
            Path path = folder.resolve("roastery");
            QWriter db = new QWriter(path);
            LOTS.stream().collect(Collectors.groupingBy(Lot::date)).forEach((date, lots) -> {
                try (QTableWriter table = db.partition(
                        date.toString().replace('-', '.'),
                        "lots",
                        "id int",
                        "name symbol",
                        "price float",
                        "bags long",
                        "weighed_at timestamp")) {
                    lots.forEach(lot -> table.row(lot.id, lot.name, lot.price, lot.bags, lot.weighedAt));
                }
            });
            db.splayed(
                            "kinds",
                            "flag boolean",
                            "small short",
                            "single real",
                            "time time",
                            "guid guid",
                            "span timespan",
                            "moment timestamp",
                            "scores float list")
                    .row(
                            true,
                            -7,
                            1.5,
                            LocalTime.parse("09:30:00.123"),
                            GUID,
                            Duration.parse("PT9H30M0.123456789S"),
                            LocalDateTime.parse("2024-01-02T09:30:00.123456789"),
                            List.of(1.5, 2.0))
                    .row(false, null, null, null, null, null, null, List.of())
                    .close();
            return path;
        }
    },
    HYPER("Extract") {
        @Override
        public Path write(Path folder) {
            Path path = folder.resolve("roastery.hyper");
            try (HyperWriter db = new HyperWriter(path).schema(schema())) {
                db.table(
                                "lots",
                                "date date not null",
                                "id int not null",
                                "name text",
                                "price double",
                                "bags bigint",
                                "weighed_at timestamp")
                        .rows(LOTS.stream().map(Lot::values).toList());
                db.table(
                                "kinds",
                                "flag boolean",
                                "time time",
                                "guid uuid",
                                "wide decimal(38,10)",
                                "zoned timestamptz",
                                "term interval",
                                "notes json",
                                "raw bytea")
                        .row(
                                true,
                                LocalTime.parse("09:30:00.123456"),
                                GUID,
                                new BigDecimal("1234567890123456789012345678.0123456789"),
                                Instant.parse("2024-01-02T09:30:00.123456Z"),
                                new HyperInterval(14, 3, 0),
                                "{\"a\":1}",
                                new byte[] {1, -1})
                        .row(null, null, null, null, null, null, null, null);
            }
            return path;
        }
    };

    public static final String CATALOG = "roastery";
    public static final UUID GUID = UUID.fromString("00112233-4455-6677-8899-aabbccddeeff");
    public static final List<String> COLUMNS = List.of("date", "id", "name", "price", "bags", "weighed_at");
    public static final List<Lot> LOTS = List.of(
            new Lot(LocalDate.of(2024, 1, 2), 1, "Cerrado", 8.5, 10L, at("2024-01-02T09:30:00.123456")),
            new Lot(LocalDate.of(2024, 1, 2), 2, "Nariño", 10.25, null, at("2024-01-02T15:45:10")),
            new Lot(LocalDate.of(2024, 1, 3), 3, "O'Neill 日本", 12.75, 5_000_000_000L, at("2024-01-03T00:00:00")),
            new Lot(LocalDate.of(2024, 2, 29), 4, null, null, 30L, null),
            new Lot(LocalDate.of(2024, 2, 29), 5, "Cerrado", 9.0, 20L, at("2024-02-29T23:59:59.5")));

    /** A row of {@code lots}. */
    public record Lot(
            LocalDate date,
            int id,
            @Nullable String name,
            @Nullable Double price,
            @Nullable Long bags,
            @Nullable LocalDateTime weighedAt) {
        public List<@Nullable Object> values() {
            return Arrays.asList(date, id, name, price, bags, weighedAt);
        }

        private List<@Nullable String> asText() {
            String time = weighedAt == null
                    ? null
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(weighedAt).replace('T', ' ');
            return Stream.of(date, id, name, price, bags, time)
                    .<@Nullable String>map(value -> value == null ? null : value.toString())
                    .toList();
        }
    }

    private final String schema;

    Sample(String schema) {
        this.schema = schema;
    }

    /** The schema that holds the tables. */
    public String schema() {
        return schema;
    }

    /** Writes the database into a folder, and returns its path. */
    public abstract Path write(Path folder);

    /** Writes the database into a folder, and returns its URL. Each option is {@code name=value}. */
    public String url(Path folder, String... options) {
        return Queries.url(write(folder), options);
    }

    private static LocalDateTime at(String text) {
        return LocalDateTime.parse(text);
    }
}
