package org.legacyfmt.hyper.storage;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import com.google.common.base.Verify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.block.CodeFilter;
import org.legacyfmt.core.block.ColumnValues;
import org.legacyfmt.core.block.DecodeBuffers;
import org.legacyfmt.core.block.RowSelection;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;

/**
 * Unpacked objects, given straight to their parsers: columns, plain blocks, tombstones, geographies, catalogs and samples. An
 * input is a byte for the parser, a byte for the column's type, a byte for the number of rows, and then the object.
 */
public final class HyperObjectFuzzer {
    enum Parser {
        COLUMN,
        PLAIN_BLOCK,
        TOMBSTONES,
        GEOGRAPHY,
        CATALOG,
        SAMPLE
    }

    private static final int HEADER_BYTES = 3;
    private static final Place PLACE = Place.of(Path.of("fuzz"));
    private static final ReadOptions OPTIONS = new ReadOptions(true, true);
    private static final List<HyperAttribute> ATTRIBUTES =
            Arrays.stream(StoredType.values()).map(HyperObjectFuzzer::attribute).toList();

    private HyperObjectFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < HEADER_BYTES) {
            return;
        }
        HyperAttribute attribute = ATTRIBUTES.get(LittleEndian.u8(input, 1) % ATTRIBUTES.size());
        int rows = Math.max(1, LittleEndian.u8(input, 2));
        byte[] object = Arrays.copyOfRange(input, HEADER_BYTES, input.length);
        try {
            switch (Parser.values()[LittleEndian.u8(input, 0) % Parser.values().length]) {
                case COLUMN -> readColumn(ColumnObject.decode(object, attribute, rows, PLACE), rows);
                case PLAIN_BLOCK ->
                    read(
                            new PlainBlock(object, rows, List.of(attribute), PLACE).column(0, new BitSet(), PLACE),
                            attribute,
                            rows);
                case TOMBSTONES ->
                    DeletedRows.parse(object, PLACE).within((rows - 1L) * DataBlock.MAX_ROWS, DataBlock.MAX_ROWS);
                case GEOGRAPHY ->
                    Verify.verify(Geography.toText(object, PLACE).length() <= object.length * Geography.MAX_GROWTH);
                case SAMPLE -> TableSample.parse(object, List.of(attribute), PLACE);
                case CATALOG -> readCatalog(HyperCatalog.parse(object, PLACE));
            }
        } catch (FormatException refusal) {
            // Refusing is right. Only other failures are findings.
        }
    }

    public static void writeSeeds(Path folder) throws IOException {
        List<byte[]> seeds = ObjectSeeds.collect();
        for (int seed = 0; seed < seeds.size(); seed++) {
            Files.write(folder.resolve("object-" + seed), seeds.get(seed));
        }
    }

    private static void readColumn(PackedColumn column, int rows) {
        for (Object value : read(column.values(), column.attribute(), rows)) {
            boolean found = column.translate(ColumnFilter.anyOf(List.of(value))) != CodeFilter.NONE;
            Verify.verify(found || !column.isInOrder(rows), "A column that passes verification hides %s", value);
        }
    }

    /** Returns the first few values that are not NULL. */
    private static List<Object> read(ColumnValues column, HyperAttribute attribute, int rows) {
        int[] odd = IntStream.range(0, rows / 2).map(row -> 2 * row).toArray();
        column.read(new RowSelection(1, odd.length, odd), new DecodeBuffers(rows));
        Vector vector = column.readFirst(rows).flat();
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Object value = Values.get(attribute.type(), vector, row);
            if (value != null) {
                Verify.verify(!(value instanceof String) || Utf8.isWellFormed(((BytesVector) vector).bytes(row)));
                values.add(value);
            }
        }
        return values.subList(0, Math.min(values.size(), 3));
    }

    private static void readCatalog(HyperCatalog catalog) {
        catalog.tables().forEach(table -> table.definition(table.attributes(4, OPTIONS, PLACE), catalog));
    }

    private static HyperAttribute attribute(StoredType type) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("name", "c");
        json.putArray("type").add(type.catalogName).add(18).add("nullable");
        return HyperAttribute.parse(json, 4, OPTIONS, PLACE);
    }
}
