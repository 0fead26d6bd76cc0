package org.legacyfmt.calcitetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.calcitetests.Models.plan;
import static org.legacyfmt.testing.Queries.rows;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.TestDatabases;

public class DemoModelTest {
    private Connection connection;

    /** A schema of another adapter. */
    public static final class Staff {
        public final Buyer[] buyers = {new Buyer("KEN", "Ada"), new Buyer("PER", "Bo")};
    }

    /** A row of it. */
    public static final class Buyer {
        public final String origin;
        public final String name;

        Buyer(String origin, String name) {
            this.origin = origin;
            this.name = name;
        }
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = Models.connect(TestDatabases.projectRoot().resolve("src/calcite-tests/demo-model.json"));
        connection.unwrap(CalciteConnection.class).getRootSchema().add("staff", new ReflectiveSchema(new Staff()));
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void sqliteTakesFiltersAndProjections() throws SQLException {
        String sql = "SELECT name, price, introduced FROM products WHERE id IN (3, 9)";

        assertThat(plan(connection, sql))
                .contains("BindableTableScan(table=[[shop, products]], filters=[[SEARCH($0, Sarg[3, 9])]], "
                        + "projects=[[1, 3, 4]])");
        assertThat(rows(connection, sql))
                .containsExactly("Huila Caramel|9.75|2000-09-04", "Nyeri Blackcurrant|13.50|2001-01-15");
    }

    @Test
    void qTakesFiltersAndJoinsAnotherAdapter() throws SQLException {
        String sql = """
                SELECT DISTINCT b.name, t."date" FROM market.trade t JOIN staff.buyers b ON b.origin = t.sym
                WHERE t."date" > DATE '2024-01-03' ORDER BY 2""";

        assertThat(plan(connection, sql))
                .contains(
                        "BindableTableScan(table=[[market, trade]], filters=[[>($0, 2024-01-03)]], projects=[[0, 2]])");
        assertThat(rows(connection, sql)).containsExactly("Ada|2024-01-04", "Ada|2024-01-05");
    }

    @Test
    void hyperTakesFiltersAndJoinsTheOtherFormats() throws SQLException {
        String sql = """
                SELECT p.origin, count(*) FROM sales.orders o JOIN shop.products p ON p.id = o.product_id
                WHERE o.product_id >= 11 AND p.origin IN (SELECT sym FROM market.quote) GROUP BY p.origin""";
        List<String> products = rows(connection, "SELECT product_id FROM sales.orders");

        assertThat(plan(connection, sql))
                .contains("BindableTableScan(table=[[sales, orders]], filters=[[>=($2, 11)]], projects=[[2]])");
        assertThat(products).hasSize(2000);
        assertThat(rows(connection, sql))
                .containsExactly("IDN|"
                        + products.stream()
                                .filter(List.of("11", "12")::contains)
                                .count());
    }

    @Test
    void systemTablesAreMarked() throws SQLException {
        assertThat(rows(connection.getMetaData().getTables(null, "shop", null, new String[] {"TABLE"})))
                .map(row -> row.substring(0, row.indexOf("|TABLE")))
                .containsExactly("null|shop|origins", "null|shop|products");
    }
}
