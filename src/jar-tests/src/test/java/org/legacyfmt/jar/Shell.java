package org.legacyfmt.jar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.legacyfmt.jar.PackagedJar.Outcome;
import org.legacyfmt.testing.TestDatabases;

/** Runs a script as a user's shell would. In it, {@code $JAVA -jar "$JAR"} is the product and {@code $DEMO} a path. */
record Shell(Path folder, Path jdk) {
    private static final int MAX_MINUTES = 3;

    Shell(Path folder) {
        this(folder, PackagedJar.CURRENT_JDK);
    }

    /** The script may call the packaged jar as {@code lf}. It runs in the C locale, the least helpful one. */
    Outcome run(String script) throws IOException, InterruptedException {
        Path file = Files.writeString(
                Files.createTempFile("legacyfmt", ".sh"),
                "lf() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC $FLAGS -jar \"$JAR\" \"$@\"; }\n" + script);
        Path out = Files.createTempFile("legacyfmt", ".out");
        Path err = Files.createTempFile("legacyfmt", ".err");
        ProcessBuilder builder = new ProcessBuilder("sh", file.toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_OPTS"));
        environment.putAll(Map.of(
                "JAVA_HOME", jdk.toString(),
                "JAVA", jdk.resolve("bin/java").toString(),
                "JAR", PackagedJar.PATH.toString(),
                "DEMO", TestDatabases.path("demo").toString(),
                "FLAGS", "",
                "LC_ALL", "C",
                "TERM", "xterm"));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(MAX_MINUTES, TimeUnit.MINUTES)) {
                throw new AssertionError(script + " did not end");
            }
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
            for (Path made : Set.of(file, out, err)) {
                Files.delete(made);
            }
        }
    }
}
