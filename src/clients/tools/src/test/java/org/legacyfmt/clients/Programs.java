package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.legacyfmt.testing.TestDatabases;

/** Runs other programs. */
final class Programs {
    private static final int MAX_MINUTES = 10;

    private Programs() {}

    /** Runs a command in the project's root, expects success, and returns its standard output. */
    static String output(Path scratch, List<String> command) throws IOException, InterruptedException {
        Path out = Files.createTempFile(scratch, "program", ".out");
        Path errors = Files.createTempFile(scratch, "program", ".err");
        Process process = new ProcessBuilder(command)
                .directory(TestDatabases.projectRoot().toFile())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(MAX_MINUTES, TimeUnit.MINUTES))
                    .as("%s has ended", command)
                    .isTrue();
            assertThat(process.exitValue())
                    .as(
                            "the exit code of %s, which wrote:%n%s%s",
                            command, Files.readString(out), Files.readString(errors))
                    .isZero();
            return Files.readString(out);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
