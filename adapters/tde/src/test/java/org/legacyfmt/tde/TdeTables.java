package org.legacyfmt.tde;

import java.nio.file.Path;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.tde.storage.TdeOptions;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;

/** Opens the one table of an extract. */
final class TdeTables {
    static final Path SAMPLE = TestDatabases.path("tde/shipments.tde");

    private TdeTables() {}

    static FormatTable open(Path file) {
        return Scans.table(file, "Extract");
    }

    /** As if every heap were too large for memory. */
    static FormatTable withHeapsOnDisk(Path file) {
        return Scans.table(databaseWithHeapsOnDisk(file), "Extract");
    }

    static Database databaseWithHeapsOnDisk(Path file) {
        return new TdeDatabase(file, Place.of(file), new TdeOptions(true, 0), Cache.NONE);
    }
}
