package org.legacyfmt.conformance.published;

import java.nio.file.Path;
import java.util.Collection;
import org.legacyfmt.testing.hyper.HyperWriter;
import org.legacyfmt.testing.q.QWriter;

/** The formats in which a suite's tables are stored, since the driver cannot create any. */
enum Format {
    Q {
        @Override
        Path write(Collection<Table> tables, Path folder) {
            Path root = folder.resolve("q");
            QWriter database = new QWriter(root);
            for (Table table : tables) {
                database.splayed(table.name(), table.declarations(type -> type.inQ))
                        .rows(table.rows())
                        .close();
            }
            return root;
        }
    },
    HYPER {
        @Override
        Path write(Collection<Table> tables, Path folder) {
            Path file = folder.resolve("tables.hyper");
            try (HyperWriter database = new HyperWriter(file)) {
                for (Table table : tables) {
                    database.table(table.name(), table.declarations(type -> type.inHyper))
                            .rows(table.rows());
                }
            }
            return file;
        }
    };

    /** Gives the path of the new database. */
    abstract Path write(Collection<Table> tables, Path folder);
}
