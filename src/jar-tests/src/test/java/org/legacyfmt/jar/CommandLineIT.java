package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Each command of the packaged jar, and what only a real process shows: pipes, terminals, signals and locales. */
@DisabledOnOs(OS.WINDOWS)
class CommandLineIT {
    private static final String ENDLESS = "SELECT * FROM orders a, orders b, orders c";

    @TempDir
    private Path folder;

    @Test
    void aNewUserLearnsWhatAPathIs() throws Exception {
        assertThat(linesOf("lf --version && lf \"$DEMO\" && lf tables \"$DEMO/shop\" && lf describe \"$DEMO\" trade"))
                .anyMatch(line -> line.matches("legacyfmt \\d+\\.\\d+\\.\\d+"))
                .anyMatch(line -> line.matches("sales +\\| Tableau Hyper, format 2 .*"))
                .anyMatch(line -> line.matches("sales +\\| Extract \\| orders +\\| 2000 .*"))
                .anyMatch(line -> line.matches("date +\\| DATE.*partition.*"))
                .contains("(5 tables)", "(2 tables)");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aPartitionedTableMayHaveANameThatTheLocaleCannotSpell() throws Exception {
        TestDatabases.copy("demo/market", folder);

        assertThat(
                        linesOf(
                                "for day in market/2*; do mv $day/trade $day/$(printf 'gesch\\303\\244ft'); done; lf verify market"))
                .last()
                .isEqualTo("(2 tables, no faults)");
    }

    @Test
    void verifyTellsSoundFromDamagedByItsExitCode() throws Exception {
        TestDatabases.copy("sqlite1/killed", folder);

        assertThat(linesOf("lf verify \"$DEMO\" >/dev/null; echo $?; lf verify killed; echo $?"))
                .startsWith("0")
                .anyMatch(line -> line.startsWith("damaged     jobs: "))
                .endsWith("1");
    }

    @Test
    void textIsUtf8AndAlignedInTheCLocale() throws Exception {
        assertThat(linesOf("echo \"SELECT '日本語é' AS s, 1 AS n\" | lf \"$DEMO\""))
                .containsExactly("s       | n", "--------+--", "日本語é | 1", "(1 row)");
    }

    @Test
    void aPathNamedLikeACommandOpensWithADotAndASlash() throws Exception {
        Files.move(TestDatabases.copy("demo/shop", folder), folder.resolve("export"));

        Outcome outcome = run("lf export; echo $?; lf export ./export out --format jsonl");

        assertThat(outcome.err()).contains("write ./export");
        assertThat(outcome.out().lines()).containsExactly("2", "Exported 2 tables to out: wrote 2 files with 18 rows");
        assertThat(Files.readAllLines(folder.resolve("out/products.jsonl"))).hasSize(12);
    }

    @Test
    void onlyWritingParquetLoadsItsLibraries() throws Exception {
        String count = " | grep -c -E 'shaded[.](parquet|org[.]apache[.](parquet|arrow))'";
        String query = "FLAGS=-verbose:class; lf \"$DEMO\" 'SELECT * FROM trade'";

        assertThat(linesOf(query + count + "; " + query + " --output a.parquet" + count))
                .satisfiesExactly(
                        without -> assertThat(without).isEqualTo("0"),
                        with -> assertThat(Integer.parseInt(with)).isPositive());
    }

    @Test
    void aClosedPipeEndsAnEndlessQueryQuietly() throws Exception {
        assertThat(linesOf("{ lf \"$DEMO\" '" + ENDLESS + "' --format csv; echo $? >code; } | head -n 2; cat code"))
                .hasSize(3)
                .endsWith("141");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNotMistakenForAClosedPipe() throws Exception {
        Outcome outcome = run("lf tables \"$DEMO\" >/dev/full");

        assertThat(outcome.err()).contains("No space left").hasLineCount(1);
        assertThat(outcome.exitCode()).isOne();
    }

    @Test
    void outputFarLargerThanTheHeapStreams() throws Exception {
        try (QTableWriter table = new QWriter(folder.resolve("db")).splayed("t", "n long", "s symbol")) {
            String text = "x".repeat(200);
            for (int row = 0; row < 500_000; row++) {
                table.row(row, text);
            }
        }

        assertThat(
                        linesOf(
                                "FLAGS=-Xmx48m; lf db 'SELECT * FROM t' | tail -n 1; lf export db out; lf export db out --format csv; wc -l <out/t.csv"))
                .map(String::strip)
                .containsExactly(
                        "(500,000 rows)",
                        "Exported 1 table to out: wrote 1 file with 500,000 rows",
                        "Exported 1 table to out: wrote 1 file with 500,000 rows",
                        "500001");
    }

    @Test
    void aSignalLeavesNoFileBehind() throws Exception {
        TestDatabases.copy("hyper/large-cases.zip", folder);
        String script = """
                mkdir out temp
                "$JAVA" -jar "$JAR" "$DEMO" '%s' --output out/all.csv -o tempDirectory=temp -o attach.z=large-cases.zip &
                until [ -n "$(find out -type f -size +1)" ] || ! kill -0 $!; do sleep 0.1; done
                ls temp | wc -l
                kill $!; wait $! 2>/dev/null
                find out temp -mindepth 1
                """.formatted(ENDLESS);

        assertThat(linesOf(script)).map(String::strip).containsExactly("1");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void progressShowsOnATerminalAndIsErased() throws Exception {
        assumeTrue(run("command -v script").exitCode() == 0, "script(1) supplies the terminal");
        String script = """
                echo $$ >pid; exec "$JAVA" -jar "$JAR" "$DEMO" '%s' --output all.csv
                """.formatted(ENDLESS);
        Files.writeString(folder.resolve("slow.sh"), script);

        Outcome outcome = run("""
                script -qfc 'sh slow.sh' screen >/dev/null &
                until grep -qs ' rows' screen || ! kill -0 $!; do sleep 0.1; done
                kill $(cat pid); wait; cat screen
                """);

        assertThat(outcome.out()).containsPattern("\\[\\d+ s] [\\d,]+ rows\033\\[\\?7h\r\033\\[K(?!\033)");
    }

    private List<String> linesOf(String script) throws Exception {
        Outcome outcome = run(script);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();
        return outcome.out().lines().toList();
    }

    private Outcome run(String script) throws Exception {
        return new Shell(folder).run(script);
    }
}
