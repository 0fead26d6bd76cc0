package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** The launcher in a project of its own, whose {@code mvn} counts its calls and copies the packaged jar. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    private static final String WITH_MAVEN = "PATH=$PWD/bin:$PATH; chmod +x bin/mvn\n";

    @TempDir
    private Path folder;

    @BeforeEach
    void makeProject() throws IOException {
        Path project = folder.resolve("my project");
        Files.createDirectories(project.resolve("driver/jdbc/src/main"));
        Files.copy(
                TestDatabases.projectRoot().resolve("legacyfmt"),
                project.resolve("legacyfmt"),
                StandardCopyOption.COPY_ATTRIBUTES);
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("linked"), Path.of("../my project/legacyfmt"));
        Files.writeString(bin.resolve("mvn"), """
                #!/bin/sh
                echo chatter; echo built >>../builds
                cp "$JAR" driver/target/legacyfmt-jdbc.jar
                [ ! -f broken ]
                """);
    }

    /** Its {@code java} only prints the last argument. */
    @Test
    void buildsOnceAndAgainWhenASourceChanges() throws Exception {
        Outcome outcome = new Shell(folder).run(WITH_MAVEN + """
                printf '#!/bin/sh\\nshift $(($# - 1)); echo "$1"' >bin/java; chmod +x bin/java; JAVA_HOME=$PWD
                linked 'a  *' >first & linked 'a  *' >second; wait; cat builds
                touch -t 200001010000 'my project/driver/target/legacyfmt-jdbc.jar'
                linked again >third; cat builds
                """);

        assertThat(outcome).isEqualTo(new Outcome(0, "built\nbuilt\nbuilt\n", ""));
        assertThat(folder.resolve("first")).hasContent("a  *");
        assertThat(folder.resolve("second")).hasSameTextualContentAs(folder.resolve("first"));
    }

    @Test
    void aFailedBuildIsShownAndLeavesNoJar() throws Exception {
        Outcome outcome = new Shell(folder).run(WITH_MAVEN + "touch 'my project/broken'; linked -V");

        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("chatter", "The build failed");
        assertThat(folder.resolve("my project/driver/target").toFile().list()).containsExactly("build.log");
    }

    @ParameterizedTest
    @MethodSource("org.legacyfmt.jar.PackagedJar#jdks")
    void readsZstdInSilenceAndKeepsAccentsInTheCLocale(Path jdk) throws Exception {
        try (QTableWriter table =
                new QWriter(folder.resolve("db")).compression(Compression.ZSTD).splayed("t", "s symbol")) {
            for (int row = 0; row < 10_000; row++) {
                table.row("café");
            }
        }

        Outcome outcome = new Shell(folder, jdk)
                .run(WITH_MAVEN + "linked db \"SELECT count(*) AS n FROM t WHERE s = 'café'\" --format csv");

        assertThat(outcome).isEqualTo(new Outcome(0, "n\n10000\n", ""));
    }
}
