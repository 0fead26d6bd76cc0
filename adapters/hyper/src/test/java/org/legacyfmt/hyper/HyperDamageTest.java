package org.legacyfmt.hyper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.hyper.Extracts.firstColumn;
import static org.legacyfmt.hyper.Extracts.fixture;
import static org.legacyfmt.testing.hyper.HyperContainer.CATALOG;
import static org.legacyfmt.testing.hyper.HyperContainer.ROOT_BYTES;
import static org.legacyfmt.testing.scan.Scans.assertFault;
import static org.legacyfmt.testing.scan.Scans.faults;
import static org.legacyfmt.testing.scan.Scans.rows;
import static org.legacyfmt.testing.scan.Scans.snapshot;
import static org.legacyfmt.testing.scan.Scans.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.testing.hyper.HyperContainer;
import org.legacyfmt.testing.hyper.HyperContainer.ObjectKey;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;

/** Damaged, unknown and oversized files. */
class HyperDamageTest {
    private static final String ONE_TABLE = """
            {"namespaces": [{"name": "public"}], "relations": [
              {"name": "t", "parent": 32, "type": "block", "attributes": [{"name": "v", "type": [%s]}]}]}""";

    @TempDir
    Path folder;

    @Test
    void refusesANewerFormatAndEncryption() throws IOException {
        assertFault(() -> snapshot(withRootByte(0x0A, 5)), Fault.UNSUPPORTED, "format version 5");
        assertFault(() -> snapshot(withRootByte(0x0C, 1)), Fault.UNSUPPORTED, "encrypted");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0x30, ROOT_BYTES, ROOT_BYTES + 0x30})
    void oneInvalidRootRecordGivesAWarning(int offset) throws IOException {
        FormatSchema schema = snapshot(change(Extracts.write(file(), "kept"), bytes -> bytes[offset] ^= 2));

        assertThat(firstColumn(table(schema, "t"))).containsExactly("kept");
        assertThat(schema.warnings()).singleElement().asString().contains("previous commit");
    }

    @Test
    void refusesWhenNoRootRecordOrOnlyAnEmptyCommitIsLeft() {
        assertFault(
                () -> snapshot(
                        change(fixture("catalog"), bytes -> Arrays.fill(bytes, 100, ROOT_BYTES + 100, (byte) 7))),
                Fault.DAMAGED,
                "neither root record");
        assertFault(() -> snapshot(change(fixture("no-tables"), bytes -> bytes[99]++)), Fault.DAMAGED, "no tables");
    }

    @Test
    void aDamagedColumnSpoilsNoOtherColumnOrTable() throws IOException {
        FormatSchema schema = snapshot(change(fixture("tail-deleted"), bytes -> bytes[11_400]++));

        assertFault(() -> rows(table(schema, "t")), Fault.DAMAGED, "table public.t, block 0, column name", "checksum");
        assertThat(faults(table(schema, "t"))).singleElement().asString().contains("column name");
        assertThat(firstColumn(table(schema, "t"))).hasSize(90);
        assertThat(rows(table(schema, "refilled"))).hasSize(51);
    }

    @Test
    void aTableOfAnUnknownTypeIsListedAndHidesNoOther() throws IOException {
        try (HyperWriter writer = new HyperWriter(file())) {
            writer.table("odd", "v date");
            writer.table("t", "v int").row(7);
        }
        FormatSchema schema = snapshot(replace("\"Date\"", "\"Blob\""));

        assertThat(schema.formatTables()).extracting(FormatTable::name).containsExactly("odd", "t");
        assertFault(() -> table(schema, "odd").definition(), Fault.UNSUPPORTED, "table public.odd, column v", "Blob");
        assertThat(firstColumn(table(schema, "t"))).containsExactly(7L);
    }

    @Test
    void aZeroedBlockIsRefusedThoughItsChecksumHolds() throws IOException {
        try (HyperWriter writer = new HyperWriter(file(), 0)) {
            HyperTableWriter table = writer.table("t", "v bigint not null").plainBlocks(true);
            new Random(1).longs(20).forEach(table::row);
        }
        int block = 2 * ROOT_BYTES;
        Path zeroed =
                change(file(), bytes -> Arrays.fill(bytes, block, block + 20 * Long.BYTES + Integer.BYTES, (byte) 0));

        assertFault(() -> rows(table(zeroed, "t")), Fault.DAMAGED, "all zero");
    }

    @Test
    void textThatIsNotUtf8IsDamage() {
        try (HyperWriter writer = new HyperWriter(file())) {
            writer.table("t", "v text").row("a").row((Object) "long and café".getBytes(ISO_8859_1));
        }

        assertFault(() -> rows(table(file(), "t")), Fault.DAMAGED, "column v", "not UTF-8");
    }

    @Test
    void verifyFindsDamageToWhatOnlyTheEngineReads() throws IOException {
        try (HyperWriter writer = new HyperWriter(file())) {
            writer.table("t", "v bigint").row(7L);
        }
        int rowCount = 2 * ROOT_BYTES;
        FormatTable table = table(change(file(), bytes -> bytes[rowCount]++), "t");

        assertThat(firstColumn(table)).containsExactly(7L);
        assertThat(faults(table)).singleElement().asString().contains("block 0: checksum mismatch");
    }

    @Test
    void verifyFindsBoundsThatWouldHideRows() throws IOException {
        try (HyperWriter writer = new HyperWriter(file(), 2)) {
            writer.table("t", "v text collate en_CI").row("a").row("B");
        }
        FormatTable table = table(replace("\"collate\"", "\"ignored\""), "t");

        assertThat(faults(table)).singleElement().asString().contains("bounds");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Bool,      50, 02,               DAMAGED,     outside the range
            Date,      50, ffffffff,         DAMAGED,     outside the range
            Time,      50, 0160d71d14000000, DAMAGED,     outside the range
            Timestamp, 50, ffffffffffffffff, DAMAGED,     outside the range
            Char1,     50, 00d80000,         DAMAGED,     surrogate
            Varchar,   50, ffffff7f000000000000000000000000, DAMAGED, outside its heap
            BigInt,    50, 01,               DAMAGED,     needs 8 bytes
            BigInt,    51, '',               DAMAGED,     NOT NULL
            BigInt,    11, '',               UNSUPPORTED, scheme 11
            BigInt,    54, '',               UNSUPPORTED, scheme 54
            BigInt,    39, '',               UNSUPPORTED, scheme 39 for this type
            """)
    void refusesAnImpossibleColumn(String type, int scheme, String data, Fault fault, String words) {
        byte[] column = new byte[48 + data.length() / 2];
        ByteBuffer.wrap(column)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, 1)
                .putInt(24, scheme)
                .putInt(32, data.length() / 2)
                .put(48, hex(data));
        FormatTable table = craft('"' + type + '"', container -> container.put(ObjectKey.data(0, 0, 1), column));

        assertFault(() -> rows(table), fault, "column v", words);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0101 01 ffffffff,                                   pass the end
            0101 00 00000000,                                   no tree node
            0101 01 01000000 0500000000000000 0400000000000000, out of order
            0101 01 00000000 00,                                follow the tree
            0000,                                               do not begin
            """)
    void refusesMalformedTombstones(String bytes, String words) {
        FormatTable table = craft("\"Bool\"", container -> container.put(ObjectKey.deletedRanges(0), hex(bytes)));

        assertFault(table::estimatedRows, Fault.DAMAGED, "deleted rows", words);
    }

    @Test
    void aTombstoneTreeMayBeAnyDepth() {
        byte[] tree = hex("0101" + "0000000000".repeat(200_000) + "0101000000" + "00".repeat(16));

        assertThat(craft("\"Bool\"", container -> container.put(ObjectKey.deletedRanges(0), tree))
                        .estimatedRows())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ffffffffffffff7f 02000000, DAMAGED,     do not match
            0000000000000000 00000000, DAMAGED,     do not match
            0100000000000000 00000000, DAMAGED,     rows that were not deleted
            0100000000000000 03000000, UNSUPPORTED, block kind 3
            """)
    void refusesAnImpossibleHeader(String bytes, Fault fault, String words) {
        FormatTable table = craft("\"Bool\"", container -> container.put(ObjectKey.header(0), hex(bytes)));

        assertFault(table::estimatedRows, fault, words);
    }

    @Test
    void anUnpackedLengthIsCheckedBeforeItIsAllocated() {
        ObjectKey column = ObjectKey.data(0, 0, 1);

        assertFault(
                () -> rows(craft("\"Bool\"", container -> container.putCompressed(column, 1L << 31, new byte[9]))),
                Fault.DAMAGED,
                "cannot hold");
        assertFault(
                () -> rows(
                        craft("\"Bool\"", container -> container.putCompressed(column, 1L << 31, new byte[9 << 20]))),
                Fault.OVER_LIMIT,
                "heap");
    }

    @Test
    void aValueTooLongToPadIsRefused() {
        try (HyperWriter writer = new HyperWriter(file())) {
            writer.table("t", "v char(2000000000)").row("a");
        }

        assertFault(() -> rows(table(file(), "t")), Fault.OVER_LIMIT, "one value");
    }

    @Test
    void theCatalogIsBoundedInDepthAndSize() {
        assertFault(() -> craft("[".repeat(10_000), container -> {}), Fault.OVER_LIMIT, "catalog", "depth");
        assertFault(() -> craft("true,".repeat(2_000_000) + 0, container -> {}), Fault.OVER_LIMIT, "catalog", "count");
        assertFault(() -> craft("\"", container -> {}), Fault.DAMAGED, "catalog", "not valid JSON");
    }

    @Test
    void readsObjectsBeyondFourGibibytes() {
        FormatTable table = craft("\"SmallInt\"", container -> {
            container.skip(5L << 30);
            container.put(ObjectKey.header(0), hex("0200000000000000 01000000"));
            container.put(ObjectKey.data(0, 0, 0), hex("0700 ffff"));
        });

        assertThat(firstColumn(table)).containsExactly(7L, -1L);
    }

    /** A table of one column and one packed row, with objects that the caller adds or replaces. */
    private FormatTable craft(String type, Consumer<HyperContainer> objects) {
        try (HyperContainer container = new HyperContainer(file(), 4)) {
            container.put(CATALOG, ONE_TABLE.formatted(type).getBytes(UTF_8));
            container.put(ObjectKey.header(0), hex("0100000000000000 02000000"));
            container.put(ObjectKey.data(0, 0, 0), hex("0100000000000000"));
            objects.accept(container);
        }
        return table(file(), "t");
    }

    private Path withRootByte(int offset, int value) throws IOException {
        return change(fixture("tail-deleted"), bytes -> {
            bytes[offset] = (byte) value;
            bytes[ROOT_BYTES + offset] = (byte) value;
            Checksums.sealRoot(bytes, 0);
            Checksums.sealRoot(bytes, ROOT_BYTES);
        });
    }

    private Path replace(String text, String replacement) throws IOException {
        return change(file(), bytes -> {
            ByteBuffer.wrap(bytes).put(new String(bytes, ISO_8859_1).indexOf(text), replacement.getBytes(UTF_8));
            Checksums.repair(bytes);
        });
    }

    private Path change(Path source, Consumer<byte[]> change) throws IOException {
        byte[] bytes = Files.readAllBytes(source);
        change.accept(bytes);
        return Files.write(file(), bytes);
    }

    private Path file() {
        return folder.resolve("odd.hyper");
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
