package org.legacyfmt.hyper.storage;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.LittleEndian;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.hyper.storage.HyperObjectFuzzer.Parser;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperTableWriter;
import org.legacyfmt.testing.hyper.HyperWriter;

/** Takes sound objects out of files, as inputs for {@link HyperObjectFuzzer}. */
final class ObjectSeeds {
    private static final int MAX_BYTES = 40_000;
    private static final int MAX_ROWS = 255;

    private ObjectSeeds() {}

    static List<byte[]> collect() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        addObjects(TestDatabases.path("hyper/edge-values.hyper"), seeds);
        addObjects(TestDatabases.path("hyper/catalog.hyper"), seeds);
        Path file = Files.createTempFile("seeds", ".hyper");
        try {
            writeVariety(file);
            addObjects(file, seeds);
        } finally {
            Files.delete(file);
        }
        seeds.add(seed(Parser.SAMPLE, StoredType.INTEGER.ordinal(), 0, sample()));
        seeds.removeIf(seed -> seed.length > MAX_BYTES);
        return seeds;
    }

    /** The sample of one uncompressed column whose bounds are 1 and 9. */
    private static byte[] sample() {
        long[] words = {100, 56, 1, 0, 100, 48, 0, 0, 10, 0, 1 | (9L << Integer.SIZE), 9};
        byte[] bytes = new byte[words.length * Long.BYTES];
        LittleEndian.narrow(words, words.length, Long.BYTES, bytes, 0);
        return bytes;
    }

    /** Small tables with random schemes, plain blocks and deep tombstone trees. */
    private static void writeVariety(Path file) {
        List<String> types = List.of("smallint", "double", "numeric(38)", "text", "char(18)");
        try (HyperWriter writer = new HyperWriter(file).randomSchemes(new Random(1))) {
            for (int number = 0; number < 60; number++) {
                String type = types.get(number % types.size());
                HyperTableWriter table = writer.table("t" + number, "c " + type).plainBlocks(number < types.size());
                for (int row = 0; row < 50; row++) {
                    int value = row % (2 + number / 4);
                    Object cell = number % types.size() < 3 ? (Object) value : "é".repeat(value);
                    table.row(number % 2 == 0 && row == 3 ? null : cell);
                    if (number == 0 && row % 2 == 1) {
                        table.delete(row, row);
                    }
                }
            }
        }
    }

    private static void addObjects(Path path, List<byte[]> seeds) {
        Place place = Place.of(path);
        Commit commit = Commit.latest(path, place);
        HyperFile file = HyperFile.open(path, place, new ReadOptions(false, false), Cache.NONE);
        seeds.add(seed(Parser.CATALOG, 0, 0, commit.read(ObjectId.CATALOG, place)));
        for (HyperRelation relation : file.relations()) {
            int number = relation.number();
            for (DataBlock block : relation.blocks()) {
                if (block.liveRows() < block.rows()) {
                    seeds.add(seed(Parser.TOMBSTONES, 0, 0, commit.read(ObjectId.deletedRanges(number), place)));
                }
                for (int column = 0; column < relation.attributes().size(); column++) {
                    StoredType type = relation.attributes().get(column).stored();
                    ObjectId id = block.isPlain()
                            ? ObjectId.plainBlock(number, block.number())
                            : ObjectId.column(number, block.number(), column);
                    Parser parser = block.isPlain() ? Parser.PLAIN_BLOCK : Parser.COLUMN;
                    seeds.add(seed(parser, type.ordinal(), block.rows(), commit.read(id, place)));
                    if (type == StoredType.GEOGRAPHY) {
                        addShapes(
                                block.open()
                                        .column(column)
                                        .readFirst(block.rows())
                                        .flat(),
                                seeds);
                    }
                }
            }
        }
    }

    private static void addShapes(FlatVector shapes, List<byte[]> seeds) {
        for (int row = 0; row < shapes.size(); row++) {
            seeds.add(seed(Parser.GEOGRAPHY, 0, 0, ((BytesVector) shapes).bytes(row)));
        }
    }

    private static byte[] seed(Parser parser, int type, int rows, byte[] object) {
        return Bytes.concat(new byte[] {(byte) parser.ordinal(), (byte) type, (byte) Math.min(rows, MAX_ROWS)}, object);
    }
}
