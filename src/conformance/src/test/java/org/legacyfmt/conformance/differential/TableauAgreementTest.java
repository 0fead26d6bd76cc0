package org.legacyfmt.conformance.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.hyper.HyperEngine;

/** Has Tableau's engine write a file with collations and deleted rows, and then asks both what is in it. */
class TableauAgreementTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int QUERIES = Integer.getInteger("queries", 200);

    @ParameterizedTest(name = "format {0}")
    @ValueSource(ints = {0, 2, 4})
    void queriesAgree(int format, @TempDir Path folder) throws IOException, SQLException {
        Path file = folder.resolve("engine.hyper");
        try (HyperEngine engine = HyperEngine.start()) {
            write(engine, file, format);
            Path copy = Files.copy(file, folder.resolve("driver.hyper"));
            try (Connection reference = engine.connect(file);
                    Connection driver = DriverManager.getConnection("jdbc:legacyfmt:" + copy)) {
                Grammar grammar = new Grammar("tableau.grammar", SEED + format);
                Referee referee = new Referee(driver, reference);
                grammar.eachForm("query").forEach(referee::ask);
                for (int i = 0; i < QUERIES; i++) {
                    referee.ask(grammar.generate("query", 1 + i % 2));
                }
                referee.assertAllAgree();
            }
        }
    }

    private static void write(HyperEngine engine, Path file, int format) throws IOException, SQLException {
        String script = Resources.toString(Resources.getResource(TableauAgreementTest.class, "tableau.sql"), UTF_8);
        try (Connection connection = engine.create(file, format);
                Statement statement = connection.createStatement()) {
            for (String command :
                    Splitter.on(";\n").trimResults().omitEmptyStrings().split(script)) {
                statement.execute(command);
            }
        }
    }
}
