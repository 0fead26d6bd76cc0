package org.legacyfmt.q;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.legacyfmt.testing.q.Generation;
import org.legacyfmt.testing.q.QWriter;
import org.legacyfmt.testing.scan.Scans;

/**
 * Fuzzes column files: headers, attribute indexes, nested columns and anymaps. The input is the length of the column
 * file in two bytes, that file, and then its {@code #} file.
 */
public final class QColumnFuzzer {
    private static final Path ROOT = Fuzzing.newDatabase();

    static {
        Folders.write(ROOT.resolve("t/c##"), Folders.read(ROOT.resolve("sym")));
    }

    private QColumnFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < Short.BYTES) {
            return;
        }
        int end = Math.min(input.length, Short.BYTES + ByteBuffer.wrap(input).getChar());
        Folders.write(ROOT.resolve("t/c"), Fuzzing.withPadding(Arrays.copyOfRange(input, Short.BYTES, end)));
        Folders.write(ROOT.resolve("t/c#"), Fuzzing.withPadding(Arrays.copyOfRange(input, end, input.length)));
        Fuzzing.readEverything(ROOT.resolve("t"));
    }

    public static void writeSeeds(Path folder) {
        List<List<Object>> symbols = IntStream.range(0, 20)
                .mapToObj(row -> Scans.row(row < 19 ? "a" : "b"))
                .toList();
        Map<String, List<List<Object>>> columns = Map.of(
                "long sorted",
                List.of(List.of(1), List.of(2)),
                "link to linked",
                List.of(List.of(0)),
                "symbol parted",
                symbols,
                "symbol grouped",
                symbols,
                "symbol plain",
                symbols,
                "string",
                symbols,
                "short list",
                List.of(List.of(List.of(1, 2)), List.of(List.of())),
                "mixed",
                Fuzzing.mixedRows());
        for (Generation generation : Generation.values()) {
            columns.forEach((type, rows) -> Folders.withTemporary(root -> {
                new QWriter(root)
                        .generation(generation)
                        .splayed("t", "c " + type)
                        .rows(rows)
                        .close();
                byte[] column = Fuzzing.withoutPadding(Folders.read(root.resolve("t/c")));
                byte[] items = Files.exists(root.resolve("t/c#")) ? Folders.read(root.resolve("t/c#")) : new byte[0];
                byte[] length = ByteBuffer.allocate(Short.BYTES)
                        .putChar((char) column.length)
                        .array();
                Folders.write(
                        folder.resolve(generation + " " + type),
                        Bytes.concat(length, column, Fuzzing.withoutPadding(items)));
            }));
        }
    }
}
