package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.jar.Page.Block;
import org.legacyfmt.sql.syntax.Script;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

/** Runs the examples of the README and the manual against the packaged jar and the demo databases. */
class ManualIT {
    private static final String IMPORTS = Stream.of(
                    "java.math", "java.nio.file", "java.sql", "java.time", "java.util", "org.legacyfmt.jdbc")
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining("", "", "import java.sql.Array;\nimport java.sql.Date;\n"));

    /** A command ends at a line break that is neither quoted nor escaped. */
    private static final String WORDS = "(?:[^\"'\\\\\n]++|\\\\.|\"[^\"]*+\"|'[^']*+')*+";

    private static final Pattern COMMAND = Pattern.compile("(?ms)^\\./legacyfmt " + WORDS);
    private static final Pattern COMMAND_AND_OUTPUT = Pattern.compile("(?ms)^\\$ (" + WORDS + ")\n(.*?)(?=^\\$ |\\z)");

    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> everyQueryGivesRows() throws IOException {
        return examples(block -> block.language().equals("sql"), block -> {
            try (Connection connection = Queries.connect("demo")) {
                for (String statement : Script.statements(block.text())) {
                    assertThat(Queries.rows(connection, statement))
                            .as("%s: %s", block.place(), statement.strip())
                            .isNotEmpty();
                }
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> everyProgramRuns() throws IOException {
        return examples(block -> block.language().equals("java"), block -> {
            Path source = Files.writeString(folder.resolve("Example.java"), program(block.text()));
            Outcome outcome = PackagedJar.java(
                    PackagedJar.CURRENT_JDK,
                    TestDatabases.projectRoot(),
                    "",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    PackagedJar.PATH.toString(),
                    source.toString());

            assertThat(outcome.err()).as(block.place()).isEmpty();
            assertThat(outcome.exitCode()).as(block.place()).isZero();
        });
    }

    /** Commands on other paths than the test databases are only patterns to follow. */
    @TestFactory
    @DisabledOnOs(OS.WINDOWS)
    Stream<DynamicTest> everyCommandSucceeds() throws IOException {
        return examples(block -> !commands(block).isEmpty(), block -> {
            for (String command : commands(block)) {
                Outcome outcome = run(command);
                assertThat(outcome.exitCode())
                        .as("%s: %s", block.place(), outcome.err())
                        .isZero();
            }
        });
    }

    @TestFactory
    @DisabledOnOs(OS.WINDOWS)
    Stream<DynamicTest> everyTranscriptIsWhatTheCommandsPrint() throws IOException {
        return examples(block -> block.language().equals("console"), block -> {
            List<MatchResult> steps =
                    COMMAND_AND_OUTPUT.matcher(block.text()).results().toList();
            assertThat(steps).as(block.place()).isNotEmpty();
            for (MatchResult step : steps) {
                Outcome outcome = run(step.group(1));
                assertThat((outcome.out() + outcome.err()).strip())
                        .as(block.place())
                        .matches(shown(step.group(2).strip()));
            }
        });
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String link :
                    page.links().filter(target -> !target.contains(":")).toList()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length > 1 && !Page.read(target).anchors().contains(parts[1]))) {
                    broken.add(page.file().getFileName() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static Stream<DynamicTest> examples(Predicate<Block> wanted, ThrowingConsumer<Block> test)
            throws IOException {
        List<Block> blocks =
                Page.all().stream().flatMap(Page::blocks).filter(wanted).toList();
        assertThat(blocks).isNotEmpty();
        return blocks.stream().map(block -> dynamicTest(block.place(), () -> test.accept(block)));
    }

    private static List<String> commands(Block block) {
        return COMMAND.matcher(block.text())
                .results()
                .map(MatchResult::group)
                .filter(command -> command.contains("test-databases/"))
                .toList();
    }

    /** An example is a whole program, or the statements of one. */
    private static String program(String example) {
        if (example.contains("void main(")) {
            return example;
        }
        String imports =
                example.lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining("\n"));
        String body = example.replaceAll("(?m)^import .*", "");
        return IMPORTS + imports + "class Example { public static void main(String[] arguments) throws Exception {\n"
                + body + "}}";
    }

    /** In the output that a page shows, {@code ...} stands for anything, and spaces and rules may have any length. */
    private static Pattern shown(String output) {
        return Pattern.compile(
                Pattern.compile("\\.{3}| +|-{2,}|.", Pattern.DOTALL)
                        .matcher(output)
                        .results()
                        .map(MatchResult::group)
                        .map(piece -> piece.equals("...")
                                ? ".*"
                                : piece.matches(" +|-{2,}") ? piece.charAt(0) + "+" : Pattern.quote(piece))
                        .collect(Collectors.joining()),
                Pattern.DOTALL);
    }

    private Outcome run(String command) throws IOException, InterruptedException {
        String link = "ln -s \"$DEMO/..\" test-databases; trap 'rm test-databases' EXIT\n";
        return new Shell(folder).run(link + command.replace("./legacyfmt", "lf"));
    }
}
