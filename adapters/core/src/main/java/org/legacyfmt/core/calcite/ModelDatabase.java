package org.legacyfmt.core.calcite;

import java.lang.ref.Cleaner;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.io.TempFolder;

/** A database that a model has opened, and how its values are to be shown. */
record ModelDatabase(Database database, Conversion conversion, Lease lease) {
    FormatSchema snapshot(Cancellation cancellation) {
        return database.snapshot(cancellation);
    }

    /**
     * Keeps a temporary folder for as long as it is itself reachable, or until the JVM exits. Calcite never tells a
     * schema that its connection has closed.
     */
    static final class Lease {
        private static final Cleaner CLEANER = Cleaner.create();

        Lease(TempFolder folder) {
            CLEANER.register(this, folder::close);
        }
    }
}
