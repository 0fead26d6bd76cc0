package org.legacyfmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

/** An SQLite 1.0 folder against SQLite 3 on the same rows. */
record Sqlite1Suite(Workspace workspace) implements Suite {
    @Override
    public void generate() throws IOException, SQLException {
        folder();
        sqlite3();
    }

    @Override
    public void measure() throws Exception {
        Sales.race("SQLite 1.0", () -> Engines.legacyfmt(folder()), "sqlite-jdbc", this::connectToSqlite3);
    }

    private Connection connectToSqlite3() throws IOException, SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + sqlite3());
    }

    private Iterable<List<Object>> sales() {
        long rows = workspace.scaled(1_000_000);
        return () ->
                LongStream.range(0, rows).mapToObj(row -> Sales.sale(row, rows)).iterator();
    }

    private static List<List<Object>> products() {
        return LongStream.range(0, Sales.PRODUCTS).mapToObj(Sales::product).toList();
    }

    private Path folder() throws IOException, SQLException {
        return workspace.data("sales-sqlite1", folder -> {
            try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
                database.table("sales", Sales.SALE_COLUMNS.toArray(String[]::new))
                        .rows(sales());
                database.table("products", Sales.PRODUCT_COLUMNS.toArray(String[]::new))
                        .rows(products());
            }
        });
    }

    private Path sqlite3() throws IOException, SQLException {
        return workspace.data("sales.sqlite3", file -> {
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
                connection.setAutoCommit(false);
                fill(connection, "sales", Sales.SALE_COLUMNS, sales());
                fill(connection, "products", Sales.PRODUCT_COLUMNS, products());
                connection.commit();
            }
        });
    }

    private static void fill(Connection connection, String table, List<String> columns, Iterable<List<Object>> rows)
            throws SQLException {
        Engines.createTable(connection, table, columns);
        String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
            for (List<Object> row : rows) {
                for (int column = 0; column < row.size(); column++) {
                    insert.setString(column + 1, row.get(column).toString());
                }
                insert.executeUpdate();
            }
        }
    }
}
