package org.legacyfmt.conformance.differential;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;

/**
 * Asks PostgreSQL, which defines the dialect, for values and for their types. {@code src/build/start-postgres} starts
 * one. For other queries than the usual ones, set {@code -Dseed} and {@code -Dqueries}.
 */
@EnabledIfEnvironmentVariable(named = PostgresAgreementTest.URL_VARIABLE, matches = ".+")
class PostgresAgreementTest {
    static final String URL_VARIABLE = "POSTGRES_URL";
    static final String GRAMMAR = "postgres.grammar";

    private static final long SEED = Long.getLong("seed", 1);
    private static final int QUERIES = Integer.getInteger("queries", 2000);
    private static final int ROUNDS = 5;
    private static final List<String> TYPES = List.of(
            "bool", "int", "dec", "dbl", "approx", "text", "bytes", "date", "ts", "zoned", "time", "list", "words",
            "json", "jsonb", "other");

    private static Connection postgres;
    private static Connection driver;

    @BeforeAll
    static void connect(@TempDir Path folder) throws IOException, SQLException {
        postgres = DriverManager.getConnection(System.getenv(URL_VARIABLE));
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            DuckDbSamples.create(duckDb, folder);
            DuckDbSamples.copyToPostgres(duckDb, "t", postgres);
        }
        try (Statement statement = postgres.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
        }
        driver = DriverManager.getConnection("jdbc:legacyfmt:" + folder.resolve("samples.hyper"));
    }

    @AfterAll
    static void close() throws SQLException {
        driver.close();
        postgres.close();
    }

    @Test
    void eachFormAgreesInValueAndType() throws IOException {
        Grammar grammar = new Grammar(GRAMMAR, SEED);
        Referee referee = new Referee(driver, postgres).comparingTypes();
        for (int round = 0; round < ROUNDS; round++) {
            for (String type : TYPES) {
                grammar.eachForm(type).forEach(value -> referee.ask(selecting(value, "%s")));
            }
            grammar.eachForm("span").forEach(value -> referee.ask(selecting(value, "extract(epoch FROM %s)")));
            grammar.eachForm("rows").forEach(referee::ask);
        }
        referee.assertAllAgree();
    }

    @Test
    void randomExpressionsAgree() throws IOException {
        Grammar grammar = new Grammar(GRAMMAR, SEED);
        Referee referee = new Referee(driver, postgres).comparingTypes();
        for (int i = 0; i < QUERIES; i++) {
            referee.ask(selecting(grammar.generate(TYPES.get(i % TYPES.size()), 2 + i % 3), "%s"));
        }
        referee.assertAgreement(QUERIES * 9 / 10);
    }

    @Test
    void grammarHasEveryFunctionThatPostgresHasToo() throws IOException, SQLException {
        Set<String> words = new Grammar(GRAMMAR, SEED).words();
        Set<Object> theirs = EngineAnswer.of(postgres, "SELECT proname::text FROM pg_proc").rows().stream()
                .map(row -> row.get(0))
                .collect(toSet());

        // Those that are left answer for the product, or are other functions of the same name.
        assertThat(Stream.of(ScalarFunction.Category.values()).flatMap(category -> Functions.names(category).stream()))
                .filteredOn(name -> theirs.contains(name) && !words.contains(name))
                .containsExactlyInAnyOrder(
                        "current_user", "session_user", "bitand", "bitnot", "bitor", "bitxor", "char");
    }

    private static Phrase selecting(Phrase value, String wrapper) {
        String query = "SELECT id, " + wrapper + " FROM t a";
        return new Phrase(query.formatted(value.ours()), query.formatted(value.theirs()));
    }
}
