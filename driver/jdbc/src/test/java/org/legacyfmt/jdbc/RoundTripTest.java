package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** Writes random tables in each format, and reads them back through JDBC. */
class RoundTripTest {
    private static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);

    private enum Format {
        SQLITE1,
        Q,
        HYPER
    }

    /** The type's name in each format, in the order of {@link Format}; null where a format lacks it. */
    private record Sample(Class<?> javaClass, Function<Random, Object> values, String... typeNames) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample(Integer.class, random -> random.nextInt() | 1, "int", "int", "int"),
            new Sample(Long.class, random -> random.nextLong() | 1, "bigint", "long", "bigint"),
            new Sample(Double.class, random -> random.nextGaussian() * 1e9, "double", "float", "double"),
            new Sample(Float.class, Random::nextFloat, null, "real", "real"),
            new Sample(
                    BigDecimal.class,
                    random -> BigDecimal.valueOf(random.nextInt(), 2),
                    "decimal(12,2)",
                    null,
                    "decimal(12,2)"),
            new Sample(
                    BigDecimal.class,
                    random -> new BigDecimal(new BigInteger(120, random), 10),
                    null,
                    null,
                    "decimal(38,10)"),
            new Sample(String.class, random -> "é😀'" + random.nextInt(50), "text", "symbol", "text"),
            new Sample(UUID.class, random -> new UUID(random.nextLong(), random.nextLong()), null, "guid", "uuid"),
            new Sample(
                    LocalDate.class,
                    random -> LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000)),
                    "date",
                    "date",
                    "date"),
            new Sample(LocalDateTime.class, random -> EPOCH.plusNanos(random.nextLong() | 1), null, "timestamp", null),
            new Sample(
                    LocalDateTime.class,
                    random -> EPOCH.plusNanos(random.nextLong() / 1000 * 1000),
                    null,
                    null,
                    "timestamp"),
            new Sample(
                    LocalTime.class,
                    random -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000) * 1_000_000),
                    null,
                    "time",
                    "time"),
            new Sample(Duration.class, random -> Duration.ofNanos(random.nextLong() | 1), null, "timespan", null));

    @Property(seed = "20240102", tries = 45, shrinking = ShrinkingMode.OFF)
    void everyValueComesBack(@ForAll Format format, @ForAll long seed, @ForAll boolean optimised)
            throws IOException, SQLException {
        Random random = new Random(seed);
        List<Sample> offered = SAMPLES.stream()
                .filter(sample -> sample.typeNames()[format.ordinal()] != null)
                .toList();
        List<Sample> columns = Stream.generate(() -> offered.get(random.nextInt(offered.size())))
                .limit(random.nextInt(1, 7))
                .toList();
        List<List<Object>> rows = Stream.generate(() -> columns.stream()
                        .map(column ->
                                random.nextInt(8) == 0 ? null : column.values().apply(random))
                        .toList())
                .limit(random.nextInt(4) == 0 ? 4500 : random.nextInt(40))
                .toList();

        Path folder = Files.createTempDirectory("round-trip");
        try {
            write(format, folder, columns, rows);
            List<List<Object>> read = read(folder, columns, optimised);
            assertThat(read).isEqualTo(rows);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** The first column numbers the rows, as SQLite 1.0 keeps them in no order. */
    private static void write(Format format, Path folder, List<Sample> columns, List<List<Object>> values) {
        String[] declared = IntStream.rangeClosed(0, columns.size())
                .mapToObj(i ->
                        "c" + i + " " + (i == 0 ? "int" : columns.get(i - 1).typeNames()[format.ordinal()]))
                .toArray(String[]::new);
        List<List<Object>> rows = IntStream.range(0, values.size())
                .mapToObj(row ->
                        Stream.concat(Stream.of(row), values.get(row).stream()).toList())
                .toList();
        switch (format) {
            case SQLITE1 -> {
                try (Sqlite1Writer writer = new Sqlite1Writer(folder)) {
                    writer.table("t", declared).rows(rows);
                }
            }
            case Q -> {
                try (QTableWriter table = new QWriter(folder).splayed("t", declared)) {
                    table.rows(rows);
                }
            }
            case HYPER -> {
                try (HyperWriter writer = new HyperWriter(folder.resolve("t.hyper"))) {
                    writer.table("t", declared).rows(rows);
                }
            }
        }
    }

    private static List<List<Object>> read(Path folder, List<Sample> columns, boolean optimised) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("legacyfmt.optimised", String.valueOf(optimised));
        try (Connection connection = DriverManager.getConnection(Queries.url(folder), properties);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM t ORDER BY c0")) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (Sample column : columns) {
                    row.add(result.getObject(row.size() + 2, column.javaClass()));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
