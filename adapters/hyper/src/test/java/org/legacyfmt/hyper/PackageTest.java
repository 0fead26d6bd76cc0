package org.legacyfmt.hyper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.legacyfmt.hyper.Extracts.FACTORY;
import static org.legacyfmt.hyper.Extracts.firstColumn;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.OpenContext;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;

class PackageTest {
    private static final byte[] TDE = HexFormat.of().parseHex("20020162a01eab070000");

    // Fields of a member's entry in the zip file's central directory.
    private static final int CHECKSUM = 16;
    private static final int UNPACKED_SIZE = 24;

    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    private OpenContext context;

    @BeforeEach
    void createContext() {
        context = new OpenContext(Map.of(), new KeepingCache(), new TempFolder(temporary));
    }

    @Test
    void eachExtractIsADatabaseWhateverItsExtension() throws IOException {
        Path workbook = zip(Map.of(
                "Data/Book.twb Files/North [1].v2.hyper",
                extract("north"),
                "Data/Süd.tmp",
                extract("south"),
                "Data/old.hyper",
                TDE,
                "__MACOSX/Data/._North.hyper",
                new byte[80],
                "Book.twb",
                new byte[0]));

        List<Database> databases = FACTORY.open(workbook, context);

        assertThat(databases).extracting(Database::name).containsExactly("North [1].v2", "Süd");
        assertThat(temporaryFiles()).isEmpty();
        assertThat(firstColumn(table(databases.get(1), "t"))).containsExactly("south");
        assertThat(firstColumn(table(databases.get(1), "t"))).containsExactly("south");
        assertThat(temporaryFiles()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../out.hyper", "/out.hyper", "..\\..\\out.hyper", "a\0b/out.hyper"})
    void aMembersNameChoosesNoPlace(String name) throws IOException {
        Database database = Scans.open(zip(Map.of(name, extract("inside"))), context);

        assertThat(database.name()).isEqualTo("out");
        assertThat(firstColumn(table(database, "t"))).containsExactly("inside");
        assertThat(temporaryFiles())
                .singleElement()
                .asString()
                .contains("legacyfmt-")
                .doesNotContain("out.hyper");
    }

    @Test
    void aReplacedPackageIsUnpackedAgainAndTheOldCopyRemoved() throws IOException {
        Database database = Scans.open(zip(Map.of("a.hyper", extract("old"))), context);
        FormatTable before = table(database, "t");

        zip(Map.of("a.hyper", extract("new")));

        assertThat(firstColumn(table(database, "t"))).containsExactly("new");
        assertThat(temporaryFiles()).hasSize(1);
        assertFault(() -> firstColumn(before), Fault.CHANGED, "book.twbx");

        zip(Map.of("b.hyper", extract("renamed")));

        assertFault(() -> table(database, "t"), Fault.CHANGED, "no longer holds a.hyper");
    }

    @Test
    void namesLookAlikes() throws IOException {
        Path tde = Files.write(folder.resolve("extract.hyper"), TDE);
        assertThat(FACTORY.open(tde, context)).isEmpty();
        assertThat(FACTORY.identifyLookAlike(tde).orElseThrow().description()).contains("Tableau Data Engine (.tde)");

        Path old = zip(Map.of("Data/extract.hyper", TDE));
        assertThat(FACTORY.open(old, context)).isEmpty();
        assertThat(FACTORY.identifyLookAlike(old).orElseThrow().description()).contains("only Tableau Data Engine");

        assertThat(FACTORY.identifyLookAlike(zip(Map.of("live.tds", new byte[9])))
                        .orElseThrow()
                        .description())
                .contains("holds no Hyper extract");
        assertThat(FACTORY.identifyLookAlike(folder)).isEmpty();
        assertThat(FACTORY.open(folder, context)).isEmpty();
    }

    @Test
    void faultsNameThePackageAndTheMemberRatherThanTheCopy() throws IOException {
        Database database = Scans.open(zip(Map.of("Data/a.hyper", Arrays.copyOf(extract("x"), 8200))), context);

        assertFault(() -> table(database, "t"), Fault.DAMAGED, "book.twbx", "member Data/a.hyper", "truncated");
        assertThat(temporaryFiles()).isEmpty();
    }

    @Test
    void aCutPackageIsDamaged() throws IOException {
        Path workbook = zip(Map.of("a.hyper", extract("x")));
        Files.write(workbook, Arrays.copyOf(Files.readAllBytes(workbook), 100));

        assertFault(() -> FACTORY.open(workbook, context), Fault.DAMAGED, "not a sound zip file");
    }

    @Test
    void aMemberMustMatchItsRecordedSizeAndChecksum() throws IOException {
        assertFault(() -> table(withField(CHECKSUM, 7), "t"), Fault.DAMAGED, "size and checksum");
        assertFault(() -> table(withField(UNPACKED_SIZE, 100), "t"), Fault.DAMAGED, "size and checksum");
    }

    @Test
    void aMemberThatWouldFillTheDiskIsRefusedUnread() throws IOException {
        assertFault(() -> table(withField(UNPACKED_SIZE, 2_000_000_000), "t"), Fault.OVER_LIMIT, "200 times");
    }

    @Test
    void unpackingCanBeCancelled() throws IOException {
        Database database = Scans.open(zip(Map.of("a.hyper", extract("x"))), context);

        assertThatThrownBy(() -> database.snapshot(() -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(temporaryFiles()).isEmpty();
        assertThat(firstColumn(table(database, "t"))).containsExactly("x");
    }

    private Database withField(int field, int value) throws IOException {
        Path workbook = zip(Map.of("a.hyper", extract("x")));
        byte[] bytes = Files.readAllBytes(workbook);
        int entry = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
        return Scans.open(Files.write(workbook, bytes), context);
    }

    private byte[] extract(String value) throws IOException {
        return Files.readAllBytes(Extracts.write(folder.resolve("loose.hyper"), value));
    }

    private Path zip(Map<String, byte[]> members) throws IOException {
        Path draft = folder.resolve("draft");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(draft))) {
            for (Map.Entry<String, byte[]> member : new TreeMap<>(members).entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue());
            }
        }
        return Files.move(draft, folder.resolve("book.twbx"), StandardCopyOption.REPLACE_EXISTING);
    }

    private List<Path> temporaryFiles() throws IOException {
        try (Stream<Path> files = Files.walk(temporary)) {
            return files.filter(file -> file.toString().endsWith(".tmp")).toList();
        }
    }
}
