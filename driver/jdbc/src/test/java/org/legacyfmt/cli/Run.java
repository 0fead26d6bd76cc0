package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.cli.terminal.Console;
import org.legacyfmt.cli.terminal.StreamKind;
import org.legacyfmt.testing.TestDatabases;

/** One run of the command line inside the test's JVM. */
record Run(int exitCode, String out, String err) {
    static final Path DEMO = TestDatabases.path("demo");

    static Run of(Object... arguments) {
        return withInput(new byte[0], arguments);
    }

    static Run withInput(byte[] input, Object... arguments) {
        return on(StreamKind.PIPE, input, arguments);
    }

    static Run onTerminal(Object... arguments) {
        return on(StreamKind.TERMINAL, "not to be read".getBytes(UTF_8), arguments);
    }

    /** The output of a run that has succeeded in silence. */
    List<String> lines() {
        assertThat(err).isEmpty();
        assertThat(exitCode).isZero();
        return out.lines().toList();
    }

    /** The complaint of a run that has written nothing else. */
    String failure(int expectedExitCode) {
        assertThat(exitCode).as(err).isEqualTo(expectedExitCode);
        assertThat(out).isEmpty();
        assertThat(err.lines()).hasSizeBetween(1, 2);
        return err;
    }

    private static Run on(StreamKind kind, byte[] input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Console console = new Console(new ByteArrayInputStream(input), kind, out, kind, err)) {
            int exitCode = Main.run(
                    console, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
            return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        }
    }
}
