package org.legacyfmt.sqlite1;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;

class DamageTest {
    /** Pass {@code -Dlegacyfmt.mutations=10000} for a long run. */
    private static final int MUTATIONS = Integer.getInteger("legacyfmt.mutations", 600);

    private static final GdbmStyle STYLE = GdbmStyle.PERIOD_PC.withBlockSize(512);
    private static final int[] AWKWARD_NUMBERS = {0, 1, -1, 4, 512, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            header    |  0 | 7          | it is not a GDBM file
            header    |  4 | 1024       | the sizes in the GDBM header contradict each other
            header    |  8 | 99999      | the directory needs 512 bytes
            header    | 16 | 40         | the sizes in the GDBM header contradict each other
            directory |  0 | 99999      | a bucket needs 512 bytes
            directory | 64 | 0          | the directory disagrees with the bucket
            bucket    | 52 | 9          | a bucket uses 9 bits of 7
            bucket    | 56 | 2          | a bucket counts 2 records but holds 1
            element   |  0 | -1         | a bucket counts 1 records but holds 0
            element   |  0 | -2         | a bucket holds a hash that belongs to another
            element   |  8 | 513        | a record's key does not match its hash
            element   | 16 | -5         | a record has a negative size
            element   | 16 | 2147483647 | a record needs 2147483651 bytes
            element   | 16 | 15         | a row's last value has no end
            row       |  4 | 4          | column 1 has the offset 4
            row       |  8 | 13         | column 2 has the offset 13
            row       |  8 | 999        | column 2 has the offset 999
            """)
    void damageIsNamed(String part, int offset, int value, String cause) throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder, STYLE, 2, UTF_8)) {
            database.table("t", "a text", "b text").row("one", "two");
        }
        byte[] bytes = Files.readAllBytes(folder.resolve("t.tbl"));
        ByteBuffer file = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        int start = switch (part) {
            case "header" -> 0;
            case "directory" -> file.getInt(8);
            case "bucket" -> file.getInt(file.getInt(8));
            case "element" -> firstElement(file);
            default -> STYLE.blockSize();
        };
        file.putInt(start + offset, value);
        Files.write(folder.resolve("t.tbl"), bytes);

        assertFault(() -> rows(table(folder, "t")), Fault.DAMAGED, "t.tbl is damaged at byte", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            table | CREATE TABLE bad(a int          | lacks ) at character 23
            table | CREATE TABLE bad(a int, )       | lacks a name
            table | CREATE TABLE bad('a int)        | lacks the end of the string
            table | CREATE TABLE bad(a int) b text) | lacks its end
            table | CREATE TABLE other(a int)       | name differs
            table | ``                              | lacks CREATE
            tabme | CREATE TABLE bad(a int)         | neither a table nor an index
            """)
    void aBadCatalogRowHidesNoOtherTable(String type, String sql, String cause) {
        FormatSchema schema = withCatalogRow(type, sql);

        assertThat(Scans.tableNames(schema)).containsExactly("good", "bad");
        assertThat(rows(table(schema, "good"))).containsExactly(List.of(1L));
        assertFault(table(schema, "bad")::definition, Fault.DAMAGED, "sqlite_master.tbl", cause);
    }

