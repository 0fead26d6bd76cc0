package org.legacyfmt.hyper;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.scan.Scans;

/** The Hyper files that tests start from. */
final class Extracts {
    static final HyperSchemaFactory FACTORY = new HyperSchemaFactory();

    private Extracts() {}

    static Path fixture(String name) {
        return TestDatabases.path("hyper/" + name + ".hyper");
    }

    /** Writes a table {@code t} with one text column. */
    static Path write(Path file, String... values) {
        try (HyperWriter writer = new HyperWriter(file)) {
            writer.table("t", "v text").rows(Arrays.stream(values).map(List::of).toList());
        }
        return file;
    }

    static List<Object> firstColumn(FormatTable table) {
        return Scans.column(table, 0);
    }
}
