package org.legacyfmt.jar;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.TestDatabases;

/** The jar that the build has just packaged, and ways to run it apart from the test's own class path. */
final class PackagedJar {
    static final Path PATH = TestDatabases.projectRoot().resolve("driver/target/legacyfmt-jdbc.jar");
    static final Path CURRENT_JDK = Path.of(System.getProperty("java.home"));

    private static final int OLDEST_JAVA = 17;

    private static final Pattern JAVA_VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

    private PackagedJar() {}

    /** A loader that sees the jar and the JDK and nothing else, as a database tool makes one. */
    static URLClassLoader privateLoader() throws MalformedURLException {
        return new URLClassLoader(new URL[] {PATH.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    static Driver newDriver(ClassLoader loader) throws ReflectiveOperationException {
        return loader.loadClass("org.legacyfmt.jdbc.LegacyDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    }

    /** The home of the running JDK, and of each one installed beside it that can run the jar. */
    static Set<Path> jdks() throws IOException {
        Set<Path> homes = new LinkedHashSet<>(List.of(CURRENT_JDK.toRealPath()));
        for (Path home : Leftovers.list(CURRENT_JDK.getParent())) {
            if (Files.isRegularFile(home.resolve("release"))) {
                Matcher version = JAVA_VERSION.matcher(Files.readString(home.resolve("release")));
                if (version.find() && Integer.parseInt(version.group(1)) >= OLDEST_JAVA) {
                    homes.add(home.toRealPath());
                }
            }
        }
        return homes;
    }

    /** Runs a JDK's {@code java} in a folder, with the given text as its standard input. */
    static Outcome java(Path jdk, Path folder, String input, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        command.addAll(List.of(arguments));
        return Outcome.of(new ProcessBuilder(command).directory(folder.toFile()), input);
    }
}
