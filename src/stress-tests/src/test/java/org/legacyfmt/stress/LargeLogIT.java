package org.legacyfmt.stress;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.q.ElementType;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QValue;

/** Reads tickerplant logs that are larger than this JVM's heap of 256 MB. */
class LargeLogIT {
    private static final int HEADER = 8;

    @TempDir
    private Path folder;

    @Test
    void aLogOfMoreThanTwoGibibytesStreams() throws Exception {
        Path log = folder.resolve("journal");
        String note = "n".repeat(200);
        try (QLogWriter writer = new QLogWriter(log)) {
            QLogWriter.Publisher trade = writer.table("trade", "size long", "sym symbol", "note string");
            IntStream.range(0, 10_000).forEach(row -> trade.row(row % 10, "S" + row % 7, note));
        }
        byte[] first = Files.readAllBytes(log);
        byte[] messages = Arrays.copyOfRange(first, HEADER, first.length);
        long copies = 1;
        for (; Files.size(log) <= Integer.MAX_VALUE; copies++) {
            Files.write(log, messages, APPEND);
        }
        long count = copies * 10_000;

        try (Connection connection = connect(log)) {
            assertThat(rows(connection, "SELECT count(*), sum(c1), count(DISTINCT c2), sum(length(c3)) FROM trade"))
                    .containsExactly(count + "|" + copies * 45_000 + "|7|" + count * note.length());

            try (QLogWriter writer = new QLogWriter(log)) {
                writer.table("trade", "size long", "sym symbol", "note string").row(1, "LAST", "");
            }

            assertThat(rows(connection, "SELECT c2 FROM trade WHERE log_message > " + count))
                    .containsExactly("LAST");
        }
    }

    @Test
    void oneMessageMayBeLargerThanTheHeap() throws Exception {
        int count = 50_000_000;
        Path log = folder.resolve("journal");
        try (QLogWriter writer = new QLogWriter(log)) {
            writer.message("t", List.of(QValue.vector(ElementType.LONG)));
        }
        // The empty vector ends the file with its count. It becomes zeros and a last 7.
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            long elements = file.length();
            file.seek(elements - Integer.BYTES);
            file.writeInt(Integer.reverseBytes(count));
            file.seek(elements + (count - 1L) * Long.BYTES);
            file.writeLong(Long.reverseBytes(7));
        }

        try (Connection connection = connect(log)) {
            assertThat(rows(connection, "SELECT count(c1), sum(c1) FROM t")).containsExactly(count + "|7");
        }
    }
}
