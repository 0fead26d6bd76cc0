package org.legacyfmt.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QWriter;

class InformationSchemaTest {
    @Test
    void listsTheSchemasAndTablesOfEveryCatalog() throws SQLException {
        assertThat(demo("SELECT catalog_name, schema_name FROM information_schema.schemata"))
                .contains("market|main", "sales|Extract", "shop|main", "shop|information_schema");
        assertThat(demo("SELECT table_catalog, table_name FROM INFORMATION_SCHEMA.TABLES WHERE table_type = 'TABLE'"))
                .containsExactlyInAnyOrder(
                        "market|quote", "market|trade", "sales|orders", "shop|origins", "shop|products");
    }

    @Test
    void describesColumns() throws SQLException {
        assertThat(demo("""
                        SELECT ordinal_position, column_name, data_type, numeric_precision, numeric_scale
                        FROM shop.information_schema.columns
                        WHERE table_name = 'products' AND column_name IN ('price', 'introduced')""")).containsExactly("4|price|DECIMAL(6,2)|6|2", "5|introduced|DATE|null|null");
        assertThat(demo("SELECT collation_name FROM information_schema.columns WHERE column_name = 'region'"))
                .singleElement()
                .asString()
                .startsWith("en-US-")
                .endsWith("-ks-level2");
    }

    @Test
    void storageAddsUpToEachTable() throws SQLException {
        String storage = "SELECT %s FROM information_schema.storage WHERE table_name = '%s' AND stored_bytes > 0";
        assertThat(demo(storage.formatted("part_name", "trade")))
                .containsExactly("2024.01.02", "2024.01.03", "2024.01.04", "2024.01.05");
        for (String table : List.of("trade", "orders", "products")) {
            assertThat(demo(storage.formatted("sum(row_count)", table)))
                    .isEqualTo(demo("SELECT count(*) FROM " + table));
        }
    }

    @Test
    void whatCannotBeReadIsListedWithTheReason(@TempDir Path folder) throws Exception {
        Path root = TestDatabases.copy("demo/market", folder);
        new QWriter(root).splayed("broken", "x int").row(1).close();
        Files.write(root.resolve("broken/x"), new byte[3]);
        try (Connection connection = connect(root);
                Statement statement = connection.createStatement()) {
            assertThat(rows(connection, "SELECT fault FROM information_schema.storage WHERE table_name = 'broken'"))
                    .singleElement()
                    .asString()
                    .contains("damaged");
            assertThat(rows(connection, "SELECT table_name FROM information_schema.storage WHERE fault IS NOT NULL"))
                    .containsExactly("broken");

            String columns = "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = 'main'";
            assertThat(rows(statement.executeQuery(columns))).containsExactlyInAnyOrder("quote", "trade");
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("broken");

            assertThat(rows(statement.executeQuery(columns + " AND table_name = 'trade'")))
                    .containsExactly("trade");
            assertThat((Throwable) statement.getWarnings())
                    .as("a filter spares other tables")
                    .isNull();
        }
    }

    private static List<String> demo(String sql) throws SQLException {
        try (Connection connection = connect("demo")) {
            return rows(connection, sql);
        }
    }
}
