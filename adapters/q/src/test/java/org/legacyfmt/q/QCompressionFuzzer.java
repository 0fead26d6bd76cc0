package org.legacyfmt.q;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.legacyfmt.testing.q.Compression;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/**
 * Fuzzes compressed containers and their blocks. An input that starts with {@code k} is a whole file. Any other is an
 * algorithm, an expanded length in two bytes and one block, around which a sound container is built.
 */
public final class QCompressionFuzzer {
    private static final Path ROOT = Fuzzing.newDatabase();
    private static final byte[] MAGIC = "kxzipped".getBytes(US_ASCII);
    private static final int BLOCK_START = 3;
    private static final int FOOTER = 48;

    private QCompressionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length > BLOCK_START) {
            Folders.write(ROOT.resolve("t/c"), input[0] == MAGIC[0] ? input : container(input));
            Fuzzing.readEverything(ROOT.resolve("t"));
        }
    }

    public static void writeSeeds(Path folder) {
        for (Compression compression : Compression.algorithms()) {
            Folders.write(folder.resolve("file" + compression.algorithm()), column(compression, 1200));
            byte[] file = column(compression, 40);
            byte[] start = ByteBuffer.allocate(BLOCK_START)
                    .put((byte) compression.algorithm())
                    .putChar((char) (16 + 40 * Long.BYTES))
                    .array();
            Folders.write(
                    folder.resolve("block" + compression.algorithm()),
                    Bytes.concat(start, Arrays.copyOfRange(file, MAGIC.length, file.length - FOOTER)));
        }
    }

    private static byte[] column(Compression compression, int rows) {
        try (QTableWriter table =
                new QWriter(ROOT).compression(compression.withBlockSize(4096)).splayed("t", "c long")) {
            IntStream.range(0, rows).forEach(row -> table.row(row % 3));
        }
        return Folders.read(ROOT.resolve("t/c"));
    }

    private static byte[] container(byte[] input) {
        int stored = input.length - BLOCK_START;
        return ByteBuffer.allocate(MAGIC.length + stored + FOOTER)
                .order(LITTLE_ENDIAN)
                .put(MAGIC)
                .put(input, BLOCK_START, stored)
                .putLong(3)
                .putLong(ByteBuffer.wrap(input).getChar(1))
                .putLong((long) MAGIC.length + stored)
                .putLong(1 << 16)
                .putInt(stored)
                .putInt(input[0] & 7)
                .putLong(1)
                .array();
    }
}
