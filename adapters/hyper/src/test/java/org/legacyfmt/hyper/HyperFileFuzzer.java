package org.legacyfmt.hyper;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.Scans;

/** Whole files with their checksums repaired: root records, the directory, the catalog, headers and LZ4. */
public final class HyperFileFuzzer {
    private HyperFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        byte[] bytes = input.clone();
        Checksums.repair(bytes);
        Path file = Files.write(Files.createTempFile("fuzz", ".hyper"), bytes);
        OpenContext context = Scans.context(Map.of());
        try (TempFolder folder = context.tempFolder()) {
            for (Database database : Extracts.FACTORY.open(file, context)) {
                database.snapshot(Cancellation.NEVER).formatTables().forEach(HyperFileFuzzer::read);
            }
        } catch (FormatException refusal) {
            // Refusing is right. Only other failures are findings.
        } finally {
            Files.delete(file);
        }
    }

    public static void writeSeeds(Path folder) throws IOException {
        Random random = new Random(1);
        for (List<RandomColumn> types : Lists.partition(List.of(RandomColumn.values()), 2)) {
            RandomTable.of(random, types, 20).write(folder.resolve(types.get(0).name()), random);
        }
        Files.copy(Extracts.fixture("catalog"), folder.resolve("catalog"));
    }

    private static void read(FormatTable table) {
        table.verify(fault -> {});
        table.planScan(ScanRequest.of(List.of())).parts().forEach(Part::storedBytes);
    }
}
