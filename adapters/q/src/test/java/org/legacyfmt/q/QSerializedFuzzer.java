package org.legacyfmt.q;

import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QValue;
import org.legacyfmt.testing.q.QWriter;

/** Fuzzes serialized values. The input is a flat table. */
public final class QSerializedFuzzer {
    private static final Path ROOT = Fuzzing.newDatabase();

    private QSerializedFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Folders.write(ROOT.resolve("flat"), input);
        Fuzzing.readEverything(ROOT.resolve("flat"));
    }

    public static void writeSeeds(Path folder) {
        Folders.write(folder.resolve("types"), Folders.read(TestDatabases.path("q/all-types/flat")));
        Folders.write(folder.resolve("lists"), Folders.read(TestDatabases.path("q/lists/flat")));
        QWriter db = new QWriter(ROOT);
        db.keyed("keyed", 1, "s symbol in sym", "l link to linked", "n int sorted")
                .row("a", 0, 1)
                .close();
        db.flat("mixed", "m mixed")
                .rows(Fuzzing.mixedRows())
                .row(new QValue.Lambda("{x}"))
                .close();
        for (String name : List.of("keyed", "mixed")) {
            Folders.write(folder.resolve(name), Folders.read(ROOT.resolve(name)));
        }
    }
}
