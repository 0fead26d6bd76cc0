package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.legacyfmt.session.Options;
import org.legacyfmt.testing.TestDatabases;

class ArgumentsTest {
    @Test
    void helpNamesEveryCommandAndOption() {
        Run help = Run.of("--help");

        for (String command : List.of("info", "tables", "describe", "verify", "export")) {
            assertThat(help.lines()).anyMatch(line -> line.startsWith("  " + command + " "));
            assertThat(Run.of(command, "--help").lines().get(0)).startsWith("Usage: legacyfmt " + command);
        }
        assertThat(Options.ALL).allMatch(option -> help.out().contains(option.name()));
        assertThat(Run.of()).isEqualTo(new Run(2, "", help.out()));
        assertThat(Run.of("help", "verify")).isEqualTo(Run.of("verify", "-h"));
    }

    @Test
    void connectionOptionsComeAsFlagsOrInAUrl() {
        Path shop = DEMO.resolve("shop");
        String sql = "SELECT price FROM other.products WHERE name = 'Cerrado Sunrise'";

        assertThat(Run.of(shop, sql, "--format=jsonl", "-o", "attach.other=" + shop)
                        .lines())
                .containsExactly("{\"price\":8.50}");
        assertThat(Run.of("jdbc:legacyfmt:" + shop + ";attach.other=" + shop, sql, "--format=jsonl", "-otypes=text")
                        .lines())
                .singleElement()
                .asString()
                .startsWith("{\"price\":\"8.5");
    }

    @Test
    void mistakesGetAdvice() {
        assertThat(Run.of("tabels", DEMO).failure(1)).contains("did you mean \"tables\"");
        assertThat(Run.of(DEMO, "--fromat", "csv").failure(2)).contains("did you mean \"--format\"");
        assertThat(Run.of(DEMO, "--format", "xml").failure(2)).contains("table, csv, jsonl or parquet");
        assertThat(Run.of(DEMO, "-o", "out.csv").failure(2)).contains("--output");
        assertThat(Run.of(DEMO, "-o", "thread=1").failure(1)).contains("did you mean \"threads\"");
        assertThat(Run.of(DEMO, "SELECT", "1").failure(2)).contains("quotes around SQL");
        assertThat(Run.of(DEMO, "tables").failure(2)).contains("must come before");
        assertThat(Run.of("--format=csv", "tables", DEMO).failure(2)).contains("must come before");
        assertThat(Run.of("describe", DEMO).failure(2)).contains("TABLE", "legacyfmt describe --help");
        assertThat(Run.of(DEMO, "SELECT 'caf\ufffd'").failure(2)).contains("locale");
    }

    @Test
    void anErrorThatNamesAnOptionSaysHowToGiveIt() {
        Run run = Run.of("verify", TestDatabases.path("sqlite1/latin1"));

        assertThat(run.out()).contains("bad value");
        assertThat(run.err()).contains("-o charset=");
    }

    @Test
    void aStackTraceComesOnlyWhenAskedFor() {
        assertThat(Run.of(DEMO, "DROP TABLE products").failure(1)).contains("read-only");
        assertThat(Run.of(DEMO, "DROP TABLE products", "--stack-trace").err()).contains("at org.legacyfmt.cli.Main");
    }
}
