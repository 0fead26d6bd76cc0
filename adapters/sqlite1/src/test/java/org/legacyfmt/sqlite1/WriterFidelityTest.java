package org.legacyfmt.sqlite1;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.DemoShop;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.GdbmStyle.Layout;
import org.legacyfmt.testing.sqlite1.GdbmStyle.Magic;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

/** Other tests trust the writer because, given a real table's rows, it makes the files that the engine made. */
class WriterFidelityTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "first-release,     false, NARROW, ORIGINAL, 1024, true,  2",
        "format1,           false, NARROW, ORIGINAL, 1024, true,  1",
        "le32-numsync,      false, NARROW, NUMSYNC,  1024, true,  2",
        "le64-packed-old,   false, PACKED, ORIGINAL, 1024, true,  2",
        "le64-packed-new,   false, PACKED, SIZED,    4096, true,  2",
        "be32-old-signed,   true,  NARROW, ORIGINAL, 2048, true,  2",
        "be32-old-unsigned, true,  NARROW, ORIGINAL, 1024, false, 2",
        "be32-new,          true,  NARROW, SIZED,    512,  false, 2",
        "be64-new,          true,  WIDE,   SIZED,    512,  false, 2"
    })
    void reproducesTheHeadersAndRecordsOfEveryKindOfMachine(
            String name, boolean bigEndian, Layout layout, Magic magic, int blockSize, boolean signed, int fileFormat)
            throws IOException {
        GdbmStyle style = new GdbmStyle(bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN, layout, magic, blockSize, signed);

        List<Pair> files = rewrite(name, "readings", style, fileFormat);

        assertThat(files)
                .hasSize(3)
                .allSatisfy(file -> assertThat(file.written.content).isEqualTo(file.real.content));
    }

    /** Buckets and lists of row keys keep the size that they once had, so only tables without deletions can match. */
    @ParameterizedTest
    @ValueSource(strings = {"categories", "customers", "order_items", "orders", "products"})
    void alsoReproducesTheDirectoryAndBucketsWhereNothingWasDeleted(String table) throws IOException {
        List<Pair> files = rewrite("shop", table, GdbmStyle.PERIOD_PC, 2);

        assertThat(files).hasSizeGreaterThan(1).allSatisfy(file -> {
            assertThat(file.written.content).isEqualTo(file.real.content);
            assertThat(file.written.shape).isEqualTo(file.real.shape);
        });
    }

    @Test
    void theDemoIsWhatItsClassWrites() throws IOException {
        DemoShop.write(folder);

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .hasSize(6)
                    .allSatisfy(
                            file -> assertThat(TestDatabases.path("demo/shop").resolve(file.getFileName()))
                                    .hasSameBinaryContentAs(file));
        }
    }

    private List<Pair> rewrite(String database, String name, GdbmStyle style, int fileFormat) throws IOException {
        Path real = TestDatabases.path("sqlite1/" + database);
        FormatTable table = Scans.table(Scans.snapshot(real, Map.of("types", "text", "charset", "ISO-8859-1")), name);
        List<TableDefinition.Index> indexes = table.definition().indexes();
        Dump realTable = new Dump(real.resolve(name + ".tbl"), style, false);
        try (Sqlite1Writer writer = new Sqlite1Writer(folder, style, fileFormat, ISO_8859_1)) {
            TableWriter copy = writer.table(
                    name,
                    Scans.columnNames(table).stream().map(c -> c + " text").toArray(String[]::new));
            indexes.forEach(index -> copy.index(index.name(), index.columns().toArray(String[]::new)));
            Iterator<Integer> rowKeys = realTable.rowKeysByAddress().iterator();
            Scans.rows(table).forEach(row -> copy.rowWithKey(rowKeys.next(), row.toArray()));
        }
        List<Pair> files = new ArrayList<>();
        files.add(new Pair(realTable, new Dump(folder.resolve(name + ".tbl"), style, false)));
        for (TableDefinition.Index index : indexes) {
            String file = index.name() + ".tbl";
            files.add(new Pair(new Dump(real.resolve(file), style, true), new Dump(folder.resolve(file), style, true)));
        }
        return files;
    }

    private record Pair(Dump real, Dump written) {}

    /** A file's header, directory, buckets and records, by fixed offsets and with no help from the reader. */
    private static final class Dump {
        private final ByteBuffer bytes;
        private final int width;
        private final boolean isIndex;
        private final Set<String> content = new TreeSet<>();
        private final Set<String> shape = new TreeSet<>();
        private final Set<Integer> addresses = new TreeSet<>();

        Dump(Path file, GdbmStyle style, boolean isIndex) throws IOException {
            this.bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(style.order());
            this.width = style.layout() == Layout.NARROW ? 4 : 8;
            this.isIndex = isIndex;
            int freeList = 24 + 2 * width + (style.magic() == Magic.NUMSYNC ? 32 : 0);
            content.add("header " + hex(0, 8) + hex(16 + width, 8) + hex(freeList, 4));
            shape.add("directory " + hex(8 + width, 8));
            int fields = switch (style.layout()) {
                case NARROW -> 52;
                case WIDE -> 104;
                case PACKED -> 76;
            };
            int previous = 0;
            for (int entry = 0; entry < bytes.getInt(8 + width) / width; entry++) {
                int bucket = address(address(8) + entry * width);
                if (bucket != previous) {
                    shape.add("entry " + entry + ": " + hex(bucket + fields, 8));
                    addElements(entry, bucket + fields + 8, bytes.getInt(20 + width));
                }
                previous = bucket;
            }
        }

        List<Integer> rowKeysByAddress() {
            return addresses.stream().map(bytes::getInt).toList();
        }

        private void addElements(int entry, int table, int slots) {
            for (int slot = 0; slot < slots; slot++) {
                int element = table + slot * (16 + width);
                int hash = bytes.getInt(element);
                if (hash == -1) {
                    continue;
                }
                for (int probe = hash % slots; probe != slot; probe = (probe + 1) % slots) {
                    assertThat(bytes.getInt(table + probe * (16 + width))).isNotEqualTo(-1);
                }
                int key = address(element + 8);
                int keySize = bytes.getInt(element + 8 + width);
                addresses.add(key);
                int dataSize = bytes.getInt(element + 12 + width);
                shape.add(hex(key, keySize) + " under entry " + entry + " has " + dataSize + " bytes");
                content.add(hex(element, 4 + Math.min(4, keySize)) + " " + hex(key, keySize) + " "
                        + data(key + keySize, dataSize));
            }
        }

        private String data(int start, int size) {
            if (!isIndex) {
                return hex(start, size);
            }
            return IntStream.range(0, size / 4)
                    .map(i -> bytes.getInt(start + 4 * i))
                    .filter(number -> number != 0)
                    .sorted()
                    .boxed()
                    .toList()
                    .toString();
        }

        private int address(int offset) {
            return width == 4 ? bytes.getInt(offset) : Math.toIntExact(bytes.getLong(offset));
        }

        private String hex(int start, int length) {
            byte[] part = new byte[length];
            bytes.get(start, part);
            return HexFormat.of().formatHex(part);
        }
    }
}
