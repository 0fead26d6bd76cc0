package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.legacyfmt.testing.hyper.HyperEngine;

/** A table of sales and one of products, with the queries that the Hyper, TDE and SQLite 1.0 suites ask of them. */
final class Sales {
    static final int ROWS = 30_000_000;
    static final int PRODUCTS = 10_000;
    static final int DAYS = 1500;

    private static final List<NamedQuery> QUERIES = NamedQuery.parse("""
            -- full aggregate
            SELECT count(*), sum(quantity), sum(price), avg(weight), min(price), max(weight) FROM sales
            -- range filter
            SELECT count(*), sum(price * quantity) FROM sales WHERE price BETWEEN 100 AND 200 AND quantity < 25
            -- date range
            SELECT count(*), sum(price) FROM sales WHERE sold BETWEEN '2021-03-01' AND '2021-08-31'
            -- LIKE
            SELECT count(*), sum(quantity) FROM sales WHERE note LIKE '%ref 77%'
            -- few groups
            SELECT region, count(*), sum(price), avg(weight) FROM sales GROUP BY region ORDER BY region
            -- many groups
            SELECT customer, count(*), sum(price) AS spent FROM sales
            GROUP BY customer ORDER BY spent DESC, customer LIMIT 10
            -- two keys with CASE
            SELECT region, status, sum(CASE WHEN quantity > 25 THEN price ELSE 0 END), count(*) FROM sales
            GROUP BY region, status ORDER BY region, status
            -- COUNT DISTINCT
            SELECT count(DISTINCT customer) FROM sales
            -- top-N
            SELECT id, price, note FROM sales ORDER BY price DESC, id LIMIT 10
            -- join
            SELECT p.category, count(*), sum(s.price) FROM sales s JOIN products p ON s.product = p.id
            WHERE p.stock > 30 GROUP BY p.category ORDER BY p.category
            """);

    static final List<String> SALE_COLUMNS = List.of(
            "id bigint",
            "sold date",
            "customer int",
            "product int",
            "region text",
            "status text",
            "quantity int",
            "price decimal(10,2)",
            "weight double precision",
            "note text");

    static final List<String> PRODUCT_COLUMNS = List.of("id int", "category text", "stock int");

    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    private static final int ROWS_PER_CUSTOMER = 30;

    private Sales() {}

    static List<Object> sale(long row, long rows) {
        return IntStream.range(0, SALE_COLUMNS.size())
                .mapToObj(column -> sale(row, rows, column))
                .toList();
    }

    static Object sale(long row, long rows, int column) {
        return switch (column) {
            case 0 -> row;
            case 1 -> FIRST_DAY.plusDays(row * DAYS / rows);
            case 2 -> Noise.of(row, 1, 1 + rows / ROWS_PER_CUSTOMER);
            case 3 -> Noise.of(row, 2, PRODUCTS);
            case 4 -> "region " + Noise.of(row, 3, 8);
            case 5 -> "status " + Noise.of(row, 4, 3);
            case 6 -> 1 + Noise.of(row, 5, 50);
            case 7 -> BigDecimal.valueOf(Noise.of(row, 6, 100_000), 2);
            case 8 -> Noise.of(row, 7, 1_000_000) / 1000.0;
            default -> "order ref " + Noise.of(row, 8, 1_000_000);
        };
    }

    static List<Object> product(long row) {
        return List.of(row, "category " + Noise.of(row, 1, 25), Noise.of(row, 2, 100));
    }

    /** The same rows, written by Tableau's engine. */
    static Path hyperFile(Workspace workspace) throws IOException, SQLException {
        return hyperFile(workspace, "sales.hyper", SALE_COLUMNS);
    }

    static Path hyperFileWithoutDecimals(Workspace workspace) throws IOException, SQLException {
        List<String> columns = SALE_COLUMNS.stream()
                .map(column -> column.replaceFirst("decimal.*", "double precision"))
                .toList();
        return hyperFile(workspace, "sales-without-decimals.hyper", columns);
    }

    private static Path hyperFile(Workspace workspace, String name, List<String> columns)
            throws IOException, SQLException {
        long rows = workspace.scaled(ROWS);
        List<String> sale = List.of(
                "i",
                "DATE '" + FIRST_DAY + "' + CAST(i * " + DAYS + " / " + rows + " AS int)",
                Noise.sql(1, 1 + rows / ROWS_PER_CUSTOMER),
                Noise.sql(2, PRODUCTS),
                "'region ' || " + Noise.sql(3, 8),
                "'status ' || " + Noise.sql(4, 3),
                "1 + " + Noise.sql(5, 50),
                "CAST(" + Noise.sql(6, 100_000) + " AS int) * 0.01",
                "CAST(" + Noise.sql(7, 1_000_000) + " AS double precision) / 1000",
                "'order ref ' || " + Noise.sql(8, 1_000_000));
        List<String> product = List.of("i", "'category ' || " + Noise.sql(1, 25), Noise.sql(2, 100));
        return workspace.data(name, file -> {
            try (HyperEngine hyperd = HyperEngine.start();
                    Connection connection = hyperd.create(file)) {
                fill(connection, "sales", columns, sale, rows);
                fill(connection, "products", PRODUCT_COLUMNS, product, PRODUCTS);
            }
        });
    }

    /** Prints the times of the queries on warm connections, and then as the first query of a new one. */
    static void race(String format, Callable<Connection> ours, String peer, Callable<Connection> theirs)
            throws Exception {
        try (Connection driver = ours.call();
                Connection other = theirs.call()) {
            RatioTable warm = new RatioTable(format + ", warm", "legacyfmt", peer);
            for (NamedQuery query : QUERIES) {
                warm.add(
                        query.name(),
                        Race.USUAL.time(query.name(), Race.query(driver, query.sql()), Race.query(other, query.sql())));
            }
            warm.addGeometricMean();
        }
        RatioTable anew = new RatioTable(format + ", connecting and running one query", "legacyfmt", peer);
        for (NamedQuery query : QUERIES) {
            anew.add(
                    query.name(),
                    Race.COLD.time(
                            query.name(), Race.firstQuery(ours, query.sql()), Race.firstQuery(theirs, query.sql())));
        }
        anew.addGeometricMean();
    }

    private static void fill(Connection connection, String table, List<String> columns, List<String> values, long rows)
            throws SQLException {
        Engines.createTable(connection, table, columns);
        Engines.execute(
                connection,
                "INSERT INTO " + table + " SELECT " + String.join(", ", values)
                        + " FROM generate_series(CAST(0 AS bigint), " + (rows - 1) + ") s(i)");
    }
}
