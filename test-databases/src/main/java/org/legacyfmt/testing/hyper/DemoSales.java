package org.legacyfmt.testing.hyper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Has Tableau's engine write {@code test-databases/demo/sales.hyper}: the invented orders of a coffee roaster. */
public final class DemoSales {
    private static final int ORDERS = 2000;
    private static final int PRODUCTS = 12;
    private static final int DAYS = 4;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 2);

    /** The format that Tableau 2024 writes. */
    private static final int FORMAT = 2;

    private static final List<String> REGIONS = List.of("West", "West", "West", "East", "East", "North", "South");

    private DemoSales() {}

    /** Takes the path of the file to write. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path file = Path.of(arguments[0]);
        Files.deleteIfExists(file);
        try (HyperEngine engine = HyperEngine.start();
                Connection connection = engine.create(file, FORMAT);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA \"Extract\"");
            statement.execute("""
                    CREATE TABLE "Extract".orders (
                        order_id int NOT NULL,
                        ordered_at timestamp NOT NULL,
                        product_id int NOT NULL,
                        region text COLLATE "en_US_CI" NOT NULL,
                        bags int NOT NULL,
                        ASSUMED PRIMARY KEY (order_id))""");
            statement.execute("INSERT INTO \"Extract\".orders VALUES " + orders());
        }
    }

    private static String orders() {
        Random random = new Random(2024);
        // Orders come in from 09:30 to 16:00.
        List<LocalDateTime> times = Stream.generate(() ->
                        FIRST_DAY.plusDays(random.nextInt(DAYS)).atTime(9, 30).plusSeconds(random.nextInt(390 * 60)))
                .limit(ORDERS)
                .sorted()
                .toList();
        StringJoiner rows = new StringJoiner(", ");
        for (int order = 0; order < ORDERS; order++) {
            int product = 1 + Math.min(random.nextInt(PRODUCTS), random.nextInt(PRODUCTS + 6));
            String region = REGIONS.get(random.nextInt(REGIONS.size()));
            int bags = 1 + random.nextInt(1 + random.nextInt(12));
            rows.add("(" + (1001 + order) + ", '" + times.get(order) + "', " + product + ", '" + region + "', " + bags
                    + ")");
        }
        return rows.toString();
    }
}
