package org.legacyfmt.benchmarks;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Generates what data is missing, and then runs each suite in a JVM of its own. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        BenchmarkOptions options = BenchmarkOptions.parse(List.of(arguments));
        List<String> names = options.suites();
        Workspace workspace = new Workspace(options);
        Map<String, Suite> suites = Suite.all(workspace);
        if (!suites.keySet().containsAll(names)) {
            System.err.println("Usage: " + BenchmarkOptions.USAGE + ", of " + suites.keySet());
            System.exit(2);
        }
        if (!names.isEmpty()) {
            suites.keySet().retainAll(names);
        }
        for (Suite suite : suites.values()) {
            suite.generate();
        }
        if (options.measures()) {
            System.out.println(machine() + "; scale " + workspace.scale() + ".");
            System.exit(measure(suites, workspace) ? 0 : 1);
        }
    }

    /** Says whether every suite ran to its end, with answers that agreed. */
    private static boolean measure(Map<String, Suite> suites, Workspace workspace) throws Exception {
        boolean sound = true;
        for (Map.Entry<String, Suite> suite : suites.entrySet()) {
            ProcessBuilder jvm = Jvm.command(
                    List.of("-Xmx" + suite.getValue().heap()),
                    System.getProperty("java.class.path"),
                    Child.class,
                    workspace.options().forChild(suite.getKey()));
            sound &= jvm.start().waitFor() == 0;
        }
        return sound;
    }

    private static String machine() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        String processor = (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return String.format(
                Locale.ROOT,
                "%s, %d cores, %d GiB, %s, Java %s; %d threads for each engine",
                processor,
                Runtime.getRuntime().availableProcessors(),
                memory >> 30,
                System.getProperty("os.name"),
                System.getProperty("java.version"),
                Engines.THREADS);
    }

    /** Measures one suite, given the options and its name. */
    public static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws Exception {
            BenchmarkOptions options = BenchmarkOptions.parse(List.of(arguments));
            requireNonNull(Suite.all(new Workspace(options))
                            .get(options.suites().get(0)))
                    .measure();
        }
    }
}
