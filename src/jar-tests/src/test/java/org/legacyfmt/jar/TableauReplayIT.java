package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.testing.Queries.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.w3c.dom.Element;

/** The calls of Tableau's "Other Databases (JDBC)" connector, and SQL in the style of its PostgreSQL dialect. */
class TableauReplayIT {
    /** For each capability, a statement that shows it. One that the driver runs gives the single value 1. */
    private static final Map<String, String> PROBES = Map.ofEntries(
            Map.entry(
                    "CAP_CREATE_TEMP_TABLES",
                    "CREATE LOCAL TEMPORARY TABLE \"#Tableau_1_Connect_Check\" (\"COL\" INTEGER) ON COMMIT PRESERVE ROWS"),
            Map.entry("CAP_JDBC_INCLUDE_CATALOG_NAME", "SELECT MIN(\"id\") FROM \"roastery\".\"Extract\".\"lots\""),
            Map.entry("CAP_SELECT_INTO", "SELECT * INTO \"#Tableau_2\" FROM (SELECT 1 AS \"COL\") \"CHECKTEMP\""),
            Map.entry(
                    "CAP_SELECT_TOP_INTO",
                    "SELECT * INTO \"#Tableau_3\" FROM (SELECT 1 AS \"COL\") \"CHECKTEMP\" LIMIT 1"),
            Map.entry(
                    "CAP_QUERY_GROUP_BY_ALIAS",
                    "SELECT \"SUBCOL\" AS \"COL\" FROM (SELECT 1 AS \"SUBCOL\") \"SUBQUERY\" GROUP BY \"COL\""),
            Map.entry(
                    "CAP_QUERY_GROUP_BY_DEGREE",
                    "SELECT \"SUBCOL\" AS \"COL\" FROM (SELECT 1 AS \"SUBCOL\") \"SUBQUERY\" GROUP BY 1"),
            Map.entry("CAP_QUERY_HAVING_REQUIRES_GROUP_BY", "SELECT MIN(\"id\") FROM \"lots\" HAVING (COUNT(1) > 0)"),
            Map.entry("CAP_QUERY_SORT_BY_DEGREE", "SELECT \"id\" FROM \"lots\" ORDER BY 1 ASC LIMIT 1"),
            Map.entry("CAP_QUERY_SUBQUERIES", "SELECT \"COL\" FROM (SELECT 1 AS \"COL\") AS \"SUBQUERY\""),
            Map.entry(
                    "CAP_QUERY_SUBQUERIES_WITH_TOP",
                    "SELECT * FROM (SELECT \"id\" FROM \"lots\" ORDER BY \"price\" LIMIT 1) \"t0\""),
            Map.entry("CAP_QUERY_TOP_N", "SELECT \"id\" FROM \"lots\" ORDER BY \"price\" ASC NULLS LAST LIMIT 1"),
            Map.entry("CAP_QUERY_TOPSTYLE_LIMIT", "SELECT \"COL\" FROM (SELECT 1 AS \"COL\") AS \"CHECKTOP\" LIMIT 1"));

    @RegisterExtension
    final ToolHost host = new ToolHost();

    @TempDir
    Path folder;

    @Test
    void theShippedCustomisationTellsTheTruth() throws Exception {
        String subprotocol =
                ToolHost.settings("tableau/legacyfmt.tdc", "driver").get(0).getAttribute("name");
        Connection connection = host.connect("jdbc:" + subprotocol + ":" + Sample.HYPER.write(folder));
        List<Element> capabilities = ToolHost.settings("tableau/legacyfmt.tdc", "customization");
        assertThat(capabilities)
                .extracting(capability -> capability.getAttribute("name"))
                .containsExactlyInAnyOrderElementsOf(PROBES.keySet());
        for (Element capability : capabilities) {
            String name = capability.getAttribute("name");
            if (capability.getAttribute("value").equals(name.contains("REQUIRES") ? "no" : "yes")) {
                assertThat(rows(connection, PROBES.get(name))).as(name).containsExactly("1");
            } else {
                assertThatThrownBy(() -> rows(connection, PROBES.get(name)), name)
                        .hasFieldOrPropertyWithValue("SQLState", "25006");
            }
        }
    }

