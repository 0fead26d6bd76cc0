package org.legacyfmt.q;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

class QDamageTest {
    @TempDir
    Path root;

    private QWriter db;

    @BeforeEach
    void beginDatabase() {
        db = new QWriter(root).generation(Generation.V3_6);
        db.splayed("sound", "n long").row(1).close();
    }

    @Test
    void raggedColumns() {
        db.generation(Generation.V4)
                .splayed("t", "a long", "b long", "c long")
                .row(1, 2, 3)
                .row(4, 5, 6)
                .close();
        Folders.cut(root.resolve("t/b"), 8);

        assertRefused(Fault.DAMAGED, "differ in length", "b has 1");
    }

    @ParameterizedTest
    @CsvSource({"V3_6, 8, the count in its header", "V4, 3, within an element", "V4, 20, the header"})
    void aColumnCutShort(Generation generation, int bytes, String cause) {
        db.generation(generation).splayed("t", "a long").row(1).row(2).close();
        Folders.cut(root.resolve("t/a"), bytes);

        assertRefused(Fault.DAMAGED, cause);
    }

    @Test
    void aStaleCountIsNoDamage() {
        db.splayed("t", "a long").row(1).row(2).close();
        Folders.putLong(root.resolve("t/a"), 8, 1);

        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly(1L, 2L);
    }

    @Test
    void aMissingColumn() throws IOException {
        db.splayed("t", "a long", "b long").close();
        Files.delete(root.resolve("t/b"));

        assertRefused(Fault.UNREADABLE, "does not exist");
    }

    @Test
    void aColumnListCutShort() {
        db.splayed("t", "a long", "b long").close();
        Folders.cut(root.resolve("t/.d"), 1);

        assertRefused(Fault.DAMAGED, "1 of 2 column names");
    }

    @Test
    void aDomainThatIsShortOrMissing() throws IOException {
        db.splayed("t", "s symbol").row("a").row("b").close();
        Folders.cut(root.resolve("sym"), 2);
        assertRefused(Fault.DAMAGED, "index 1", "1 symbols");

        Files.delete(root.resolve("sym"));
        assertRefused(Fault.UNREADABLE, "domain sym", "no such file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t/a", "t"})
    void encryptedFiles(String file) {
        if (!file.equals("t")) {
            db.splayed("t", "a long").close();
        }
        Folders.write(root.resolve(file), "kxzippEd and then ciphertext".getBytes(US_ASCII));

        assertRefused(Fault.UNSUPPORTED, "encrypted");
    }

    @Test
    void aCompressedFileWithoutItsFooter() {
        db.compression(Compression.GZIP).flat("t", "a long").row(1).close();
        Folders.cut(root.resolve("t"), 5);

        assertRefused(Fault.DAMAGED, "no footer");
    }

