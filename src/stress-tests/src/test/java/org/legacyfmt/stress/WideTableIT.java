package org.legacyfmt.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.testing.Leftovers;
import org.legacyfmt.testing.Outcome;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.q.QWriter;

/** Scans a million column files in a JVM that may open 256. */
class WideTableIT {
    private static final int PARTITIONS = 5000;
    private static final int COLUMNS = 200;

    @Test
    void scansEveryColumnOfEveryPartition(@TempDir Path folder) throws Exception {
        Path root = folder.resolve("wide");
        write(root);
        ProcessBuilder child = new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -n 256 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Scanner.class.getName(),
                root.toString());

        Outcome scan = Outcome.of(child, "");

        long sum = (long) PARTITIONS * IntStream.range(0, COLUMNS).sum();
        assertThat(scan.out().lines()).as(scan.err()).last().isEqualTo(PARTITIONS + " rows, sum " + sum);
    }

    /** Every partition is hard links to the first, whose one row holds each column's number. */
    private static void write(Path root) throws IOException {
        String[] columns =
                IntStream.range(0, COLUMNS).mapToObj(i -> "c" + i + " long").toArray(String[]::new);
        new QWriter(root)
                .partition("0", "t", columns)
                .row(IntStream.range(0, COLUMNS).boxed().toArray())
                .close();
        List<Path> files = Leftovers.list(root.resolve("0/t"));
        for (int partition = 1; partition < PARTITIONS; partition++) {
            Path table = Files.createDirectories(root.resolve(partition + "/t"));
            for (Path file : files) {
                Files.createLink(table.resolve(file.getFileName()), file);
            }
        }
    }

    static final class Scanner {
        private Scanner() {}

        /** It asks for many threads, so that the result does not depend on the machine's cores. */
        public static void main(String[] args) throws SQLException {
            try (Connection connection = Queries.connect(Path.of(args[0]), "threads=16");
                    ResultSet result = connection.createStatement().executeQuery("SELECT * FROM t")) {
                long rows = 0;
                long sum = 0;
                for (; result.next(); rows++) {
                    for (int column = 0; column < COLUMNS; column++) {
                        sum += result.getLong(column + 2);
                    }
                }
                System.out.println(rows + " rows, sum " + sum);
            }
        }
    }
}
