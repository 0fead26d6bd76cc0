package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.cli.Main;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** Stops exports at seeded points, runs them again, and compares the folder with that of an unbroken run. */
@DisabledOnOs(OS.WINDOWS)
class KilledExportIT {
    private static final long SEED = Long.getLong("seed", 15);
    private static final int DAYS = 24;
    private static final int FILES = DAYS + 1;
    private static final int MAX_DELAY_MICROS = 30_000;

    @TempDir
    private Path folder;

    private Path database;
    private Path out;

    @BeforeEach
    void writeDatabase() {
        database = folder.resolve("db");
        out = folder.resolve("out");
        writeDays(0, DAYS, 1);
        new QWriter(database).splayed("listing", "sym symbol").row("S1").close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=parquet", "--format=csv --partitioned"})
    void aResumedExportEqualsAnUnbrokenOne(String flags) throws Exception {
        Random random = new Random(SEED + flags.length());
        Map<Path, HashCode> unbroken = unbroken(flags);
        int killsUnderWay = 0;
        for (int trial = 0; trial < 2; trial++) {
            delete(out);
            for (int kill = 0; kill < 4; kill++) {
                killsUnderWay += kill(flags, random) ? 1 : 0;
                assertThat(unbroken).as("files under their final names").containsAllEntriesOf(contents(false));
            }
            long finished =
                    contents(false).keySet().stream().filter(this::isData).count();

            assertThat(finish(flags).out()).contains("wrote " + (FILES - finished) + " file");
            assertThat(contents(true)).isEqualTo(unbroken);
        }
        assertThat(killsUnderWay).isGreaterThan(3);
    }

    @Test
    void aKillWhileFilesAreReplacedLeavesNoneOutOfDate() throws Exception {
        Random random = new Random(SEED);
        finish("--format=parquet");
        writeDays(DAYS / 4, DAYS, 2);
        Path earlier = Files.move(out, folder.resolve("earlier"));
        Map<Path, HashCode> unbroken = unbroken("--format=parquet");
        delete(out);
        Files.move(earlier, out);

        for (int kill = 0; kill < 4; kill++) {
            kill("--format=parquet", random);
        }
        finish("--format=parquet");

        assertThat(contents(true)).isEqualTo(unbroken);
    }

    /** A limit on the size of files stands in for a full disk. The later days are the larger ones. */
    @Test
    void aRunThatFindsNoRoomIsResumed() throws Exception {
        Map<Path, HashCode> unbroken = unbroken("--format=parquet");
        long blocks = Files.size(out.resolve("trade/int=" + DAYS / 2 + "/part-0.parquet")) / 512;
        delete(out);
        ProcessBuilder limited = export("--format=parquet");
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -f " + blocks + "; exec \"$@\"", "sh"));

        Outcome failed = Outcome.of(limited, "");

        assertThat(failed.exitCode()).isOne();
        assertThat(failed.err()).contains("Cannot write to").hasLineCount(1);
        assertThat(unbroken).containsAllEntriesOf(contents(false));
        assertThat(finish("--format=parquet").out()).contains("up to date");
        assertThat(contents(true)).isEqualTo(unbroken);
    }

    /** Lets a run log a few more files, and kills it a moment later. Says whether it was still running. */
    private boolean kill(String flags, Random random) throws IOException, InterruptedException {
        long target = loggedFiles() + random.nextInt(DAYS / 3);
        long delay = random.nextInt(MAX_DELAY_MICROS);
        Process process =
                export(flags).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        try {
            while (process.isAlive() && loggedFiles() <= target) {
                Thread.sleep(2);
            }
            return !process.waitFor(delay, TimeUnit.MICROSECONDS);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private long loggedFiles() throws IOException {
        try {
            return Files.readString(out.resolve(".legacyfmt-export/journal-1"))
                    .lines()
                    .count();
        } catch (NoSuchFileException e) {
            return 0;
        }
    }

    private Map<Path, HashCode> unbroken(String flags) throws IOException, InterruptedException {
        finish(flags);
        return contents(true);
    }

    private Outcome finish(String flags) throws IOException, InterruptedException {
        Outcome outcome = Outcome.of(export(flags), "");
        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        return outcome;
    }

    private ProcessBuilder export(String flags) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "export",
                database.toString(),
                out.toString()));
        command.addAll(Splitter.on(' ').splitToList(flags));
        return new ProcessBuilder(command);
    }

    private Map<Path, HashCode> contents(boolean withHiddenFiles) throws IOException {
        Map<Path, HashCode> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (withHiddenFiles || !out.relativize(file).toString().startsWith(".")) {
                    contents.put(file, MoreFiles.asByteSource(file).hash(Hashing.sha256()));
                }
            }
        }
        return contents;
    }

    private boolean isData(Path file) {
        return file.toString().matches(".*\\.(parquet|csv)");
    }

    private void writeDays(int first, int end, int seed) {
        Random random = new Random(seed);
        QWriter writer = new QWriter(database);
        for (int day = first; day < end; day++) {
            try (QTableWriter trade =
                    writer.partition(String.valueOf(day), "trade", "time timespan", "sym symbol", "price float")) {
                for (int row = 0; row < 5000 + 1000 * day; row++) {
                    trade.row(random.nextLong() >>> 20, "S" + random.nextInt(100), random.nextDouble());
                }
            }
        }
    }

    private static void delete(Path path) throws IOException {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
