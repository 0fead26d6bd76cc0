package org.legacyfmt.conformance.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.conformance.export.Exported.Source;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

/** Runs {@code load.postgresql.sql} with psql on the server of {@code POSTGRES_URL}, and reads each table. */
@EnabledIfEnvironmentVariable(named = "POSTGRES_URL", matches = ".+")
class PostgresLoadTest {
    private static final String SCHEMA = "export_test";

    @TempDir
    private Path folder;

    private Connection postgres;

    @BeforeEach
    void createSchema() throws SQLException {
        postgres = DriverManager.getConnection(System.getenv("POSTGRES_URL"));
        execute("CREATE SCHEMA " + SCHEMA + "; SET timezone = UTC; SET search_path = " + SCHEMA);
    }

    @AfterEach
    void dropSchema() throws SQLException {
        try (Connection closing = postgres) {
            execute("DROP SCHEMA " + SCHEMA + " CASCADE");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--exact", "--partitioned"})
    void everyTypeAndNameSurvives(String flag) throws Exception {
        readBack(Exported.of(
                ExportSamples.everyType(folder), folder.resolve(ExportSamples.AWKWARD_FOLDER), "--format=csv", flag));

        assertThat(columns("\"extract.types\"", "format_type(atttypid, atttypmod)"))
                .containsExactly(
                        "numeric(9,2)",
                        "numeric(18,0)",
                        "numeric(38,10)",
                        "date",
                        "time without time zone",
                        "timestamp without time zone",
                        "timestamp with time zone",
                        "interval",
                        "uuid",
                        "text",
                        "json",
                        "bytea");
    }

    @ParameterizedTest
    @ValueSource(strings = {"demo", "hyper/edge-values.hyper"})
    void aDatabaseKeepsItsValues(String name) throws Exception {
        readBack(Exported.of(new Source(TestDatabases.path(name)), folder, "--format=csv"));
    }

    private void readBack(Exported exported) throws Exception {
        assertThat(exported.outcome().exitCode()).as(exported.outcome().err()).isZero();
        ProcessBuilder psql = new ProcessBuilder(
                "psql",
                "--no-psqlrc",
                "--quiet",
                "--file",
                exported.folder().resolve("load.postgresql.sql").toString(),
                System.getenv("POSTGRES_URL").substring("jdbc:".length()));
        psql.environment().put("PGOPTIONS", "-c search_path=" + SCHEMA);
        Outcome outcome = Outcome.of(psql, "");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();

        List<String> loaded = Queries.rows(
                postgres,
                "SELECT oid::regclass FROM pg_class WHERE relkind = 'r' AND relnamespace = '" + SCHEMA
                        + "'::regnamespace ORDER BY oid");
        List<JsonNode> tables = exported.tables().stream()
                .sorted(Comparator.comparing(table -> table.get("path").asText().replaceFirst("\\.csv$", "")))
                .toList();
        assertThat(loaded).isNotEmpty().hasSameSizeAs(tables);
        try (Connection driver = exported.source().connect()) {
            for (int i = 0; i < tables.size(); i++) {
                compare(tables.get(i), driver, loaded.get(i));
            }
        }
    }

    private void compare(JsonNode table, Connection driver, String name) throws SQLException {
        List<String> types = new ArrayList<>(CanonicalRows.types(table));
        List<String> names = columns(name, "quote_ident(attname)");
        List<String> theirs = columns(name, "atttypid::regtype");
        Iterator<String> nanoseconds = names.listIterator(types.size());
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < types.size(); i++) {
            if (theirs.get(i).equals("json")) {
                types.set(i, "VARCHAR");
            }
            String rest = CanonicalRows.hasNanoseconds(types.get(i)) ? " + " + nanoseconds.next() : "";
            values.add(canonical(names.get(i), types.get(i)) + rest);
        }
        CanonicalRows.assertSame(
                name,
                CanonicalRows.ofEngine(postgres, "SELECT " + values + " FROM " + name),
                CanonicalRows.ofDriver(driver, Exported.query(table), types, (type, value) -> value));
    }

    private static String canonical(String value, String type) {
        if (type.endsWith(" ARRAY")) {
            return "CASE WHEN " + value + " IS NOT NULL THEN ARRAY(SELECT "
                    + canonical("e", type.substring(0, type.lastIndexOf(' '))) + " FROM unnest(" + value + ") e) END";
        }
        String expression = switch (type.replaceFirst("\\(.*", "")) {
            case "DECIMAL", "REAL", "DOUBLE" -> "@";
            case "VARBINARY" -> "encode(@, 'hex')";
            case "DATE" -> "@ - DATE '1970-01-01'";
            case "TIME", "INTERVAL DAY TO SECOND" -> "extract(epoch FROM @) * 1000000000";
            case "TIMESTAMP" ->
                "((@::date - DATE '1970-01-01')::numeric * 86400 + extract(epoch FROM @::time)) * 1000000000";
            case "INTERVAL" ->
                "CASE WHEN @ IS NOT NULL THEN ARRAY[extract(year FROM @) * 12 + extract(month FROM @),"
                        + " extract(day FROM @), extract(epoch FROM @ - date_trunc('day', @)) * 1000000000] END";
            default -> "@::text";
        };
        return expression.replace("@", value);
    }

    private List<String> columns(String table, String property) throws SQLException {
        return Queries.rows(
                postgres,
                "SELECT " + property + " FROM pg_attribute WHERE attnum > 0 AND attrelid = '" + table.replace("'", "''")
                        + "'::regclass ORDER BY attnum");
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = postgres.createStatement()) {
            statement.execute(sql);
        }
    }
}
