package org.legacyfmt.jar;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs in a child JVM beside the jar alone. It prints the first value of each query, and then the drivers it knows. */
final class Probe {
    private Probe() {}

    /** The arguments are a URL and the queries. */
    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection(args[0])) {
            for (int i = 1; i < args.length; i++) {
                ResultSet result = connection.createStatement().executeQuery(args[i]);
                System.out.println(result.next() ? result.getString(1) : "no rows");
            }
        }
        DriverManager.drivers()
                .forEach(driver -> System.out.println(driver.getClass().getName()));
    }
}
