package org.legacyfmt.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QWriter;

/**
 * Scatters q data through a folder, in places and states that are right and wrong, and exports it. Each piece holds a
 * number of its own, which must be in the export unless the piece is named as unread or as the cause of a failure.
 */
class ScatteredDataTest {
    private static final List<String> FOLDERS = List.of(
            "2024.01.02",
            "2024.01.02",
            "2024.01.03",
            "2024.01.03",
            "2024.01.04",
            "2024.01.02.bak",
            "9",
            "t",
            "u",
            "old",
            "disk$",
            ".hidden");
    private static final List<String> TABLES = List.of("t", "t", "t", "u", "t$", ".t");
    private static final List<String> COLUMNS = List.of("n long", "n int", "n float", "m long", "n mixed");

    @TempDir
    Path folder;

    @TempDir
    Path output;

    private final Map<Long, Path> written = new HashMap<>();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyRowIsExportedOrNamed(int seed) throws IOException, SQLException {
        Random random = new Random(seed * 7919L);
        Path root = folder.resolve("hdb");
        new QWriter(root)
                .partition("2024.01.05", "t", "n long", "s symbol")
                .row(0, "a")
                .close();
        for (int piece = 1 + random.nextInt(10); piece > 0; piece--) {
            write(root, random);
        }
        if (random.nextInt(4) == 0 && Files.isDirectory(root.resolve("disk$"))) {
            Files.writeString(root.resolve("par.txt"), "disk$\n");
        }
        Path opened = random.nextBoolean() ? root : folder;

        Run export = Run.of("export", opened, output, "--format=csv");
        String exported = textOfTables(output);
        List<Path> named = unread(opened);

        assertThat(export.exitCode()).as(export.err()).isIn(named.isEmpty() ? List.of(0, 1) : List.of(1));
        written.forEach((number, path) -> assertThat(exported.contains(number.toString())
                        || named.stream().anyMatch(path::startsWith)
                        || (export.exitCode() == 1 && mentionsFailureOf(path, export.err())))
                .as("%s is exported, or in %s%n%s", path, named, export.err())
                .isTrue());
        if (written.keySet().stream().allMatch(number -> exported.contains(number.toString()))) {
            assertThat(named).as("all was read").isEmpty();
        }
    }

    private void write(Path root, Random random) throws IOException {
        Path parent = root;
        for (int depth = random.nextInt(6) / 2 + random.nextInt(2); depth > 0; depth--) {
            parent = parent.resolve(pick(FOLDERS, random));
        }
        Path path = parent.resolve(pick(TABLES, random));
        // A root that has one table in partitions of two kinds is refused.
        if (Files.exists(path)
                || path.startsWith(root.resolve("9"))
                || written.values().stream().anyMatch(other -> path.startsWith(other) && !Files.isDirectory(other))) {
            return;
        }
        long number = 7_310_000 + written.size() * 1001L;
        QWriter db = new QWriter(parent).compression(random.nextInt(3) == 0 ? Compression.GZIP : Compression.NONE);
        String name = path.getFileName().toString();
        String column = pick(COLUMNS, random);
        switch (random.nextInt(8)) {
            case 0, 1 -> db.flat(name, column).row(number).close();
            case 2 -> {
                Files.createDirectories(parent);
                Files.write(path, vectorOf(number));
            }
            case 3 -> {
                db.flat(name, column).row(number).close();
                Files.write(path, new byte[] {(byte) 0xff, 1, 0x62});
            }
            case 4 -> {
                db.splayed(name, column, "other long").row(number, 0).close();
                Files.delete(path.resolve(".d"));
            }
            default -> db.splayed(name, column).row(number).close();
        }
        written.put(number, path);
    }

    /** A table that fails is left out whole, with an error that gives its name and the damaged place. */
    private static boolean mentionsFailureOf(Path piece, String errors) {
        List<String> names = new ArrayList<>();
        piece.forEach(name -> names.add(name.toString()));
        return errors.lines()
                .filter(line -> line.contains("is damaged:"))
                .anyMatch(line -> names.subList(names.size() - 2, names.size()).stream()
                        .anyMatch(name -> line.contains("/" + name)));
    }

    private static List<Path> unread(Path opened) throws SQLException {
        try (Connection connection = Queries.connect(opened)) {
            return Queries.rows(connection, "SELECT path FROM information_schema.unread").stream()
                    .map(Path::of)
                    .toList();
        }
    }

    private static String textOfTables(Path output) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".csv")).toList()) {
                text.append(Files.readString(file, ISO_8859_1));
            }
        }
        return text.toString();
    }

    private static byte[] vectorOf(long number) {
        return ByteBuffer.allocate(24)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(0x0720fe)
                .putLong(1)
                .putLong(number)
                .array();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
