package org.legacyfmt.jar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.TestDatabases;

/** Runs a script as a user's shell would. In it, {@code $JAVA -jar "$JAR"} is the product and {@code $DEMO} a path. */
record Shell(Path folder, Path jdk) {

    Shell(Path folder) {
        this(folder, PackagedJar.CURRENT_JDK);
    }

    /** The script may call the packaged jar as {@code lf}. It runs in the C locale, the least helpful one. */
    Outcome run(String script) throws IOException, InterruptedException {
        Path file = Files.writeString(
                Files.createTempFile("legacyfmt", ".sh"),
                "lf() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC $FLAGS -jar \"$JAR\" \"$@\"; }\n" + script);
        ProcessBuilder shell = new ProcessBuilder("sh", file.toString()).directory(folder.toFile());
        shell.environment()
                .putAll(Map.of(
                        "JAVA_HOME", jdk.toString(),
                        "JAVA", jdk.resolve("bin/java").toString(),
                        "JAR", PackagedJar.PATH.toString(),
                        "DEMO", TestDatabases.path("demo").toString(),
                        "FLAGS", "",
                        "LC_ALL", "C",
                        "TERM", "xterm"));
        try {
            return Outcome.of(shell, "");
        } finally {
            Files.delete(file);
        }
    }
}
