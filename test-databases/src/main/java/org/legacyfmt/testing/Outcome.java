package org.legacyfmt.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** How a child process ended, and what it wrote. */
public record Outcome(int exitCode, String out, String err) {
    private static final int MAX_MINUTES = 15;

    /** Runs a program to its end, with the given text as its standard input, and leaves none of its children behind. */
    public static Outcome of(ProcessBuilder program, String input) throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile("program", ".in"), input);
        Path out = Files.createTempFile("program", ".out");
        Path err = Files.createTempFile("program", ".err");
        // The JVM announces the first three on standard error, and the launcher reads the last.
        program.environment()
                .keySet()
                .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_OPTS"));
        Process process = program.redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            if (!process.waitFor(MAX_MINUTES, TimeUnit.MINUTES)) {
                throw new AssertionError(program.command() + " did not end");
            }
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
            for (Path file : List.of(in, out, err)) {
                Files.delete(file);
            }
        }
    }
}