    @Test
    void aFlatTableThatIsTooLongOrTooShort() {
        db.flat("t", "a long").row(1).close();
        Folders.write(root.resolve("t"), Bytes.concat(Folders.read(root.resolve("t")), new byte[1]));
        assertRefused(Fault.DAMAGED, "1 bytes follow");

        Folders.cut(root.resolve("t"), 2);
        assertRefused(Fault.DAMAGED, "content ends");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../sound/n", "/etc/passwd", "..", "..\\n", ""})
    void namesNeverLeaveTheDatabase(String name) {
        db.splayed("t", "s symbol").row("a").close();
        byte[] column = Folders.read(root.resolve("t/s"));
        byte[] stored = (name + '\0').getBytes(UTF_8);
        System.arraycopy(stored, 0, column, 16, stored.length);
        Folders.write(root.resolve("t/s"), column);
        assertRefused(Fault.DAMAGED, "not the name of a file within the database");

        Folders.write(root.resolve("t/.d"), Bytes.concat(Folders.hex("ff010b00 01000000"), stored));
        assertRefused(Fault.DAMAGED, ".d", "not the name of a file within the database");
    }

    @Test
    void anAnymapThatContainsItself() {
        db.splayed("t", "m mixed").row(List.of(1L)).close();
        Folders.putLong(root.resolve("t/m#"), 4096 + 16, 0);

        assertRefused(Fault.OVER_LIMIT, "nested more than");
    }

    @Test
    void anAnymapWhoseSharedItemsDoubleAtEachLevel() {
        Object item = 1L;
        for (int level = 0; level < 60; level++) {
            item = List.of(item, 1L);
        }
        db.splayed("t", "m mixed").row(item).close();
        for (int level = 0; level < 59; level++) {
            Folders.putLong(root.resolve("t/m#"), 4096 + 32 * level + 24, 32L * (level + 1));
        }

        assertRefused(Fault.OVER_LIMIT, "MiB of memory");
    }

    @Test
    void serializedValuesNestedTooDeeply() {
        Object item = 1L;
        for (int level = 0; level < 300; level++) {
            item = List.of(item);
        }
        db.flat("t", "m mixed").row(item).close();

        assertRefused(Fault.OVER_LIMIT, "nested more than");
    }

    @Test
    void aLayoutThatNobodyHasDescribedSpoilsOnlyItsColumn() {
        db.splayed("t", "n long", "m mixed").row(7, 1L).close();
        Folders.putLong(root.resolve("t/m#"), 4096, 0x93);
        assertRefused(Fault.UNSUPPORTED, "domain is not recorded");
        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly(7L);

        Folders.write(root.resolve("t/m"), Folders.hex("fe206100 00000000 0100000000000000 0100000000000000"));
        assertRefused(Fault.UNSUPPORTED, "type 97");
        assertThat(Scans.column(Scans.table(root, "t"), 0)).containsExactly(7L);
    }

    @Test
    void verifyListsEveryFaultOfATableThatCannotBeRead() throws IOException {
        db.generation(Generation.V4)
                .splayed("t", "gone long", "a long", "short long", "s symbol", "cut long", "last long")
                .row(1, 1, 1, "x", 1, 1)
                .row(2, 2, 2, "y", 2, 2)
                .close();
        Files.delete(root.resolve("t/gone"));
        Folders.cut(root.resolve("t/short"), 8);
        Folders.putLong(root.resolve("t/s"), 4096, 99);
        Folders.cut(root.resolve("t/cut"), 3);
        Folders.cut(root.resolve("t/last"), 16);

        assertThat(Scans.faults(Scans.table(root, "t")))
                .zipSatisfy(
                        List.of(
                                "gone: it does not exist",
                                "short has 1",
                                "within an element",
                                "last has 0",
                                "index 99"),
                        (fault, phrase) -> assertThat(fault).contains(phrase));
    }

    @Property(tries = 12, seed = "20240104", shrinking = ShrinkingMode.OFF)
    void mutatedDatabasesGiveRowsOrAFormatException(@ForAll long seed) {
        Random random = new Random(seed);
        Folders.withTemporary(folder -> {
            Path copy = TestDatabases.copy(
                    RandomValues.pick(List.of("q/all-types", "q/three-days", "q/lists", "q/codecs"), random), folder);
            List<Path> files = Folders.files(copy);
            int refused = 0;
            for (int round = 0; round < 40; round++) {
                Path file = RandomValues.pick(files, random);
                byte[] sound = Folders.read(file);
                Folders.write(file, mutate(sound, random));
                refused += Fuzzing.readEverything(copy) ? 0 : 1;
                Folders.write(file, sound);
            }
            assertThat(refused).isPositive();
            assertThat(Fuzzing.readEverything(copy)).isTrue();
        });
    }

    private void assertRefused(Fault fault, String... phrases) {
        assertFault(() -> Scans.rows(Scans.table(root, "t")), fault, phrases);
        assertThat(Scans.faults(Scans.table(root, "t"))).isNotEmpty();
        assertThat(Scans.column(Scans.table(root, "sound"), 0)).containsExactly(1L);
    }

    /** Most of a large header is padding, so changes aim at the two ends of a file. */
    private static byte[] mutate(byte[] sound, Random random) {
        if (random.nextInt(5) == 0) {
            return Arrays.copyOf(sound, random.nextInt(sound.length));
        }
        byte[] bytes = sound.clone();
        for (int change = random.nextInt(3); change >= 0; change--) {
            int distance = random.nextInt(Math.min(bytes.length, 160));
            bytes[random.nextBoolean() ? distance : bytes.length - 1 - distance] = (byte) random.nextInt(256);
        }
        return bytes;
    }
}
