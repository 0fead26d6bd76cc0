package org.legacyfmt.sqlite1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.sqlite1.storage.CreateIndex;
import org.legacyfmt.sqlite1.storage.CreateTable;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.scan.Scans;

/** Reaches the CREATE grammar, and the naming of columns. An input is a statement. */
public final class CreateStatementFuzzer {
    private static final Path FILE = Path.of("sqlite_master.tbl");

    private CreateStatementFuzzer() {}

    public static void writeSeeds(Path folder) throws IOException {
        int count = 0;
        for (String name : List.of("ddl", "names")) {
            Path database = TestDatabases.path("sqlite1/" + name);
            for (Object sql : Scans.column(Scans.table(database, "sqlite_master"), 3)) {
                Files.writeString(folder.resolve("statement-" + count++), (String) sql);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String sql = new String(input, ISO_8859_1);
        try {
            if (sql.contains("INDEX") || sql.contains("index")) {
                CreateIndex.parse(FILE, sql);
                return;
            }
            List<String> names = Sqlite1Names.distinct(
                    CreateTable.parse(FILE, sql).columns().stream()
                            .map(CreateTable.ColumnDeclaration::name)
                            .toList(),
                    "column");
            if (names.contains("") || names.stream().distinct().count() != names.size()) {
                throw new AssertionError("These names are not usable: " + names);
            }
        } catch (FormatException refused) {
            // A refusal is a proper answer.
        }
    }
}
