package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Mutator;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperContainer;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.packages.SamplePackage;

/** Reads damaged copies of sound databases through JDBC. */
@Timeout(value = 1800, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MutationIT {
    private static final int PER_FORMAT = Integer.getInteger("stress.mutations", 10_000);
    private static final long SEED = Long.getLong("stress.seed", 1);

    /** A promise about hangs, not a measure of speed: a case takes a few milliseconds. */
    private static final Duration MAX_TIME = Duration.ofSeconds(5);

    private static final String ALL_VIEWS = Stream.of(
                    "sources", "relationships", "calculated_fields", "value_aliases", "unread")
            .map(view -> "SELECT count(*) FROM information_schema." + view)
            .collect(Collectors.joining(" UNION ALL "));

    @TempDir
    private Path folder;

    private final List<String> faults = new ArrayList<>();
    private Duration slowest = Duration.ZERO;
    private int refused;

    private interface Judge {
        boolean accepts(Reading reading);
    }

    @Test
    void sqlite1GivesRowsOrARefusal() throws Exception {
        unchecked("demo/shop", "sqlite1/be32-new", "sqlite1/le32-numsync", "sqlite1/first-release");
    }

    @Test
    void qGivesRowsOrARefusal() throws Exception {
        unchecked("q/all-types", "q/three-days", "q/lists", "q/codecs", "q/logs");
    }

    @Test
    void tdeGivesRowsOrARefusal() throws Exception {
        unchecked("tde/shipments.tde");
    }

    @Test
    void hyperGivesTheRightRowsOrARefusal() throws Exception {
        List<String> names = List.of(
                "demo/sales.hyper", "hyper/catalog.hyper", "hyper/tail-deleted.hyper", "hyper/collations-v0.hyper");
        for (String name : names) {
            Path file = TestDatabases.copy(name, folder);
            List<String> searches = Reading.searchesOf(file);
            Reading sound = Reading.of(file, searches);
            List<Reading> commits = List.of(withoutRoot(file, 0, searches), withoutRoot(file, 1, searches));
            mutate(
                    file,
                    PER_FORMAT / names.size(),
                    reading -> agrees(reading, sound)
                            || (reading.warned() && commits.stream().anyMatch(commit -> agrees(reading, commit))));
        }
        report();
    }

    /** Half the damage is to the zip, and half to the XML under a sound checksum, where it may change any name. */
    @Test
    void aPackageGivesTheRightRowsOrARefusal() throws Exception {
        byte[] xml = SamplePackage.workbook().getBytes(StandardCharsets.UTF_8);
        byte[] sales = SamplePackage.sales();
        byte[] beans = SamplePackage.beans();
        UnaryOperator<byte[]> zipWith = workbook -> new PackageWriter()
                .add(SamplePackage.SALES, sales)
                .add("book.twb", workbook)
                .add(SamplePackage.BEANS, beans)
                .bytes();
        byte[] zip = zipWith.apply(xml);
        Path file = Files.write(folder.resolve("book.twbx"), zip);
        Collection<Long> right = Reading.of(file, List.of()).tables().values();
        Judge judge = reading -> right.containsAll(reading.tables().values())
                && (reading.tables().size() == right.size() || reading.refusedAny() || reading.warned());
        Random random = new Random(SEED);
        Mutator mutator = new Mutator(random);
        for (int round = 0; round < PER_FORMAT; round++) {
            byte[] damaged = switch (round % 4) {
                case 0 -> zipWith.apply(mutator.mutate(xml));
                case 1 -> zipWith.apply(swapValues(xml, random));
                default -> mutator.mutate(zip);
            };
            read(Files.write(file, damaged), ALL_VIEWS, judge, "round " + round);
        }
        assertThat(Leftovers.openFiles(file)).isEmpty();
        report();
    }

    /** Exchanges the values of attributes, which leaves the XML well-formed but makes it inconsistent. */
    private static byte[] swapValues(byte[] xml, Random random) {
        List<String> pieces = Arrays.asList(new String(xml, StandardCharsets.UTF_8).split("'", -1));
        // Every other piece is a value. The first two are of the XML declaration.
        int values = pieces.size() / 2;
        for (int count = random.nextInt(1, 20); count > 0; count--) {
            Collections.swap(pieces, 2 * random.nextInt(2, values) + 1, 2 * random.nextInt(2, values) + 1);
        }
        return String.join("'", pieces).getBytes(StandardCharsets.UTF_8);
    }

    /** These formats have no checksums, so damage can change a value unnoticed. */
    private void unchecked(String... names) throws Exception {
        for (String name : names) {
            mutate(TestDatabases.copy(name, folder), PER_FORMAT / names.length, reading -> true);
        }
        report();
    }

    private void mutate(Path database, int count, Judge judge) throws Exception {
        List<String> searches = Reading.searchesOf(database);
        assertThat(searches).isNotEmpty();
        Random random = new Random(SEED);
        Mutator mutator = new Mutator(random);
        List<Path> files;
        try (Stream<Path> paths = Files.walk(database)) {
            files = paths.filter(Files::isRegularFile).sorted().toList();
        }
        for (int round = 0; round < count; round++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] sound = Files.readAllBytes(file);
            if (files.size() > 1 && random.nextInt(50) == 0) {
                Files.delete(file);
            } else {
                Files.write(file, mutator.mutate(sound));
            }
            read(database, searches.get(round % searches.size()), judge, folder.relativize(file) + ", round " + round);
            Files.write(file, sound);
        }
        assertThat(Leftovers.openFiles(database)).isEmpty();
    }

    private void read(Path database, String search, Judge judge, String mutation) throws IOException {
        Map<Path, String> before = Leftovers.fingerprint(database);
        long start = System.nanoTime();
        try {
            Reading reading = Reading.of(database, List.of(search));
            refused += reading.refusedAny() ? 1 : 0;
            if (!judge.accepts(reading)) {
                faults.add(mutation + ": wrong rows");
            }
        } catch (SQLException e) {
            faults.add(mutation + ": " + e.getSQLState() + " " + e.getMessage());
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        slowest = time.compareTo(slowest) > 0 ? time : slowest;
        if (time.compareTo(MAX_TIME) > 0) {
            faults.add(mutation + ": took " + time);
        }
        if (!Leftovers.fingerprint(database).equals(before)) {
            faults.add(mutation + ": the database was changed");
        }
    }

    private void report() {
        System.out.println(refused + " of " + PER_FORMAT + " refused in whole or part; the slowest took " + slowest);
        assertThat(faults).isEmpty();
        assertThat(refused).as("the damage reaches the readers").isGreaterThan(PER_FORMAT / 10);
    }

    /** Every table that was read has the right rows, and none is missing without a refusal. */
    private static boolean agrees(Reading reading, Reading right) {
        if (!right.searches().entrySet().containsAll(reading.searches().entrySet())) {
            return false;
        }
        return reading.refusedAny()
                ? right.tables().entrySet().containsAll(reading.tables().entrySet())
                : right.tables().equals(reading.tables());
    }

    private static Reading withoutRoot(Path file, int root, List<String> searches) throws IOException, SQLException {
        byte[] sound = Files.readAllBytes(file);
        byte[] torn = sound.clone();
        torn[(root + 1) * HyperContainer.ROOT_BYTES - 1] ^= 1;
        Files.write(file, torn);
        Reading reading = Reading.of(file, searches);
        Files.write(file, sound);
        return reading;
    }
}
