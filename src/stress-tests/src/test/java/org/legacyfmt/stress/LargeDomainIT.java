package org.legacyfmt.stress;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;
import static org.legacyfmt.testing.Queries.rows;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.q.QTableWriter;
import org.legacyfmt.testing.q.QWriter;

/** A q domain that is larger than the heap of these tests. */
class LargeDomainIT {
    private static final int SYMBOLS = 20_000_000;
    private static final int STEP = 200;
    private static final int CONNECTIONS = 8;

    @TempDir
    private Path root;

    @Test
    void eightConnectionsReadItWhileItGrows() throws Exception {
        writeDatabase();
        Callable<List<String>> query = () -> {
            try (Connection connection = connect(root)) {
                return rows(connection, "SELECT count(*) FROM t WHERE id = 'ORDER-' || n");
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            List<Future<List<String>>> answers = Collections.nCopies(CONNECTIONS, query).stream()
                    .map(threads::submit)
                    .toList();
            for (Future<List<String>> answer : answers) {
                while (!answer.isDone()) {
                    Files.write(root.resolve("sym"), new byte[] {'x', 0}, APPEND);
                    Thread.sleep(100);
                }
                assertThat(answer.get()).containsExactly(Integer.toString(SYMBOLS / STEP));
            }
        } finally {
            threads.shutdownNow();
        }
    }

    /** A link has the layout of an enumeration, and lets the rows be written as indices. */
    private void writeDatabase() throws IOException {
        try (QTableWriter table = new QWriter(root).splayed("t", "id link to sym", "n long")) {
            for (long index = STEP - 1; index < SYMBOLS; index += STEP) {
                table.row(index, index);
            }
        }
        try (OutputStream domain = new BufferedOutputStream(Files.newOutputStream(root.resolve("sym")))) {
            domain.write(new byte[] {(byte) 0xff, 1, 11, 0, 0, 0, 0, 0});
            for (int index = 0; index < SYMBOLS; index++) {
                domain.write(("ORDER-" + index + "\0").getBytes(US_ASCII));
            }
        }
    }
}
