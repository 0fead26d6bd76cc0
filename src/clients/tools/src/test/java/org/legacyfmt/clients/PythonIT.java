package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;

/** Runs the script of {@code docs/tools/python.md} as it stands there. It needs {@code src/clients/install-packages}. */
class PythonIT {
    private static final Pattern EXAMPLE =
            Pattern.compile("```python\\n(.*?)```\\s*```text\\n(.*?)```", Pattern.DOTALL);

    private static final String SHOW_EACH_TYPE = """
            import sys
            sqlite, q, hyper = sys.argv[1:]
            for frame in [
                read_frame(sqlite, "SELECT name AS coffee, bags, weighed_at FROM lots WHERE id = ?", 4),
                read_frame(q, "SELECT *, -span AS back, span * 20 AS long FROM kinds"),
                read_frame(hyper, "SELECT * FROM kinds"),
            ]:
                for name in frame:
                    print(name, frame[name].dtype, frame[name][0], sep="|")
            """;

    @Test
    void theScriptGivesTypedFrames(@TempDir Path folder) throws IOException, InterruptedException {
        Matcher page =
                EXAMPLE.matcher(Files.readString(TestDatabases.projectRoot().resolve("docs/tools/python.md")));
        assertThat(page.find()).isTrue();
        ProcessBuilder python = new ProcessBuilder("/usr/bin/python3", "-")
                .directory(TestDatabases.projectRoot().toFile());
        for (Sample sample : Sample.values()) {
            python.command()
                    .add(sample.write(Files.createDirectory(folder.resolve(sample.name())))
                            .toString());
        }
        python.environment().put("CLASSPATH", "/usr/share/java/org.jpype.jar");
        python.environment().put("JAVA_HOME", System.getProperty("java.home"));

        Outcome outcome = Outcome.of(python, page.group(1) + SHOW_EACH_TYPE);

        assertThat(outcome.exitCode()).as("%s", outcome).isZero();
        assertThat(outcome.out()).isEqualTo(page.group(2) + """
                coffee|string|<NA>
                bags|Int64|30
                weighed_at|datetime64[ns]|NaT
                flag|boolean|True
                small|Int16|-7
                single|float32|1.5
                time|timedelta64[ns]|0 days 09:30:00.123000
                guid|string|00112233-4455-6677-8899-aabbccddeeff
                span|timedelta64[ns]|0 days 09:30:00.123456789
                moment|datetime64[ns]|2024-01-02 09:30:00.123456789
                scores|object|[1.5, 2.0]
                back|timedelta64[ns]|-1 days +14:29:59.876543211
                long|timedelta64[ns]|7 days 22:00:02.469135780
                flag|boolean|True
                time|timedelta64[ns]|0 days 09:30:00.123456
                guid|string|00112233-4455-6677-8899-aabbccddeeff
                wide|object|1234567890123456789012345678.0123456789
                zoned|datetime64[ns, UTC]|2024-01-02 09:30:00.123456+00:00
                term|string|P1Y2M3D
                notes|string|{"a":1}
                raw|object|b'\\x01\\xff'
                """);
    }
}
