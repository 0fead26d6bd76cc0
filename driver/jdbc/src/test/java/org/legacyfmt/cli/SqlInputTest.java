package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlInputTest {
    private static final String SCRIPT = "-- it's a; note\nSELECT 'é;' AS \"a;\";;\n/* ; */\nSELECT 2 AS b -- end\n";
    private static final List<String> ROWS = List.of("{\"a;\":\"é;\"}", "{\"b\":2}");

    @TempDir
    private Path folder;

    @Test
    void sqlComesAsAnArgumentAFileOrStandardInput() throws IOException {
        byte[] bytes = SCRIPT.getBytes(UTF_8);

        assertThat(Run.of(DEMO, SCRIPT, "--format=jsonl").lines()).isEqualTo(ROWS);
        assertThat(Run.of(DEMO, "-f", saved(bytes), "--format=jsonl").lines()).isEqualTo(ROWS);
        assertThat(Run.withInput(bytes, DEMO, "--format=jsonl").lines()).isEqualTo(ROWS);
        assertThat(Run.withInput(bytes, DEMO, "-", "--format=jsonl").lines()).isEqualTo(ROWS);
        assertThat(Run.withInput(bytes, DEMO, "-f", "-", "--format=jsonl").lines())
                .isEqualTo(ROWS);
    }

    @Test
    void aFileReadsTheSameHoweverAnEditorSavedIt() throws IOException {
        for (String text :
                List.of("\ufeff" + SCRIPT, SCRIPT.replace("\n", "\r\n"), SCRIPT.replace('\n', '\r'), SCRIPT.strip())) {
            assertThat(Run.of(DEMO, "-f", saved(text.getBytes(UTF_8)), "--format=jsonl")
                            .lines())
                    .isEqualTo(ROWS);
        }
    }

    @Test
    void anotherEncodingIsRefusedUntilItIsNamed() throws IOException {
        Path latin = saved(SCRIPT.getBytes(ISO_8859_1));
        assertThat(Run.of(DEMO, "-f", latin).failure(1)).contains("is not UTF-8", "--sql-charset");
        assertThat(Run.of(DEMO, "-f", latin, "--sql-charset=windows-1252", "--format=jsonl")
                        .lines())
                .isEqualTo(ROWS);

        Path wide = saved(("\ufeff" + SCRIPT).getBytes(UTF_16LE));
        assertThat(Run.of(DEMO, "-f", wide).failure(1)).contains("--sql-charset");
        assertThat(Run.of(DEMO, "-f", wide, "--sql-charset=UTF-16", "--format=jsonl")
                        .lines())
                .isEqualTo(ROWS);
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndGivesItsPlace() {
        Run run = Run.of(DEMO, "SELECT 1 AS a;\n\nSELECT 2 AS b; SELECT 3 FROM WHERE;\nSELECT 4 AS c", "--format=csv");

        assertThat(run.out().lines()).containsExactly("a", "1", "", "b", "2");
        assertThat(run.err()).containsPattern("line 3, column (25|30)").hasLineCount(1);
        assertThat(run.exitCode()).isOne();
    }

    @Test
    void withNoSqlThePathIsDescribed() {
        List<String> info = Run.of("info", DEMO).lines();

        assertThat(Run.of(DEMO).lines()).isEqualTo(info);
        assertThat(Run.onTerminal(DEMO).lines()).isEqualTo(info);
        assertThat(Run.of(DEMO, "/* nothing */").failure(1)).contains("no statement");
    }

    @Test
    void misplacedFilesAreExplained() throws IOException {
        Path file = saved(SCRIPT.getBytes(UTF_8));

        assertThat(Run.of(DEMO, file).failure(2)).contains("--file " + file);
        assertThat(Run.of(DEMO, "SELECT 1", "-f", file).failure(2)).contains("not both");
        assertThat(Run.of(DEMO, "-f", folder.resolve("absent.sql")).failure(1)).contains("absent.sql: no such file");
        assertThat(Run.withInput(new byte[9 << 20], DEMO).failure(1)).contains("too much");
    }

    private Path saved(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("script.sql"), bytes);
    }
}
