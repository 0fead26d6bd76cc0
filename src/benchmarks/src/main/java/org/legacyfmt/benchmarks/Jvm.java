package org.legacyfmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts Java processes like this one. */
final class Jvm {
    private Jvm() {}

    static ProcessBuilder command(List<String> options, String classPath, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:ActiveProcessorCount=" + Engines.THREADS);
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).inheritIO();
    }

    /** The project's {@code legacyfmt} script, with the given value of -Xmx. */
    static ProcessBuilder launcher(String heap, String... arguments) {
        String script = Path.of(System.getenv("LEGACYFMT_ROOT"), "legacyfmt").toString();
        ProcessBuilder command = new ProcessBuilder(Lists.asList(script, arguments)).inheritIO();
        command.environment().put("JAVA_OPTS", "-Xmx" + heap + " -XX:ActiveProcessorCount=" + Engines.THREADS);
        return command;
    }

    /** Runs a command to its end, which must be a success, and gives the lines that it printed. */
    static List<String> output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
        try (BufferedReader output = process.inputReader(UTF_8)) {
            List<String> lines = output.lines().toList();
            Preconditions.checkState(
                    process.waitFor() == 0, "%s failed", command.command().get(0));
            return lines;
        }
    }
}
