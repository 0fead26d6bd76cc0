package org.legacyfmt.conformance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;

/** For other queries than the usual ones, set {@code -Dseed} and {@code -Dqueries}. */
class DuckDbAgreementTest {
    private static final String GRAMMAR = "duckdb.grammar";
    private static final long SEED = Long.getLong("seed", 1);
    private static final int QUERIES = Integer.getInteger("queries", 3000);
    private static final List<String> TYPES = List.of(
            "bool", "int", "wide", "dec", "huge", "dbl", "approx", "text", "date", "ts", "far", "time", "list",
            "other");

    private static Connection duckDb;
    private static Connection driver;

    @BeforeAll
    static void connect(@TempDir Path folder) throws IOException, SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        DuckDbSamples.create(duckDb, folder);
        driver = DriverManager.getConnection("jdbc:legacyfmt:" + folder);
    }

    @AfterAll
    static void close() throws SQLException {
        driver.close();
        duckDb.close();
    }

    @Test
    void eachFormOfExpressionAgrees() throws IOException {
        Grammar grammar = new Grammar(GRAMMAR, SEED);
        Referee referee = new Referee(driver, duckDb);
        for (String type : TYPES) {
            for (Phrase value : grammar.eachForm(type)) {
                referee.ask(new Phrase(
                        "SELECT id, " + value.ours() + " FROM t a", "SELECT id, " + value.theirs() + " FROM t a"));
            }
        }
        referee.assertAllAgree();
    }

    @Test
    void eachShapeOfQueryAgrees() throws IOException {
        Grammar grammar = new Grammar(GRAMMAR, SEED);
        Referee referee = new Referee(driver, duckDb);
        for (String family : List.of("scan", "grouping", "windowing", "joining", "nesting", "combining", "ticking")) {
            grammar.eachForm(family).forEach(referee::ask);
        }
        referee.assertAllAgree();
    }

    @Test
    void randomQueriesAgree() throws IOException {
        Grammar grammar = new Grammar(GRAMMAR, SEED);
        Referee referee = new Referee(driver, duckDb);
        for (int i = 0; i < QUERIES; i++) {
            referee.ask(grammar.generate("query", 1 + i % 3));
        }
        referee.assertAgreement(QUERIES * 9 / 10);
    }

    @Test
    void someGrammarHasEveryFunctionWhoseValueCanBeCompared() throws IOException {
        Set<String> words = Sets.union(
                new Grammar(GRAMMAR, SEED).words(), new Grammar(PostgresAgreementTest.GRAMMAR, SEED).words());
        Stream<String> missing = Stream.of(ScalarFunction.Category.values())
                .flatMap(category -> Functions.names(category).stream())
                .filter(name -> !words.contains(name));
        assertThat(missing)
                .containsExactlyInAnyOrder(
                        "current_user",
                        "session_user",
                        "system_user",
                        "user",
                        "typeof",
                        "as_text",
                        "soundex",
                        "difference");
    }
}
