package org.legacyfmt.tde;

import com.google.common.base.Verify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.tde.TdeColumn;
import org.legacyfmt.testing.tde.TdeWriter;

/** Whole files: the container, the catalog, every encoding, arrays, and heaps both in memory and on disk. */
public final class TdeFileFuzzer {
    /** A few bytes can honestly describe billions of rows, and reading those would look like a hang. */
    private static final int MAX_ROWS = 200_000;

    private TdeFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzz", ".tde"), input);
        try {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            Database database = input.length % 2 == 0
                    ? new TdeSchemaFactory().openMember(file, Place.of(file), Scans.context(Map.of()))
                    : TdeTables.databaseWithHeapsOnDisk(file);
            Scans.snapshot(database).formatTables().forEach(TdeFileFuzzer::read);
        } catch (FormatException refusal) {
            // Refusing is right. Only other failures are findings.
        } finally {
            Files.delete(file);
        }
    }

    /** Each seed comes in an even and an odd length, which chooses where its heaps are kept. */
    public static void writeSeeds(Path folder) throws IOException {
        Random random = new Random(1);
        for (int seed = 0; seed < 16; seed++) {
            Path file = TdeWriter.write(
                    folder.resolve("even-" + seed),
                    RandomTdeColumn.of(random, 40).named("a"),
                    seed % 4 == 0
                            ? new TdeColumn("b", "short affine", 40, row -> row)
                            : RandomTdeColumn.of(random, 40).named("b"));
            byte[] bytes = Files.readAllBytes(file);
            Files.write(folder.resolve("odd-" + seed), Arrays.copyOf(bytes, bytes.length + 1));
        }
    }

    private static void read(FormatTable table) {
        if (table.estimatedRows() > MAX_ROWS) {
            return;
        }
        boolean sound = Scans.faults(table).isEmpty();
        for (int column : table.allColumns()) {
            table.statistics(column);
            Scans.column(table, column).stream()
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(value -> {
                        ScanRequest search =
                                new ScanRequest(List.of(column), Map.of(column, ColumnFilter.anyOf(List.of(value))));
                        boolean found = Scans.rows(table, search).contains(List.of(value));
                        Verify.verify(found || !sound, "A table that passes verification hides %s", value);
                    });
        }
    }
}