    /** Tableau never calls {@code setCatalog}, and writes the catalog's name only if the customisation tells it to. */
    @Test
    void readsTheDatabaseThatWasPickedInAFolder() throws Exception {
        for (String name : List.of("first", "second")) {
            try (Sqlite1Writer database = new Sqlite1Writer(Files.createDirectory(folder.resolve(name)))) {
                database.table("t", "source text").row(name);
            }
        }
        boolean namesCatalog = ToolHost.settings("tableau/legacyfmt.tdc", "customization").stream()
                .anyMatch(capability -> capability.getAttribute("name").equals("CAP_JDBC_INCLUDE_CATALOG_NAME")
                        && capability.getAttribute("value").equals("yes"));
        Connection connection = host.connect(Queries.url(folder));
        List<String> catalogs = rows(connection.getMetaData().getCatalogs());
        assertThat(catalogs).containsExactly("first", "second");
        for (String picked : catalogs) {
            String table = (namesCatalog ? '"' + picked + "\"." : "") + "\"main\".\"t\"";
            assertThat(rows(connection, "SELECT \"t\".\"source\" FROM " + table + " \"t\""))
                    .containsExactly(picked);
        }
    }

    @Test
    void refusedProbesLeaveTheConnectionUsable() throws Exception {
        Connection connection = host.connect(Sample.Q.url(folder));
        assertThatThrownBy(() -> connection.createStatement().execute("DROP TABLE \"#Tableau_1_Connect_Check\""))
                .hasFieldOrPropertyWithValue("SQLState", "25006");
        assertThatThrownBy(() -> rows(
                        connection,
                        "SELECT \"SUBCOL\" AS \"COL\" FROM (SELECT 1 AS \"SUBCOL\") \"SUBQUERY\" GROUP BY 2"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).startsWith("42"));
        assertThat(rows(connection, "SELECT 1")).containsExactly("1");
    }

    @Test
    void aWrongPathIsAFailureToConnect() {
        assertThatThrownBy(() -> host.connect(Queries.url(folder.resolve("missing.hyper"))))
                .hasFieldOrPropertyWithValue("SQLState", "08001")
                .hasMessageContaining("missing.hyper");
    }

