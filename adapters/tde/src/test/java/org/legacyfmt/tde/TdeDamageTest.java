package org.legacyfmt.tde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.scan.Scans.assertFault;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** Each fault is refused with its place and its cause. */
class TdeDamageTest {
    @TempDir
    Path folder;

    @Test
    void aTruncatedFileIsRefusedWhereverItEnds() throws IOException {
        byte[] sound = Files.readAllBytes(TdeTables.SAMPLE);
        for (int length : List.of(8, 27, 28, sound.length / 2, sound.length - 1)) {
            Path file = Files.write(folder.resolve("cut.tde"), Arrays.copyOf(sound, length));
            assertFault(() -> Scans.open(file), Fault.DAMAGED, "cut.tde", "truncated");
        }
    }

    @Test
    void otherVersionsAreRefused() throws IOException {
        byte[] bytes = Files.readAllBytes(TdeTables.SAMPLE);
        String text = new String(bytes, StandardCharsets.ISO_8859_1).replace("version-major:1", "version-major:2");
        Path database = Files.writeString(folder.resolve("database.tde"), text, StandardCharsets.ISO_8859_1);
        Path container = Files.write(folder.resolve("container.tde"), set(8, 3).apply(bytes));

        assertFault(() -> Scans.open(database), Fault.UNSUPPORTED, "database version 2");
        assertFault(() -> Scans.open(container), Fault.UNSUPPORTED, "container version 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            long    | builtin      | duration | UNSUPPORTED | the type duration
            long    | factory      | spatial  | UNSUPPORTED | the type long
            long    | encoding     | huffman  | UNSUPPORTED | the encoding huffman
            long    | compression  | heap     | UNSUPPORTED | the compression heap
            clob(1) | scale        | 4        | UNSUPPORTED | the scale 4
            clob(1) | storagewidth | 3        | UNSUPPORTED | the storagewidth 3
            clob(1) | collation    | ?        | UNSUPPORTED | collation=binary
            long    | size         | 2        | DAMAGED     | cannot have the size 2
            long    | ordinal      | first    | DAMAGED     | ordinal is not a number
            long    | data-file    | ''       | DAMAGED     | lacks the property data-file
            long    | data-file    | ../x     | DAMAGED     | stream ../x: it is missing
            long    | not-null     | not-null | DAMAGED     | holds a NULL
            clob(1) | not-null     | not-null | DAMAGED     | holds a NULL
            long for | encoding    | delta    | DAMAGED     | another encoding
            """)
    void aBadPropertyRefusesOnlyItsTable(String declaration, String key, String value, Fault fault, String cause) {
        Path file = folder.resolve("property.tde");
        try (TdeWriter writer = new TdeWriter(file)) {
            writer.table(
                            "Extract",
                            "Extract",
                            TdeColumn.of("u", "tiny", 1),
                            TdeColumn.of("v", declaration, (Object) null).with(key, value))
                    .table("Extract", "Sound", TdeColumn.of("w", "tiny", 1));
        }

        assertFault(() -> Scans.rows(TdeTables.open(file)), fault, "table Extract.Extract, column v", cause);
        assertThat(Scans.rows(Scans.table(file, "Sound"))).containsExactly(List.of(1L));
    }

    /** The column holds 0, 1 and 2, and one byte of its data stream is changed. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tiny rle    | 10 | 1   | DAMAGED     | runs hold more than its 3 rows
            tiny rle    | 0  | 4   | DAMAGED     | runs hold 3 of its 4 rows
            tiny rle    | 8  | 3   | DAMAGED     | widths
            short for   | 0  | 7   | DAMAGED     | not a number of cells
            tiny for    | 1  | 9   | DAMAGED     | too short for its codes
            tiny for    | 8  | 8   | DAMAGED     | within its header
            tiny for    | 22 | 65  | DAMAGED     | 65 bits
            tiny delta  | 16 | 1   | UNSUPPORTED | blocks of 1025 rows
            tiny dict   | 24 | 2   | DAMAGED     | a code lies outside the 2 entries
            tiny dict   | 31 | 127 | DAMAGED     | within its header
            tiny affine | 6  | 1   | OVER_LIMIT  | the limit is 68719476736
            tiny array  | 1  | 3   | DAMAGED     | token 3 lies outside its array
            tiny array  | 1  | 255 | DAMAGED     | holds a NULL
            """)
    void aBadStreamIsRefused(String declaration, int offset, int value, Fault fault, String cause) {
        assertRefused(TdeColumn.of("v", declaration, 0, 1, 2).changeData(set(offset, value)), fault, cause);
    }

    @Test
    void valuesOutsideTheirTypeAreRefused() {
        assertRefused(TdeColumn.of("v", "bit", true).changeData(set(0, 2)), Fault.DAMAGED, "outside the range");
        assertRefused(
                TdeColumn.of("v", "date", LocalDate.EPOCH).changeData(set(3, 0x80)),
                Fault.DAMAGED,
                "outside the range");
        assertRefused(
                TdeColumn.of("v", "tiny array", 1, null).changeDictionary(set(1, 0x80)), Fault.DAMAGED, "and no other");
    }

    @Test
    void aBadHeapIsRefusedWhetherOrNotItIsHeldInMemory() {
        assertRefused(text(1).changeData(set(1, 200)), Fault.DAMAGED, "no string starts at byte 200");
        assertRefused(text(1).changeDictionary(set(4, 99)), Fault.DAMAGED, "passes the end of its heap");
        assertRefused(text(1).changeDictionary(set(1, 0xC3)), Fault.DAMAGED, "not UTF-8");
        assertRefused(text(2).changeDictionary(set(2, 0xD8)), Fault.DAMAGED, "not UTF-16LE");
    }

    @Test
    void aTokenMustPointAtTheStartOfAString() {
        assertFault(() -> Scans.rows(TdeTables.open(write(text(1).changeData(set(1, 2))))), Fault.DAMAGED, "byte 2");
    }

    @Test
    void columnsMustAgreeOnTheRowsAndDifferInName() {
        Path uneven = write(TdeColumn.of("a", "tiny", 1, 2), TdeColumn.of("b", "tiny", 1));
        assertFault(
                () -> Scans.rows(TdeTables.open(uneven)), Fault.DAMAGED, "column b: it has 1 rows, but column a has 2");

        Path twins = write(TdeColumn.of("a", "tiny", 1), TdeColumn.of("a", "tiny", 1));
        assertFault(() -> TdeTables.open(twins).definition(), Fault.DAMAGED, "two columns have the name a");
    }

    @Test
    void aNameThatNoQueryCouldSpellIsRefused() {
        Path file = write(TdeColumn.of("a\0", "tiny", 1));

        assertFault(() -> TdeTables.open(file).definition(), Fault.DAMAGED, "holds the character NUL");
    }

    @Test
    void verificationNamesEachColumnThatContradictsItsStatistics() {
        Path file = write(
                numbers("sound"),
                numbers("low").changeData(set(0, 0)),
                numbers("high").changeData(set(3, 20)),
                numbers("middle").changeData(set(1, 4)),
                numbers("lost").changeData(set(1, 0x80)),
                numbers("squares").with("sum2-value", "115"),
                TdeColumn.of("text", "clob(1)", "a", "b", "c", "c", null).changeData(set(1, 0)));

        assertThat(Scans.faults(TdeTables.open(file)))
                .extracting(message -> message.substring(message.indexOf("column ")))
                .containsExactly(
                        "column low: its stored min-value is 1, but its values give 0",
                        "column high: its stored max-value is 9, but its values give 20",
                        "column middle: its stored sum-value is 18.0, but its values give 19.0",
                        "column lost: its stored count-value is 4, but its values give 3",
                        "column squares: its stored sum2-value is 115, but its values give 116.0",
                        "column text: its stored cardinality is 4, but its values give another number of distinct ones");
    }

    @Test
    void aLargeCardinalityIsCheckedOnASample() {
        int rows = 1_200_000;
        TdeColumn sound = new TdeColumn("sound", "long affine", rows, row -> row);
        TdeColumn wrong = new TdeColumn("wrong", "long affine", rows, row -> row).with("cardinality", "1100000");

        assertThat(Scans.faults(TdeTables.open(write(sound, wrong))))
                .singleElement()
                .asString()
                .contains("column wrong: its stored cardinality");
    }

    private static TdeColumn numbers(String name) {
        return TdeColumn.of(name, "tiny", 1, 3, 5, 9, null);
    }

    private static TdeColumn text(int scale) {
        return TdeColumn.of("v", "varchar(9," + scale + ")", "abc", "d");
    }

    private void assertRefused(TdeColumn column, Fault fault, String cause) {
        Path file = write(column);
        assertFault(() -> Scans.rows(TdeTables.open(file)), fault, "column v", cause);
        assertFault(() -> Scans.rows(TdeTables.withHeapsOnDisk(file)), fault, "column v", cause);
    }

    private Path write(TdeColumn... columns) {
        return TdeWriter.write(folder.resolve("damaged.tde"), columns);
    }

    private static UnaryOperator<byte[]> set(int offset, int value) {
        return bytes -> {
            bytes[offset] = (byte) value;
            return bytes;
        };
    }
}