    @Test
    void aTableWhoseFileIsLostIsDamagedIfAnIndexShowsIt() throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("keyed", "a int PRIMARY KEY").row(1).row(2);
            database.table("indexed", "a int").index("by_a", "a").row(1);
            database.table("empty", "a int PRIMARY KEY").index("none", "a");
        }
        Files.delete(folder.resolve("keyed.tbl"));
        Files.delete(folder.resolve("indexed.tbl"));
        Files.deleteIfExists(folder.resolve("empty.tbl"));

        assertFault(() -> rows(table(folder, "keyed")), Fault.DAMAGED, "keyed.tbl", "keyed__primary_key has 2 entries");
        assertFault(() -> rows(table(folder, "indexed")), Fault.DAMAGED, "indexed.tbl", "by_a");
        assertThat(rows(table(folder, "empty"))).isEmpty();
    }

    @Test
    void filesWithRecordsThatTheCatalogueLacksAreNamedAsUnread() throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("t", "a int").row(1);
        }
        for (String name : List.of("orphan.tbl", "#gone.tbl#", "#t.tbl#", "_temp_table_x.tbl", "._t.tbl")) {
            Files.copy(folder.resolve("t.tbl"), folder.resolve(name));
        }

        assertThat(Scans.snapshot(folder, Map.of()).unread())
                .extracting(Unread::path)
                .containsExactlyInAnyOrder(folder.resolve("orphan.tbl"), folder.resolve("#gone.tbl#"));
    }

    @Test
    void verifyGoesOnPastADamagedRowThatPreventsTyping() throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder, STYLE, 2, UTF_8)) {
            database.table("t", "n int", "a text")
                    .row(1, "first")
                    .row(2, "x".repeat(3 << 20))
                    .row(3, "third" + "y".repeat(999));
        }
        Path file = folder.resolve("t.tbl");
        String stored = Files.readString(file, ISO_8859_1);
        Files.writeString(file, stored.replace("first\0", "first!").replace("third", "th\377rd"), ISO_8859_1);

        assertThat(Scans.faults(table(folder, "t")))
                .zipSatisfy(
                        List.of("last value has no end", "not valid UTF-8"),
                        (fault, phrase) -> assertThat(fault).contains(phrase));
    }

    @Test
    void deepNestingNeedsNoStack() {
        String check = "(".repeat(100_000) + "a" + ")".repeat(100_000);

        assertThat(Scans.columnNames(
                        table(withCatalogRow("table", "CREATE TABLE bad(a int CHECK" + check + ", b text)"), "bad")))
                .containsExactly("a", "b");
    }

    @Test
    void aLaterFileFormatIsNotSupported() {
        assertFault(() -> withCatalogRow("meta", "file format 3"), Fault.UNSUPPORTED, "file format 3");
    }

    @Test
    void aDamagedCatalogFailsAtConnect() throws IOException {
        Files.write(folder.resolve("sqlite_master.tbl"), new byte[0]);

        assertFault(() -> Scans.open(folder, Cache.NONE), Fault.DAMAGED, "the file is empty");
    }

    @Test
    void theCatalogHasLimits() {
        FormatSchema wide = withCatalogRow("table", "CREATE TABLE bad(" + "a int,".repeat(10_000) + "a int)");

        assertFault(table(wide, "bad")::definition, Fault.OVER_LIMIT, "more than 10000 columns");
        assertFault(() -> withCatalogRow("table", " ".repeat(4 << 20)), Fault.OVER_LIMIT, "4 MiB");
    }

    @Test
    void aHugeRecordIsRefusedBeforeItIsRead() throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder, STYLE, 2, UTF_8)) {
            database.table("t", "a text").row("one");
        }
        Path path = folder.resolve("t.tbl");
        byte[] bytes = Files.readAllBytes(path);
        ByteBuffer file = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        file.putInt(firstElement(file) + 16, 65 << 20);
        try (RandomAccessFile sparse = new RandomAccessFile(path.toFile(), "rw")) {
            sparse.write(bytes);
            sparse.setLength(66 << 20);
        }

        assertFault(() -> rows(table(folder, "t")), Fault.OVER_LIMIT, "larger than 64 MiB");
    }

    @Test
    void mutatedFilesGiveRowsOrARefusal() throws IOException {
        GdbmFuzzer.write(folder, STYLE);
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        Random random = new Random(1);
        int refused = 0;

        for (int i = 0; i < MUTATIONS; i++) {
            Path file = files.get(i % files.size());
            byte[] sound = Files.readAllBytes(file);
            Files.write(file, mutate(sound, random));
            refused += GdbmFuzzer.readEverything(file, i % 2 == 0 ? Cache.NONE : new KeepingCache()) > 0 ? 1 : 0;
            Files.write(file, sound);
        }
        assertThat(refused).isStrictlyBetween(MUTATIONS / 10, MUTATIONS);
    }

    private static byte[] mutate(byte[] sound, Random random) {
        byte[] bytes = Arrays.copyOf(sound, random.nextInt(20) == 0 ? random.nextInt(sound.length) : sound.length);
        for (int edits = random.nextInt(6); edits >= 0 && bytes.length > Integer.BYTES; edits--) {
            int at = random.nextInt(bytes.length - Integer.BYTES);
            if (random.nextBoolean()) {
                bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            } else {
                ByteBuffer.wrap(bytes)
                        .order(LITTLE_ENDIAN)
                        .putInt(at, AWKWARD_NUMBERS[random.nextInt(AWKWARD_NUMBERS.length)]);
            }
        }
        return bytes;
    }

    private static int firstElement(ByteBuffer file) {
        int element = file.getInt(file.getInt(8)) + 60;
        while (file.getInt(element) == -1) {
            element += 20;
        }
        return element;
    }

    private FormatSchema withCatalogRow(String type, String sql) {
        try (Sqlite1Writer database = new Sqlite1Writer(folder)) {
            database.table("good", "id int").row(1);
            database.catalogRow(type, "bad", "bad", sql);
        }
        return Scans.snapshot(folder, Map.of());
    }
}