    @ParameterizedTest
    @EnumSource
    void fillsTheDataSourcePage(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(metadata.getDriverName()).contains("legacyfmt");
        connection.setCatalog(rows(metadata.getCatalogs()).get(0));
        assertThat(rows(metadata.getSchemas(), "TABLE_SCHEM")).contains(sample.schema());
        assertThat(rows(
                        metadata.getTables(Sample.CATALOG, sample.schema(), null, new String[] {"TABLE", "VIEW"}),
                        "TABLE_NAME"))
                .containsExactly("kinds", "lots");
        assertThat(rows(metadata.getColumns(Sample.CATALOG, sample.schema(), "lots", null), "COLUMN_NAME"))
                .isEqualTo(Sample.COLUMNS);

        String custom =
                "SELECT * FROM (SELECT name, SUM(bags) AS total FROM lots GROUP BY name) \"Custom SQL Query\" WHERE (0 = 1)";
        try (PreparedStatement probe = connection.prepareStatement(custom)) {
            assertThat(probe.getMetaData().getColumnLabel(2)).isEqualTo("total");
            assertThat(rows(probe.executeQuery())).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void answersAWorksheet(Sample sample) throws Exception {
        Connection connection = host.connect(sample.url(folder));
        String lots = "\"" + sample.schema() + "\".\"lots\" \"lots\"";
        assertThat(rows(
                        connection,
                        "SELECT AVG(\"lots\".\"price\") AS \"TEMP(Test)(4016644369)(0)\" FROM " + lots
                                + " HAVING (COUNT(1) > 0)"))
                .containsExactly("10.125");
        assertThat(rows(connection, """
                        SELECT CAST(TRUNC(EXTRACT(MONTH FROM "lots"."date")) AS INTEGER) AS "mn:date:ok",
                          SUM("lots"."bags") AS "sum:bags:ok", COUNT(DISTINCT "lots"."name") AS "ctd:name:ok",
                          SUM(1) AS "cnt:lots:ok"
                        FROM %s
                        WHERE (("lots"."date" >= (DATE '2024-01-01')) AND ("lots"."date" < (TIMESTAMP '2025-01-01 00:00:00.000')))
                        GROUP BY 1 ORDER BY 1 ASC NULLS FIRST""".formatted(lots))).containsExactly("1|5000000010|3|3", "2|50|1|2");
        // A top-N filter, or a level-of-detail expression, joins back on keys that may be NULL.
        assertThat(rows(connection, """
                        SELECT "lots"."id" AS "id" FROM %1$s
                          INNER JOIN (SELECT "lots"."name" AS "name", SUM("lots"."bags") AS "$__alias__0" FROM %1$s
                                      GROUP BY 1 ORDER BY 2 DESC NULLS LAST, 1 ASC NULLS FIRST LIMIT 3) "t0"
                          ON ("lots"."name" IS NOT DISTINCT FROM "t0"."name")
                        GROUP BY 1 ORDER BY 1""".formatted(lots))).containsExactly("1", "3", "4", "5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            DATE_TRUNC('YEAR', CAST("date" AS TIMESTAMP))                       # 2024-01-01 00:00:00
            DATE_TRUNC('QUARTER', "weighed_at")                                 # 2024-01-01 00:00:00
            (1 + CAST(EXTRACT(DOW FROM "date") AS INTEGER))                     # 5
            CAST(TRUNC(EXTRACT(DOY FROM "date")) AS INTEGER)                    # 60
            CAST(EXTRACT(EPOCH FROM CAST("date" AS TIMESTAMP)) AS BIGINT)       # 1709164800
            ("date" + "id" * INTERVAL '1 DAY')                                  # 2024-03-05 00:00:00
            ("date" + 12 * INTERVAL '1 MONTH')                                  # 2025-02-28 00:00:00
            (CAST("weighed_at" AS DATE) - CAST('2024-01-01' AS DATE))           # 59
            CAST(DATE_TRUNC('DAY', "weighed_at") + (-EXTRACT(DOW FROM "weighed_at") * INTERVAL '1 DAY') AS DATE) # 2024-02-25
            TO_CHAR("date", 'FMMonth')                                          # February
            STRPOS(CAST("name" AS TEXT), CAST('rad' AS TEXT))                   # 4
            (SUBSTR("name", 1, LENGTH('Cer')) = 'Cer')                          # true
            SUBSTRING("name" FROM 2 FOR 3) || RIGHT("name", 1)                  # erro
            TRIM(LEADING FROM UPPER(' ' || "name"))                             # CERRADO
            SPLIT_PART("name", 'rr', 2)                                         # ado
            ("name" ~ '^C.*o$')                                                 # true
            (REGEXP_MATCHES("name", '(r+)a'))[1]                                # rr
            TO_DATE(TO_CHAR("date", 'IYYY-IW'), 'IYYY-IW')                      # 2024-02-26
            REGEXP_REPLACE("name", 'r', '-', 'g')                               # Ce--ado
            (CASE WHEN "id" = 0 THEN NULL ELSE CAST("bags" AS DOUBLE PRECISION) / "id" END) # 4.0
            (CASE WHEN ("price" > 5) THEN 1 WHEN NOT ("price" > 5) THEN 0 ELSE NULL END)    # 1
            CAST(FLOOR("price" / 2) AS BIGINT)                                  # 4
            CAST(ROUND(CAST("price" / 8 AS NUMERIC), 2) AS DOUBLE PRECISION)    # 1.13
            COALESCE(NULLIF("bags", 20), 0) + MOD("bags", 3) + "bags" % 7       # 8
            GREATEST("price", "bags") + POWER("id", 2)                          # 45.0
            """)
    void computesACalculatedField(String expression, String expected) throws Exception {
        assertThat(rows(
                        host.connect(Sample.HYPER.url(folder)),
                        "SELECT " + expression
                                + " AS \"Calculation_1\" FROM \"Extract\".\"lots\" WHERE \"id\" = 5 GROUP BY 1"))
                .containsExactly(expected);
    }
}
