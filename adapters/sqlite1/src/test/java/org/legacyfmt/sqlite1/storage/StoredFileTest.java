package org.legacyfmt.sqlite1.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.GdbmWriter;

class StoredFileTest {
    private static final int RECORDS = 5000;

    @Test
    void aLargeMapGoesToATemporaryFileUntilTheStatementEnds(@TempDir Path folder, @TempDir Path temp)
            throws IOException {
        Path path = folder.resolve("many.db");
        try (GdbmWriter writer = new GdbmWriter(path, GdbmStyle.PERIOD_PC)) {
            // The holes make so many regions that each gets a buffer smaller than its share of the map.
            IntStream.range(0, RECORDS)
                    .forEach(i -> writer.skip(i % 2500 == 0 ? 300 << 20 : 0).put(Ints.toByteArray(i), new byte[3]));
        }
        OpenContext context = new OpenContext(Map.of(), Cache.NONE, new TempFolder(temp));
        List<Integer> keys = new ArrayList<>();

        try (StoredFile file = new StoredFile(FileVersion.current(path, null), context, Cancellation.NEVER, 100)) {
            file.forEachRegion(records -> IntStream.range(0, records.count())
                    .forEach(i -> keys.add(ByteBuffer.wrap(records.bytes()).getInt(records.keyStart(i)))));
            assertThat(filesIn(temp)).hasSize(1);
        }

        assertThat(keys).isEqualTo(IntStream.range(0, RECORDS).boxed().toList());
        assertThat(filesIn(temp)).isEmpty();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".tmp")).toList();
        }
    }
}
