package org.legacyfmt.q;

import static org.legacyfmt.testing.scan.Scans.row;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import org.legacyfmt.testing.TestDatabases;
import org.legacyfmt.testing.q.QLogWriter;
import org.legacyfmt.testing.q.QLogWriter.Shape;
import org.legacyfmt.testing.q.QValue;

/** Fuzzes tickerplant logs. The input is a log, and also the schema script beside a sound one. */
public final class QLogFuzzer {
    private static final Path ROOT = Fuzzing.newDatabase();
    private static final Path SOUND = write(ROOT.resolve("sound2024.06.01"), Shape.ROW);

    private QLogFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Folders.write(ROOT.resolve("fuzzed2024.06.01"), input);
        Fuzzing.readEverything(ROOT.resolve("fuzzed2024.06.01"));
        Folders.write(ROOT.resolve("sound.q"), input);
        Fuzzing.readEverything(SOUND);
    }

    public static void writeSeeds(Path folder) {
        for (Shape shape : Shape.values()) {
            write(folder.resolve(shape.name()), shape);
        }
        QLogWriter.gzip(write(folder.resolve("packed"), Shape.TABLE));
        Folders.write(folder.resolve("script"), Folders.read(TestDatabases.path("q/logs/tick/sym.q")));
    }

    private static Path write(Path file, Shape shape) {
        try (QLogWriter log = new QLogWriter(file)) {
            log.table("trade", "time timespan", "sym symbol", "size int", "note string", "book real list")
                    .publish(shape, List.of(row(1, "a", 1, "text", List.of(1.5)), row(2, "a", null, "", List.of())));
            log.function(QValue.of(".u.upd"))
                    .table("trade", "time time", "sym symbol", "size long", "note char", "book float list")
                    .publish(shape, List.of(row(3, "b", 1, "c", List.of(2.5))));
            log.table("mixed", "n long", "item mixed")
                    .publish(shape, Lists.transform(Fuzzing.mixedRows(), item -> row(1, item.get(0))));
        }
        return file;
    }
}
