package org.legacyfmt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.cli.Run.DEMO;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;

class FormatsTest {
    private static final String HOSTILE = "\033]0;x\007\u009b\u202e\177";
    private static final String ESCAPED = "\\u001b]0;x\\u0007\\u009b\\u202e\\u007f";

    @TempDir
    private Path folder;

    @Test
    void tableAlignsWideAndCombiningCharacters() {
        assertThat(Run.of(texts("日本語", "e\u0301", "😀", "\u1112\u1161\u11ab", null), "SELECT s, id FROM t")
                        .lines())
                .containsExactly(
                        "s      | id",
                        "-------+---",
                        "日本語 |  0",
                        "e\u0301      |  1",
                        "😀     |  2",
                        "\u1112\u1161\u11ab     |  3",
                        "NULL   |  4",
                        "(5 rows)");
    }

    @Test
    void tableShowsALongValueWholeWithoutPaddingTheOthers() {
        String text = "x".repeat(5000);
        assertThat(Run.of(texts(text, "y"), "SELECT s, id FROM t").lines())
                .contains(text + " |  0", "y" + " ".repeat(79) + " |  1");
    }

    @Test
    void tableRepeatsItsHeaderOnlyWhenALaterPageIsWider() {
        String sql = "SELECT CASE WHEN n > 2000 THEN 'wide' ELSE 'a' END AS s FROM generate_series(1, 4000) AS g(n)";
        List<String> lines = Run.of(DEMO, sql).lines();

        assertThat(lines).filteredOn(line -> line.startsWith("-")).containsExactly("-", "----");
        assertThat(lines).filteredOn("wide"::equals).hasSize(2000);
        assertThat(lines).endsWith("(4,000 rows)");
    }

    @Test
    void anEmptyResultHasItsHeader() {
        String sql = "SELECT id, name FROM products WHERE id < 0";
        assertThat(Run.of(DEMO, sql).lines()).containsExactly("id | name", "---+-----", "(0 rows)");
        assertThat(Run.of(DEMO, sql, "--format", "csv").lines()).containsExactly("id,name");
        assertThat(Run.of(DEMO, sql, "--format", "jsonl").lines()).isEmpty();
    }

    @Test
    void csvKeepsNullAndTheEmptyStringApartAndQuotesWhatItMust() {
        Path file = texts(null, "", "a b", "a,b", "say \"x\"", "a\nb", "a\rb", " a", "a;=1+1", "a\t=1+1");

        assertThat(Run.of(file, "SELECT s, id FROM t", "--format", "csv").out())
                .isEqualTo("s,id\n,0\n\"\",1\na b,2\n\"a,b\",3\n\"say \"\"x\"\"\",4\n\"a\nb\",5\n\"a\rb\",6\n\" a\",7\n"
                        + "\"a;=1+1\",8\n\"a\t=1+1\",9\n");
        assertThat(Run.of(texts(null, ""), "SELECT s FROM t", "--format", "csv").lines())
                .containsExactly("s", "", "\"\"");
    }

    @Test
    void csvGuardsFormulasInValuesAndLabelsButNotNumbers() {
        Path file = texts("=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "＝1", "-1.5", "-", "a=b");
        String sql = "SELECT s AS \"=s\", -id AS n FROM t";
        Run guarded = Run.of(file, sql, "--format", "csv");

        assertThat(guarded.out().lines())
                .containsExactly(
                        "'=s,n",
                        "'=1+1,0",
                        "'+A1,-1",
                        "'-2+3,-2",
                        "'@SUM(A1),-3",
                        "\"'\t=1\",-4",
                        "'＝1,-5",
                        "-1.5,-6",
                        "-,-7",
                        "a=b,-8");
        assertThat(guarded.err()).contains("7 values", "--exact").hasLineCount(1);
        assertThat(Run.of(file, sql, "--format", "csv", "--exact").lines()).startsWith("=s,n", "=1+1,0", "+A1,-1");
    }

    @Test
    void jsonLinesKeepsEveryDigitAndEveryColumn() {
        String sql = "SELECT 9007199254740993 AS a, 12345678901234567890.123456789012345678 AS a, NULL AS a_2,"
                + " CAST('NaN' AS DOUBLE) AS d, TIMESTAMP '2024-01-02 03:04:05.123456789' AS t, ARRAY[1, NULL] AS l,"
                + " X'00ff' AS b, TRUE AS y, '=1' AS f";

        assertThat(Run.of(DEMO, sql, "--format", "JSONL").lines())
                .containsExactly("{\"a\":9007199254740993,\"a_3\":12345678901234567890.123456789012345678,\"a_2\":null,"
                        + "\"d\":\"NaN\",\"t\":\"2024-01-02 03:04:05.123456789\",\"l\":[1,null],\"b\":\"\\\\x00ff\","
                        + "\"y\":true,\"f\":\"=1\"}");
    }

    @Test
    void storedTextNeverActsOnATerminal() {
        Path file = folder.resolve("hostile.hyper");
        try (HyperWriter database = new HyperWriter(file)) {
            database.table("t" + HOSTILE, "c" + HOSTILE + " text").row(HOSTILE);
        }
        String table = "\"t" + HOSTILE + "\"";
        for (String format : List.of("table", "csv", "jsonl")) {
            for (Run run : List.of(
                    Run.onTerminal(file, "--format", format),
                    Run.onTerminal(file, "--format", format, "--exact", "SELECT * FROM " + table),
                    Run.onTerminal(file, "--format", format, "--stack-trace", "SELECT * FROM x." + table),
                    Run.onTerminal("describe", file, table, "--format", format),
                    Run.onTerminal("verify", file, "--format", format))) {
                assertThat(run.out() + run.err())
                        .containsIgnoringCase(ESCAPED)
                        .doesNotContain("\033", "\007", "\u009b", "\u202e", "\177");
            }
        }
    }

    @Test
    void csvInAPipeKeepsControlCharacters() {
        assertThat(Run.of(texts("a" + HOSTILE), "SELECT s FROM t", "--format", "csv")
                        .lines())
                .containsExactly("s", "\"a" + HOSTILE + "\"");
    }

    @Test
    void sizesAreRoundedForPeople() {
        assertThat(List.of(999L, 1000L, 999_949L, 999_950L, Long.MAX_VALUE))
                .map(Amounts::size)
                .containsExactly("999 B", "1.0 kB", "999.9 kB", "1.0 MB", "9.2 EB");
    }

    private Path texts(String... values) {
        Path file = folder.resolve(values.length + ".hyper");
        try (HyperWriter database = new HyperWriter(file)) {
            HyperTableWriter table = database.table("t", "id int", "s text");
            for (int id = 0; id < values.length; id++) {
                table.row(id, values[id]);
            }
        }
        return file;
    }
}
